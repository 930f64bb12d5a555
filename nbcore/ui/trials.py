"""The "Try this" experiments of the pipeline's pages. Each note is computed from the real model."""

import random

from nbcore.explain import contrast
from nbcore.questions.inspection import largest, one_sided_term
from nbcore.tokens import tokenize
from nbcore.ui.experiments import Experiment, Moment
from nbcore.ui.markup import Content, Html, b, join, token
from nbcore.ui.numbers import number, percent, plural, signed
from nbcore.ui.views.prediction import leading_pair, said


def verdict(moment: Moment) -> Html:
    return said(moment.lab.explain(moment.text), moment.lab.palette)


def moved(before: Moment, after: Moment) -> Content:
    was, now = verdict(before), verdict(after)
    return ["The verdict stays at ", now, "."] if was == now else ["From ", was, " to ", now, "."]


def listed(words: list[str], kind: str = "") -> Content:
    return join((token(word, kind) for word in words[:6]), between=" ") or "nothing"


def _vocabulary(before: Moment, after: Moment) -> Content:
    was, now = before.lab.features.size, after.lab.features.size
    if was == now:
        return f"The vocabulary stays at {plural(now, 'term')}. "
    return ["The vocabulary goes from ", was, " terms to ", b(now), ". "]


def _lost_words(_: Moment, after: Moment) -> Content:
    ours, theirs = (
        tokenize(after.text, after.lab.recipe.but(stop_words=stop))
        for stop in ("standard", "sklearn")
    )
    lost = [word for word in ours if word not in theirs]
    return ["This list also removes ", listed(lost, "removed"), ". Left: ", listed(theirs), "."]


def _messy(_: Moment, after: Moment) -> Content:
    ours, spaces = (
        tokenize(after.text, after.lab.recipe.but(tokenizer=name))
        for name in ("words", "whitespace")
    )
    stuck = [piece for piece in spaces if piece not in ours]
    return ["Splitting on spaces would count ", listed(stuck), " as words of their own."]


TOKENS = (
    Experiment(
        "A messy message",
        _messy,
        {"remove_html": True, "remove_urls": True, "remove_handles": True},
        lambda _: "@sam I didn’t LOVE it... <b>great</b> cast, though!:) https://example.com/film",
    ),
    Experiment(
        "A stop list that bites",
        _lost_words,
        {"stop_words": "sklearn", "tokenizer": "words"},
        lambda _: "I am not happy with this film",
    ),
    Experiment("Stem the words", _vocabulary, {"stemming": "porter"}),
)


def shuffled(moment: Moment) -> str:
    words = moment.text.split()
    mixed = random.Random(moment.text).sample(words, len(words))
    return " ".join(mixed if mixed != words else words[::-1])


def _same_bag(before: Moment, after: Moment) -> Content:
    was, now = (moment.lab.explain(moment.text) for moment in (before, after))
    if dict(zip(was.terms, was.counts, strict=True)) == dict(
        zip(now.terms, now.counts, strict=True)
    ):
        return ["Your row holds the same numbers: a bag has no order. ", moved(before, after)]
    return ["Your row changed: n-grams and negation marks see some order. ", moved(before, after)]


def _idf(_: Moment, after: Moment) -> Content:
    features = after.lab.features
    common = int(largest(features.df, 1)[0])
    return [
        listed(features.names([common])),
        f" is in {features.df[common]:,} of {len(features.rows):,} texts, so it has the lowest "
        f"IDF, {number(features.idf[common])}; the rarest words have {number(features.idf.max())}. "
        "IDF never sees the labels: it finds common words, not neutral ones.",
    ]


FEATURES = (
    Experiment("Shuffle the sentence", _same_bag, rewrite=shuffled),
    Experiment("Weigh by TF-IDF", _idf, {"weighting": "tfidf", "tfidf_form": "textbook"}),
    Experiment(
        "Drop words in only one text",
        lambda *both: [_vocabulary(*both), moved(*both)],
        {"min_df": 2},
    ),
)


def _zeros(_: Moment, after: Moment) -> Content:
    counts = after.lab.features.class_df
    return [
        f"{int((counts == 0).sum()):,} of the {counts.size:,} counts are zero, and now so are "
        "their likelihoods. One such word rules a class out. Your sentence: ",
        verdict(after),
        ".",
    ]


def _flattened(before: Moment, after: Moment) -> Content:
    def strongest(moment: Moment) -> str:
        why = moment.lab.explain(moment.text)
        pulls = contrast(why.word_scores, *leading_pair(why, moment.lab.palette))
        return number(float(abs(pulls).max(initial=0)))

    return [
        f"The strongest word of your sentence pulled by {strongest(before)}; now by "
        f"{strongest(after)}. The more α adds, the less the counts matter. ",
        moved(before, after),
    ]


TRAINING = (
    Experiment("No smoothing", _zeros, {"alpha": 0, "classifier": "multinomial"}),
    Experiment("Far too much smoothing", _flattened, {"alpha": 100, "classifier": "multinomial"}),
)


def _repeated(before: Moment, after: Moment) -> Content:
    if verdict(before) == verdict(after):
        return moved(before, after)
    return [moved(before, after), " No new evidence came, but each repeat counts as new."]


def _unknown_and_zero(moment: Moment) -> str:
    model = moment.lab.model
    terms = (one_sided_term(model, place) for place in range(len(model.classes)))
    return f"{next(filter(None, terms), '')} zyzzyva".strip()


def _two_problems(_: Moment, after: Moment) -> Content:
    why = after.lab.explain(after.text)
    pulls = contrast(why.word_scores, *leading_pair(why, after.lab.palette))
    known = [
        [token(term), f" is known but missing from a class, so it pulls by {signed(pull)}. "]
        for term, pull in zip(why.terms[:1], pulls, strict=False)
    ]
    return [
        listed(why.unknown, "unknown"),
        " was never seen in training, so it is dropped. ",
        known,
    ]


BEYOND_THE_PRIOR = {
    "bernoulli": " In this model an absent word is evidence too.",
    "gaussian": " In this model a count of zero is evidence too.",
    "complement": " This model does not use the prior.",
}


def _prior_alone(_: Moment, after: Moment) -> Content:
    priors = after.lab.model.priors
    top = max(priors.values())
    first, *level = (name for name, prior in priors.items() if prior == top)
    holder = f"shared by {len(level) + 1} classes" if level else after.lab.palette.chip(first)
    return [
        ["The largest prior is ", percent(top), " ", holder, ". "],
        ["With no words at all: ", verdict(after), "."],
        BEYOND_THE_PRIOR.get(after.lab.recipe.classifier),
    ]


PREDICT = (
    Experiment("Say it five times", _repeated, rewrite=lambda now: " ".join([now.text[:2000]] * 5)),
    Experiment("Unknown against unseen", _two_problems, rewrite=_unknown_and_zero),
    Experiment("Say nothing", _prior_alone, rewrite=lambda _: ""),
)
