"""The "Try this" experiments of the Bag of words page. Each note is computed."""

import random

from nbcore.questions.inspection import largest
from pages.common.experiments import Experiment, Moment
from pages.common.markup import Content
from pages.common.notes import listed, moved, vocabulary
from pages.common.numbers import number


def _shuffled(now: Moment) -> str:
    words = now.text.split()
    mixed = random.Random(now.text).sample(words, len(words))
    return " ".join(mixed if mixed != words else words[1:] + words[:1])


def _has_an_order(now: Moment) -> bool:
    return len(set(now.text.split())) > 1


def _same_bag(before: Moment, after: Moment) -> Content:
    was, now = (dict(zip(m.why.terms, m.why.counts, strict=True)) for m in (before, after))
    if was == now:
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


EXPERIMENTS = (
    Experiment("Shuffle the sentence", _same_bag, rewrite=_shuffled, needs=_has_an_order),
    Experiment(
        "Weigh by TF-IDF",
        _idf,
        {"weighting": "tfidf", "tfidf_form": "textbook"},
        needs=_has_rare_and_common,
    ),
    Experiment(
        "Drop words in only one text",
        lambda *both: [vocabulary(*both), moved(*both)],
        {"min_df": 2},
        needs=lambda now: now.pipeline.features.df.min() == 1 and _has_rare_and_common(now),
    ),
)
