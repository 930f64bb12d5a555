"""Evaluate: the learning curve, which says whether more texts would help."""

from functools import partial
from typing import Any

import streamlit as st

from nbcore.evaluate import curves
from nbcore.evaluate.curves import Learnt
from pages.common import background, network_curves
from pages.common.charts import Trace, chart, guide
from pages.common.display import show
from pages.common.markup import b, notice, p, small
from pages.common.numbers import number, percent, short
from pages.common.pipeline import Pipeline
from pages.common.views.accuracy import interval
from pages.evaluate.curves import PERCENT, shares
from pages.evaluate.verdicts import predictions


def curve(pipeline: Pipeline) -> None:
    if not pipeline.split.holds_out:
        show(notice("The curve needs held-out texts. Choose a larger corpus on the Data page."))
        return
    split = network_curves.offer(pipeline)
    work = partial(curves.learning_steps, pipeline.bag, pipeline.recipe, split.train, split.test)
    key = pipeline, len(split.train), len(split.test)

    def progress(points: list[Any]) -> tuple[float, str]:
        return len(points) / curves.LEARNING_POINTS, "Training on more and more texts"

    background.run("learning", key, work, partial(_draw, pipeline), progress)


def _draw(pipeline: Pipeline, points: list[Learnt]) -> None:
    if not points:
        return
    sizes = [point.training.whole for point in points]
    baseline = predictions(pipeline).baseline.value
    traces = [
        shares(sizes, [point.held_out for point in points], "Held-out texts"),
        shares(sizes, [point.training for point in points], "Its own training texts", "#009e73")
        | {"error_y": None, "marker": {"symbol": "square", "size": 8}},
        guide([sizes[0], sizes[-1]], [baseline] * 2, "Majority baseline"),
    ]
    picture, aside = st.columns([3, 2], gap="large")
    with picture:
        axis = {"type": "log", "tickvals": sizes, "ticktext": list(map(number, sizes))}
        alt = "Accuracy against the number of training texts"

        def draw(networks: list[Trace]) -> None:
            chart(traces + networks, "Training texts", "Accuracy", alt, xaxis=axis, yaxis=PERCENT)

        held_out = {point.training.whole: point.held_out.value for point in points}
        network_curves.watch(pipeline, held_out, draw)
    with aside:
        show(p("Would more texts help?", css="label"))
        if len(points) > 1:
            before, last = points[-2:]
            show(
                p(
                    f"Going from {short(sizes[-2])} training texts to {short(sizes[-1])} takes "
                    f"held-out accuracy from {percent(before.held_out.value)} to ",
                    b(percent(last.held_out.value)),
                    f" (95% interval: {interval(last.held_out)}).",
                ),
                small("While the held-out line is still climbing, more labelled texts will help."),
                small("The gap between the two lines is what the model has merely memorised."),
            )
