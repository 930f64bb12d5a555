"""The "Try this" experiments of the Predict page. Each note is computed."""

import numpy as np

from nbcore.explain import contrast
from nbcore.questions.assumptions import repeated
from nbcore.questions.inspection import total
from pages.common.experiments import Experiment, Moment, on_a_found_text
from pages.common.markup import Content, token
from pages.common.notes import can_be_said, change, moved, verdict
from pages.common.numbers import percent, signed
from pages.common.views.prediction import leading_pair

UNKNOWN_WORD = "zyzzyva"


def _repeated(before: Moment, after: Moment) -> Content:
    pair = leading_pair(after.why, after.pipeline.palette)
    was, now = (signed(total(moment.why.scores, *pair)) for moment in (before, after))
    moral = "No new evidence came, but the model takes the repeats for some."
    if was == now:
        moral = "With these settings a repeat adds nothing."
    return [moved(before, after), change("The total", was, now), moral]


def _unknown_and_unseen(now: Moment) -> str | None:
    """A word that only one class has, and one that none has."""
    for word in now.pipeline.examples.exclusive:
        why = now.pipeline.explain(text := f"{word} {UNKNOWN_WORD}")
        if why.terms == [word] and contrast(why.word_scores, *why.ranking[:2])[0]:
            return text
    return None


def _two_problems(_: Moment, after: Moment) -> Content:
    why, palette = after.why, after.pipeline.palette
    pair, seen = leading_pair(why, palette), after.pipeline.features.class_totals[:, why.columns[0]]
    lacking = next(why.model.classes[place] for place in pair if not seen[place])
    pull = signed(contrast(why.word_scores, *pair)[0])
    return [
        [token(UNKNOWN_WORD, "unknown"), " is not in the vocabulary, so it is dropped. "],
        [token(why.terms[0]), " is known, but ", palette.chip(lacking), " never saw it. "],
        f"That is evidence: it pulls by {pull}.",
    ]


BEYOND_THE_PRIOR = {
    "bernoulli": " In this model an absent word is evidence too.",
    "gaussian": " In this model a count of zero is evidence too.",
    "complement": " This model does not use the prior.",
}


def _prior_alone(_: Moment, after: Moment) -> Content:
    model = after.pipeline.model
    priors = model.priors
    if model.recipe.kind.by_nltk:  # it smooths its priors too
        priors = dict(zip(model.classes, np.exp(after.why.bias).tolist(), strict=True))
    top = max(priors.values())
    first, *level = (name for name, prior in priors.items() if prior == top)
    chip = after.pipeline.palette.chip(first)
    holder = f"for each of {len(level) + 1} classes" if level else chip
    return [
        ["The largest prior is ", percent(top), " ", holder, ". "],
        ["With no words at all: ", verdict(after), "."],
        BEYOND_THE_PRIOR.get(after.pipeline.recipe.classifier),
    ]


EXPERIMENTS = (
    Experiment(
        "Say it five times",
        _repeated,
        rewrite=lambda now: repeated(now.text, 5),
        needs=lambda now: can_be_said(5, now),
    ),
    on_a_found_text("Unknown against unseen", _two_problems, _unknown_and_unseen),
    Experiment(
        "Say nothing",
        _prior_alone,
        rewrite=lambda _: "",
        needs=lambda now: (
            now.pipeline.model.has_prior or now.pipeline.recipe.kind.counts == "others"
        ),
    ),
)
