"""Evaluate: the "Try this" experiments. Each note is computed from the real verdicts."""

from nbcore.recipe import RANGES
from nbcore.ui.experiments import Experiment, Moment
from nbcore.ui.lab import Lab
from nbcore.ui.markup import Content, b
from nbcore.ui.numbers import percent
from nbcore.ui.sections.evaluate_verdicts import judgement
from nbcore.ui.views.accuracy import interval


def _moved(name: Content, was: float, now: float) -> Content:
    if percent(was) == percent(now):
        return [name, " stays at ", b(percent(now)), ". "]
    return [name, f" goes from {percent(was)} to ", b(percent(now)), ". "]


def _memorised(before: Moment, after: Moment) -> Content:
    was, now = judgement(before.lab), judgement(after.lab)
    held_out = _moved("Held-out accuracy", was.metrics.accuracy, now.metrics.accuracy)
    return [
        _moved("Training accuracy", was.training.value, now.training.value),
        held_out if len(after.lab.split.test) else None,
        "Only unseen texts can tell learning from memorising.",
    ]


def _lopsided(before: Moment, after: Moment) -> Content:
    was, now = judgement(before.lab).metrics, judgement(after.lab).metrics
    tested = [place for place, one in enumerate(now.per_class) if one.support]
    worst = min(tested, key=lambda place: now.per_class[place].recall.value)
    recalls = (metrics.per_class[worst].recall.value for metrics in (was, now))
    return [
        _moved("Accuracy", was.accuracy, now.accuracy),
        _moved(["Recall of ", after.lab.palette.chip(now.classes[worst])], *recalls),
        "One figure can hide a class.",
    ]


def _luck(before: Moment, after: Moment) -> Content:
    was, now = judgement(before.lab).metrics, judgement(after.lab).metrics
    return [
        _moved("With other texts held out, accuracy", was.accuracy, now.accuracy),
        f"The method is the same. The interval, {interval(was.right)}, is there for such luck.",
    ]


def experiments(lab: Lab) -> list[Experiment]:
    by_heart = {"ngram_range": (3, 3), "alpha": 0.01, "classifier": "multinomial"}
    tfidf = {"weighting": "tfidf", "classifier": "multinomial"}
    seed = {"seed": (lab.recipe.seed + 1) % int(RANGES["seed"][2])}
    return [
        Experiment("Learn by heart", _memorised, by_heart),
        Experiment("Weigh by TF-IDF", _lopsided, tfidf),
        *[Experiment("Split again", _luck, seed)] * bool(len(lab.split.test)),
    ]
