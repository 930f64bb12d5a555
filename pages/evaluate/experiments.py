"""Evaluate: the "Try this" experiments. Each note is computed from the real verdicts."""

from nbcore.recipe import RANGES
from pages.common.experiments import Experiment, Moment
from pages.common.markup import Content
from pages.common.notes import change, held_out_accuracy
from pages.common.numbers import percent, plural
from pages.common.pipeline import Pipeline
from pages.common.views.accuracy import interval
from pages.evaluate.verdicts import predictions


def _moved(subject: Content, was: float, now: float) -> Content:
    return change(subject, percent(was), percent(now))


def _memorised(before: Moment, after: Moment) -> Content:
    was, now = predictions(before.pipeline), predictions(after.pipeline)
    silent = int(now.metrics.no_verdict.sum())
    return [
        _moved("Training accuracy", was.training.value, now.training.value),
        held_out_accuracy(before, after),
        f"{plural(silent, 'text')} got no verdict, which counts as wrong. " if silent else None,
        "Only unseen texts can tell learning from memorising.",
    ]


def _lopsided(before: Moment, after: Moment) -> Content:
    was, now = predictions(before.pipeline).metrics, predictions(after.pipeline).metrics
    tested = [place for place, one in enumerate(now.per_class) if one.support]
    worst = min(tested, key=lambda place: now.per_class[place].recall.value)
    recalls = (metrics.per_class[worst].recall.value for metrics in (was, now))
    hidden = now.per_class[worst].recall.value < now.interval[0]
    return [
        held_out_accuracy(before, after),
        _moved(["Recall of ", after.pipeline.palette.chip(now.classes[worst])], *recalls),
        "One figure can hide a class." if hidden else "Here no class is left far behind.",
    ]


def _luck(before: Moment, after: Moment) -> Content:
    was, now = predictions(before.pipeline).metrics, predictions(after.pipeline).metrics
    low, high = was.interval
    return [
        _moved("With other texts held out, accuracy", was.accuracy, now.accuracy),
        "The method is the same, so any gap is luck. ",
        f"The last split's interval, {interval(was.right)}, allows for it."
        if low <= now.accuracy <= high
        else f"It even falls outside the last split's interval, {interval(was.right)}: that "
        "allows for one split's luck, and here two splits have each had theirs.",
    ]


def _can_memorise(now: Moment) -> bool:
    """The texts must be long enough to have trigrams, and the rare ones must be kept."""
    recipe, features = now.pipeline.recipe, now.pipeline.features
    has_trigrams = features.counts.nnz > 3 * len(features.rows) or recipe.ngram_range[0] >= 3
    return has_trigrams and recipe.min_df == 1 and recipe.max_features is None


def _has_a_small_class(now: Moment) -> bool:
    sizes = now.pipeline.corpus.class_sizes.values()
    return max(sizes) >= 2 * min(sizes)


def experiments(pipeline: Pipeline) -> list[Experiment]:
    if not pipeline.split.holds_out:  # each makes its point on held-out texts
        return []
    by_heart = {"ngram_range": (3, 3), "alpha": 0.01, "classifier": "multinomial"}
    tfidf = {"weighting": "tfidf", "classifier": "multinomial"}
    seed = {"seed": (pipeline.recipe.seed + 1) % int(RANGES["seed"][2])}
    return [
        Experiment("Learn by heart", _memorised, by_heart, needs=_can_memorise),
        Experiment("Weigh by TF-IDF", _lopsided, tfidf, needs=_has_a_small_class),
        Experiment("Split again", _luck, seed),
    ]
