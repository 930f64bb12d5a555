"""Evaluate: the threshold with its ROC and precision-recall curves, and calibration."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st

from nbcore.evaluate import curves
from nbcore.evaluate.curves import Ranking
from nbcore.evaluate.metrics import ClassMetrics, Share
from nbcore.features import Vector
from pages.common.charts import Trace, chart, guide, line
from pages.common.controls import locked
from pages.common.display import live, show
from pages.common.inputs import state
from pages.common.markup import Html, b, div, notice, p, small, table
from pages.common.numbers import percent, plural
from pages.common.pipeline import Pipeline
from pages.common.views.accuracy import worked
from pages.evaluate.verdicts import predictions

ACCENT = "#7c66d9"  # for lines that belong to no class
MOST_POINTS = 600
VERY_SURE = 0.99
# Naive Bayes piles its probabilities up at both ends, so the slider has finer steps there.
CUTS = (0.0001, 0.001, *(n / 100 for n in range(1, 100)), 0.999, 0.9999)
PERCENT = {"tickformat": ".0%"}
UNIT = PERCENT | {"range": [-0.03, 1.03]}


def shares(x: Sequence[float], y: Sequence[Share], name: str, colour: str = ACCENT) -> Trace:
    """A line of shares, each with its 95% interval, and its counts under the pointer."""
    up = [share.interval[1] - share.value for share in y]
    down = [share.value - share.interval[0] for share in y]
    return line(name, x, [share.value for share in y], colour, dots=True) | {
        "error_y": {"array": up, "arrayminus": down, "thickness": 1, "color": colour},
        "text": [f"{share.part:,}/{share.whole:,} = {percent(share.value)}" for share in y],
        "hoverinfo": "x+text",
        "marker": {"size": 8},
    }


@live
def threshold(pipeline: Pipeline) -> None:
    judged = predictions(pipeline)
    order, sizes = pipeline.palette.order, pipeline.corpus.class_sizes
    rare = [name for name in order if 2 * sizes[name] < max(sizes.values())]
    aside, left, right = st.columns(3, gap="medium")
    with aside:
        name = st.selectbox("Class to look for", order, order.index((rare or order)[0]))
        class_id = pipeline.corpus.classes.index(name)
        ranking = curves.rank(judged.evidence(class_id), judged.metrics.true_ids == class_id)
        found = ranking.above(_cut(ranking, judged.is_margin), name)
        alarms = Share(found.called - found.hits, len(judged.rows) - found.support)
        _counts(pipeline, found, alarms)
        if len(order) > 2 and not judged.is_margin:
            show(_beside_the_matrix(judged.metrics.per_class[class_id], len(order)))
    colour, base = pipeline.palette.colour(name), found.support / len(judged.rows)
    with left:
        show(p(f"ROC curve: area {ranking.area:.3f}", css="label"))
        here = alarms.value, found.recall.value
        traces = _curve(ranking.false_alarm_rate, ranking.recall, here, colour)
        _square([guide([0, 1], [0, 1], "Guessing"), *traces], "False alarm rate", "Recall")
    with right:
        show(p(f"Precision and recall: average {ranking.average_precision:.3f}", css="label"))
        here = found.recall.value, found.precision.value if found.called else 1
        traces = _curve(ranking.recall, ranking.precision, here, colour)
        _square([guide([0, 1], [base, base], "Guessing"), *traces], "Recall", "Precision")


def _cut(ranking: Ranking, is_margin: bool) -> float:
    if is_margin:
        reach = float(np.ceil(np.abs(ranking.thresholds).max())) or 1.0
        return st.slider("Call it that above a margin of", -reach, reach, 0.0, reach / 100)
    label = "Call it that above a probability of"
    return curves.log_odds(st.select_slider(label, CUTS, 0.5, lambda cut: f"{cut * 100:g}%"))


def _counts(pipeline: Pipeline, found: ClassMetrics, alarms: Share) -> None:
    chip = pipeline.palette.chip(found.name)
    show(
        p(b(plural(found.called, "text")), " called ", chip),
        div("Precision ", worked(found.precision), css="sum") if found.called else None,
        div("Recall ", worked(found.recall), css="sum"),
        div("False alarm rate ", worked(alarms), css="sum"),
        small("A higher threshold makes fewer false alarms and more misses."),
    )


def _beside_the_matrix(one: ClassMetrics, classes: int) -> Html:
    return small(
        "The confusion matrix has recall ",
        b(percent(one.recall.value)),
        f". It uses no threshold: a text goes to the likeliest class, and among {classes} that "
        "can be well under 50%.",
    )


def _curve(x: Vector, y: Vector, here: tuple[float, float], colour: str) -> list[Trace]:
    kept = np.linspace(0, len(x) - 1, min(len(x), MOST_POINTS)).round().astype(int)
    curve = line("", x[kept], y[kept], colour, width=3) | {"showlegend": False}
    dot = {"x": here[:1], "y": here[1:], "mode": "markers", "marker": {"size": 14, "color": ACCENT}}
    return [curve, dot | {"name": "Your threshold"}]


def _square(traces: list[Trace], x: str, y: str) -> None:
    chart(traces, x, y, f"{y} against {x.lower()}", height=310, xaxis=UNIT, yaxis=UNIT)


def calibration(pipeline: Pipeline) -> None:
    judged = predictions(pipeline)
    if judged.is_margin:
        show(notice("This model's scores are not probabilities, so there is nothing to calibrate."))
        return
    decided = judged.sureness > -np.inf
    sure, right = judged.confidence[decided], judged.metrics.is_right[decided]
    if len(sure) == 0:
        show(notice("No text got a verdict, so there is nothing to calibrate."))
        return
    claims = curves.calibration(sure, right)
    picture, aside = st.columns([3, 2], gap="large")
    with picture:
        claimed = [one.confidence for one in claims]
        ours = shares(claimed, [one.right for one in claims], "This model")
        least = 1 / len(pipeline.corpus.classes)
        traces = [guide([least, 1], [least, 1], "Right as often as it claims"), ours]
        alt = "How often the model is right against how sure it is"
        chart(traces, "How sure it was", "How often it was right", alt, xaxis=PERCENT, yaxis=UNIT)
    with aside:
        surest = sure > VERY_SURE
        groups = {
            "All": curves.claim(sure, right),
            f"Over {VERY_SURE:.0%} sure": curves.claim(sure[surest], right[surest]),
        }
        rows = [
            [name, percent(one.confidence), worked(one.right)]
            for name, one in groups.items()
            if one.right.whole
        ]
        show(
            p(_reading(list(groups.values()))),
            table(["Verdicts", "Claimed", "Right"], rows, "Confidence against accuracy"),
            small("Under the dotted line a model is overconfident. Bars are 95% intervals."),
            small("Naive Bayes grows overconfident when it counts the same evidence twice."),
        )
        if _can_be_made_too_sure(pipeline, groups["All"]) and not locked():
            overlapping = partial(state.change, ngram_range=(1, 3))
            st.button("See it: add overlapping n-grams", on_click=overlapping, size="small")


def _can_be_made_too_sure(pipeline: Pipeline, claim: curves.Claim) -> bool:
    """Not on its own training texts, nor if it is clearly too modest to begin with."""
    counts_words = pipeline.recipe.ngram_range == (1, 1) and pipeline.recipe.kind.naive_bayes
    return counts_words and pipeline.split.holds_out and claim.confidence >= claim.right.interval[0]


def _reading(claims: list[curves.Claim]) -> str:
    for one, which in zip(claims, ("On average", "Where it is surest"), strict=True):
        low, high = one.right.interval
        if one.right.whole and not low <= one.confidence <= high:
            fault = "overconfident" if one.confidence > high else "underconfident"
            return (
                f"{which} the model is {fault}: it claims {percent(one.confidence)}, "
                f"and is right {percent(one.right.value)} of the time."
            )
    return "On these texts, the gap between what the model claims and gets right is within noise."
