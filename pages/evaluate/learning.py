"""Evaluate: the learning curve, which says whether more texts would help.

Trained networks can join it. Each is then trained again, on the same samples.
"""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from nbcore import neural
from nbcore.evaluate.curves import LEARNING_POINTS, LearningPoint, learning_steps
from nbcore.neural.work import Curve, Update, in_turn, latest
from pages.common import background, network_training, networks
from pages.common.charts import Trace, chart, guide, line
from pages.common.display import show
from pages.common.markup import Html, b, join, notice, p, small
from pages.common.model_names import name_of
from pages.common.numbers import number, percent, short
from pages.common.palette import COLOURS
from pages.common.pipeline import Pipeline
from pages.common.views.accuracy import interval
from pages.evaluate.curves import PERCENT, shares
from pages.evaluate.verdicts import predictions

NETWORKS_JOB = "network curves"
OFFER = "Add the neural models: trains each again at several sizes"
LOOKS = {
    "lstm": (COLOURS[0], "diamond"),
    "cnn": (COLOURS[1], "cross"),
    "embeddings": (COLOURS[3], "triangle-up"),
    "sentiment": (COLOURS[4], "x"),
}


def curve(pipeline: Pipeline) -> None:
    if not pipeline.split.holds_out:
        show(notice("The curve needs held-out texts. Choose a larger corpus on the Data page."))
        return
    with st.container():  # always there, so that what follows keeps its place
        network_training.follow(pipeline)
    split = networks.timed_split(pipeline) if _networks_join(pipeline) else pipeline.split
    work = partial(learning_steps, pipeline.bag, pipeline.recipe, split.train, split.test)
    key = pipeline, len(split.train), len(split.test)

    def progress(points: list[LearningPoint]) -> tuple[float, str]:
        return len(points) / LEARNING_POINTS, "Training on more and more texts"

    background.run("learning", key, work, partial(_draw, pipeline), progress)


def _networks_join(pipeline: Pipeline) -> bool:
    """Offers the trained networks, and starts their curves if the user agrees."""
    key, trained = networks.identity(pipeline), {name: name for name in networks.scored(pipeline)}
    is_asked = background.find(NETWORKS_JOB, key, pipeline) is not None
    if not trained or not st.toggle(OFFER, value=is_asked, key=f"network-curves-{hash(key)}"):
        background.forget(NETWORKS_JOB)
        return False
    given = trained, *networks.parts(pipeline), pipeline.recipe.seed, pipeline.polarity
    background.start(NETWORKS_JOB, key, in_turn, neural.learning_curve, *given, shared=pipeline)
    return True


def _draw(pipeline: Pipeline, points: list[LearningPoint]) -> None:
    if not points:
        return
    picture, aside = st.columns([3, 2], gap="large")
    with picture:
        if job := background.find(NETWORKS_JOB, networks.identity(pipeline), pipeline):
            draw = partial(_beside_networks, pipeline, points)
            progress = partial(_how_far, len(networks.scored(pipeline)))
            background.watch(NETWORKS_JOB, job, draw, progress)
        else:
            _chart(pipeline, points, {})
    with aside:
        show(p("Would more texts help?", css="label"))
        if len(points) > 1:
            before, last = points[-2:]
            show(
                p(
                    f"Going from {short(before.texts)} training texts to {short(last.texts)} takes "
                    f"held-out accuracy from {percent(before.held_out.value)} to ",
                    b(percent(last.held_out.value)),
                    f" (95% interval: {interval(last.held_out)}).",
                ),
                small("While the held-out line is still climbing, more labelled texts will help."),
                small("The gap between the two lines is what the model has merely memorised."),
            )


def _chart(pipeline: Pipeline, points: list[LearningPoint], curves: Mapping[str, Curve]) -> None:
    sizes, baseline = [point.texts for point in points], predictions(pipeline).baseline.value
    traces = [
        shares(sizes, [point.held_out for point in points], "Held-out texts"),
        shares(sizes, [point.training for point in points], "Its own training texts", "#009e73")
        | {"error_y": None, "marker": {"symbol": "square", "size": 8}},
        guide([sizes[0], sizes[-1]], [baseline] * 2, "Majority baseline"),
        *map(_network_trace, curves, curves.values()),
    ]
    axis = {"type": "log", "tickvals": sizes, "ticktext": list(map(number, sizes))}
    alt = "Accuracy against the number of training texts"
    chart(traces, "Training texts", "Accuracy", alt, xaxis=axis, yaxis=PERCENT)


def _network_trace(key: str, points: Curve) -> Trace:
    (colour, symbol), (sizes, accuracies) = LOOKS[key], zip(*points, strict=True)
    trace = line(name_of(key), sizes, accuracies, colour, dots=True, width=2)
    return trace | {"marker": {"symbol": symbol, "size": 9}}


def _beside_networks(pipeline: Pipeline, points: list[LearningPoint], done: list[Update]) -> None:
    split = networks.timed_split(pipeline)
    curves = {key: so_far for key, so_far in latest(done).items() if so_far}
    _chart(pipeline, points, curves)
    whole = {k: one for k, one in curves.items() if one[-1].training_texts == len(split.train)}
    show(
        who_is_ahead({point.texts: point.held_out.value for point in points}, whole),
        small(
            f"All get the same samples and the same {len(split.test):,} held-out texts",
            ", sampled for time" * networks.is_sampled(pipeline, split),
            ". The networks ignore your settings. Each point is one run: small gaps are noise.",
        ),
    )


def _how_far(count: int, updates: list[Update]) -> tuple[float, str]:
    if not updates:
        return 0, "Starting"
    key, step = updates[-1]
    return (len(latest(updates)) - 1) / count, f"{name_of(key)}: {step.stage.lower()}"


def who_is_ahead(ours: Mapping[int, float], curves: Mapping[str, Curve]) -> Html:
    """`ours` is accuracy by the number of training texts. A curve waits until it is as long."""

    def against(key: str) -> Html:
        shared = [(size, accuracy) for size, accuracy in curves[key] if size in ours]
        wins = [f"{size:,}" for size, accuracy in shared if ours[size] > accuracy]
        where = f"with {' and '.join(', '.join(wins).rsplit(', ', 1))} texts"
        where = "at no size" if not wins else "at every size" if len(wins) == len(shared) else where
        return p(f"Against {name_of(key)}, your model is ahead ", b(where), ".")

    return join(against(key) for key in curves if curves[key][-1].training_texts in ours)
