"""The networks on Evaluate's learning curve: each trained again, on the same samples."""

from collections.abc import Callable, Mapping
from dataclasses import astuple

import streamlit as st

from nbcore import neural
from nbcore.neural.work import Curve, Update, in_turn, latest
from nbcore.splitting import Split
from pages.common import background, network_training, networks
from pages.common.charts import Trace, line
from pages.common.display import show
from pages.common.markup import Html, b, join, p, small
from pages.common.model_names import name_of
from pages.common.palette import COLOURS
from pages.common.pipeline import Pipeline

JOB = "network curves"
OFFER = "Add the neural models: trains each again at several sizes"
SYMBOLS = ("diamond", "cross", "triangle-up", "x")
Accuracies = Mapping[int, float]  # by the number of training texts


def offer(pipeline: Pipeline) -> Split:
    """Lets trained networks join. Returns the split that every curve must then use."""
    with st.container():  # always there, so that what follows keeps its place
        network_training.follow(pipeline)
    key = networks.identity(pipeline)
    asked = background.find(JOB, key, pipeline)
    if not (keys := list(networks.scored(pipeline))):
        return pipeline.split
    if not st.toggle(OFFER, value=asked is not None, key=f"network-curves-{hash(key)}"):
        background.forget(JOB)
        return pipeline.split
    work = in_turn, neural.learning_curve, dict(zip(keys, keys, strict=True))
    arguments = *networks.parts(pipeline), pipeline.recipe.seed, pipeline.polarity
    background.start(JOB, key, *work, *arguments, shared=pipeline)
    return networks.timed_split(pipeline)


def watch(pipeline: Pipeline, ours: Accuracies, chart: Callable[[list[Trace]], None]) -> None:
    """`chart` draws the page's own curve, `ours`, along with the traces that it is given."""
    job = background.find(JOB, networks.identity(pipeline), pipeline)
    if not job:
        chart([])
        return
    count, split = len(networks.scored(pipeline)), networks.timed_split(pipeline)

    def draw(updates: list[Update]) -> None:
        curves = {key: points for key, points in latest(updates).items() if points}
        chart([_trace(key, points) for key, points in curves.items()])
        whole = {k: one for k, one in curves.items() if one[-1].training_texts == len(split.train)}
        tested = f"the same {len(split.test):,} held-out texts"
        tested += ", sampled for time" * networks.is_sampled(pipeline, split)
        note = f"All get the same samples and {tested}. The networks ignore your settings."
        show(
            who_is_ahead(ours, whole), small(note, " Each point is one run: small gaps are noise.")
        )

    def progress(updates: list[Update]) -> tuple[float, str]:
        if not updates:
            return 0, "Starting"
        key, step = updates[-1]
        return (len(latest(updates)) - 1) / count, f"{name_of(key)}: {step.stage.lower()}"

    background.watch(JOB, job, draw, progress)


def who_is_ahead(ours: Accuracies, curves: Mapping[str, Curve]) -> Html:
    """For the curves that are whole, once ours has come as far."""

    def against(key: str) -> Html:
        shared = [point for point in curves[key] if point.training_texts in ours]
        wins = [
            f"{one.training_texts:,}" for one in shared if ours[one.training_texts] > one.accuracy
        ]
        where = f"with {' and '.join(', '.join(wins).rsplit(', ', 1))} texts"
        where = "at no size" if not wins else "at every size" if len(wins) == len(shared) else where
        return p(f"Against {name_of(key)}, your model is ahead ", b(where), ".")

    return join(against(key) for key in curves if curves[key][-1].training_texts in ours)


def _trace(key: str, points: Curve) -> Trace:
    place = list(neural.all_models()).index(key)
    sizes, accuracies = zip(*map(astuple, points), strict=True)
    curve = line(name_of(key), sizes, accuracies, COLOURS[(0, 1, 3, 4)[place]], dots=True, width=2)
    return curve | {"marker": {"symbol": SYMBOLS[place], "size": 9}}
