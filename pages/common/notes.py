"""The "Try this" experiments of the pipeline's pages. Each note is computed from the real model."""

import random

import numpy as np

from nbcore.explain import contrast, total
from nbcore.questions.assumptions import repeated
from nbcore.questions.inspection import largest, word_weights
from nbcore.tokens import tokenize
from pages.common.experiments import Experiment, Moment, on_a_found_text
from pages.common.markup import Content, Html, b, some_tokens, token
from pages.common.numbers import number, percent, plural, signed
from pages.common.pipeline import MAX_TEXT
from pages.common.views.prediction import Pair, leading_pair, said

UNKNOWN_WORD = "zyzzyva"
TOO_MUCH = 100  # α
GLANCED_AT = 200  # texts, to see whether a corpus has anything to stem


def verdict(moment: Moment) -> Html:
    return said(moment.why, moment.pipeline.palette)


def moved(before: Moment, after: Moment) -> Content:
    was, now = verdict(before), verdict(after)
    return ["The verdict stays at ", now, "."] if was == now else ["From ", was, " to ", now, "."]


def listed(words: list[str], kind: str = "") -> Content:
    return some_tokens(words, kind) or "nothing"


def _vocabulary(before: Moment, after: Moment) -> Content:
    was, now = before.pipeline.features.size, after.pipeline.features.size
    if was == now:
        return f"The vocabulary stays at {plural(now, 'term')}. "
    return ["The vocabulary goes from ", was, " terms to ", b(now), ". "]


def _lost_words(_: Moment, after: Moment) -> Content:
    ours, theirs = (
        tokenize(after.text, after.pipeline.recipe.but(stop_words=stop, negation=False))
        for stop in ("standard", "sklearn")
    )
    lost, left = (
        [word for word in ours if word not in theirs],
        tokenize(after.text, after.pipeline.recipe),
    )
    return ["This list also removes ", listed(lost, "removed"), ". Left: ", listed(left), "."]


def _has_endings(now: Moment) -> bool:
    """Whether some word comes with and without an ending. The stemmer itself is slow to load."""

    def search() -> bool:
        texts = now.pipeline.corpus.texts[:GLANCED_AT]
        words = {word for text in texts for word in text[:2000].lower().split() if len(word) > 3}
        return any(word + ("d" if word.endswith("e") else "s") in words for word in words)

    recipe = now.pipeline.recipe
    in_words = recipe.stemming == "none" and recipe.tokenizer != "characters"
    return in_words and now.pipeline.cached("endings", None, search)


def _messy(_: Moment, after: Moment) -> Content:
    ours, spaces = (
        tokenize(after.text, after.pipeline.recipe.but(tokenizer=name, ngram_range=(1, 1)))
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
    Experiment("Stem the words", _vocabulary, {"stemming": "porter"}, needs=_has_endings),
)


def shuffled(moment: Moment) -> str:
    words = moment.text.split()
    mixed = random.Random(moment.text).sample(words, len(words))
    return " ".join(mixed if mixed != words else words[1:] + words[:1])


def has_an_order(now: Moment) -> bool:
    return len(set(now.text.split())) > 1


def _same_bag(before: Moment, after: Moment) -> Content:
    was, now = before.why, after.why
    if dict(zip(was.terms, was.counts, strict=True)) == dict(
        zip(now.terms, now.counts, strict=True)
    ):
        return ["Your row holds the same numbers: a bag has no order. ", moved(before, after)]
    return ["Your row changed: these settings see a little of the order. ", moved(before, after)]


def _idf(_: Moment, after: Moment) -> Content:
    features = after.pipeline.features
    common = int(largest(features.df, 1)[0])
    return [
        listed(features.names([common])),
        f" is in {features.df[common]:,} of {len(features.rows):,} texts, so it has the lowest "
        f"IDF, {number(features.idf[common])}; the rarest words have {number(features.idf.max())}. "
        "IDF never sees the labels: it finds common words, not neutral ones.",
    ]


def _has_rare_and_common(now: Moment) -> bool:
    return now.pipeline.features.df.min() < now.pipeline.features.df.max()


FEATURES = (
    Experiment("Shuffle the sentence", _same_bag, rewrite=shuffled, needs=has_an_order),
    Experiment(
        "Weigh by TF-IDF",
        _idf,
        {"weighting": "tfidf", "tfidf_form": "textbook"},
        needs=_has_rare_and_common,
    ),
    Experiment(
        "Drop words in only one text",
        lambda *both: [_vocabulary(*both), moved(*both)],
        {"min_df": 2},
        needs=lambda now: now.pipeline.features.df.min() == 1 and _has_rare_and_common(now),
    ),
)


def _zeros(_: Moment, after: Moment) -> Content:
    counts = after.pipeline.features.class_totals
    return [
        f"{int((counts == 0).sum()):,} of the {counts.size:,} counts are zero, and now so are "
        "their likelihoods. One such word rules a class out. Your sentence: ",
        verdict(after),
        ".",
    ]


def smoothing(pair: Pair) -> tuple[Experiment, ...]:
    """`pair` are the classes whose λ the page shows."""

    def flattened(before: Moment, after: Moment) -> Content:
        labs = after.pipeline.but(alpha=before.pipeline.recipe.alpha), after.pipeline
        was, now = (contrast(word_weights(pipeline.model), *pair) for pipeline in labs)
        strongest = int(np.abs(was).argmax())
        return [
            ["The strongest word, ", listed(after.pipeline.features.names([strongest])), ", had "],
            [f"λ = {signed(was[strongest])}; now it has ", b(signed(now[strongest])), ". "],
            "The more α adds, the less the counts matter. Your text: ",
            [verdict(before), " → ", verdict(after), "."],
        ]

    return (
        Experiment(
            "No smoothing",
            _zeros,
            {"alpha": 0, "classifier": "multinomial"},
            needs=lambda now: not now.pipeline.features.class_totals.all(),
        ),
        Experiment(
            "Far too much smoothing",
            flattened,
            {"alpha": TOO_MUCH, "classifier": "multinomial"},
            needs=lambda now: now.pipeline.recipe.alpha < TOO_MUCH,
        ),
    )


def can_be_said(times: int, now: Moment) -> bool:
    """Whether the text has a known word and a total, and still fits the box when repeated."""
    fits = (len(now.text) + 1) * times <= MAX_TEXT
    return fits and bool(now.why.terms) and bool(np.isfinite(now.why.scores).all())


def _repeated(before: Moment, after: Moment) -> Content:
    pair = leading_pair(after.why, after.pipeline.palette)
    was, now = (signed(total(moment.why.scores, *pair)) for moment in (before, after))
    if was == now:
        return [moved(before, after), " With these settings a repeat adds nothing."]
    return [
        [moved(before, after), f" The total goes from {was} to ", b(now), ". "],
        "No new evidence came, but the model takes the repeats for some.",
    ]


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
    if model.recipe.classifier == "nltk":  # it smooths its priors too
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


PREDICT = (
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
            now.pipeline.model.has_prior or now.pipeline.recipe.classifier == "complement"
        ),
    ),
)
