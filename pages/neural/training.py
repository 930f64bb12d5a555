"""Training the neural models, one at a time, and what each one learnt."""

from collections.abc import Sequence

import streamlit as st

from nbcore import jobs, neural
from nbcore.neural import Epoch, Progress
from pages.common import background, charts, networks
from pages.common.display import show
from pages.common.markup import join, p, small, table, token
from pages.common.numbers import plural
from pages.common.palette import COLOURS, GREY
from pages.common.pipeline import Pipeline
from pages.common.server import classroom
from pages.common.views.scoreboard import about, name_of
from pages.neural import downloads

SHORT_NAMES = {
    "lstm": "LSTM",
    "cnn": "convolutional",
    "embeddings": "embeddings",
    "sentiment": "transformer",
}
CODE = {
    "lstm": ("lstm", "build_lstm"),
    "cnn": ("cnn", "training_loop"),
    "embeddings": ("embeddings", "EmbeddingClassifier"),
    "sentiment": ("sentiment", "SentimentClassifier"),
}
MOST_FILTERS = 12


def obstacle(pipeline: Pipeline, key: str) -> str | None:
    """Why this user cannot run a model, whatever they press."""
    if key == "sentiment" and not pipeline.polarity.applies:
        if pipeline.polarity.ask:
            return "First say which class is the positive one, on the VADER page."
        return "Like VADER, it knows only positive and negative English, so it does not apply here."
    if not neural.is_installed():
        return "It needs the neural extra."
    if not neural.is_ready(key) and not classroom.may_download():
        return "It is not on this server, and only whoever runs the server can download it."
    return None


def shelf(pipeline: Pipeline) -> None:
    """A button for each model, then the one that is being fetched or trained."""
    active = _advance(pipeline)
    waiting = _wanted(pipeline) if active and active[1].busy else []
    done = networks.scored(pipeline)
    models = [info for key, info in neural.all_models().items() if not obstacle(pipeline, key)]
    ready = [info.key for info in models if neural.is_ready(info.key)]
    idle = [key for key in ready if key not in done and key not in waiting]

    def ask(keys: list[str]) -> None:
        for key, job in list(networks.runs(pipeline)):
            if job.state in ("stopped", "failed"):
                background.forget(networks.job_name(key))
        _wanted(pipeline)[:] = [*waiting, *keys]

    with st.container(horizontal=True, gap="xsmall"):
        st.button("Train all", on_click=ask, args=(idle,), type="primary", disabled=not idle)
        for info in models:
            if info.key not in ready:
                downloads.button(info, SHORT_NAMES[info.key])
                continue
            label = f"{'Run' if info.key == 'sentiment' else 'Train'} {SHORT_NAMES[info.key]}"
            icon = ":material/check:" if info.key in done else None
            st.button(
                label, on_click=ask, args=([info.key],), icon=icon, disabled=info.key not in idle
            )
    for info in models:
        if info.key not in ready:
            downloads.follow(info)
    if active:
        _follow_training(*active)


def _wanted(pipeline: Pipeline) -> list[str]:
    """The models asked for on this split. Other texts need a new click."""
    scene = pipeline.corpus.digest, pipeline.recipe.seed, pipeline.polarity
    if st.session_state.get("neural-wanted", (None,))[0] != scene:
        st.session_state["neural-wanted"] = scene, []
    return st.session_state["neural-wanted"][1]


def _advance(pipeline: Pipeline) -> tuple[str, jobs.Job] | None:
    """The first that is not done. One runs at a time, which leaves a worker for quick jobs."""
    started = dict(networks.runs(pipeline))
    for key in _wanted(pipeline):
        job = started.get(key) or networks.start(pipeline, key)
        if job.state != "done":
            return key, job
    return None


def _follow_training(key: str, job: jobs.Job) -> None:
    def progress(steps: list[Progress]) -> tuple[float, str]:
        last = steps[-1] if steps else Progress("Starting")
        return last.fraction, f"{name_of(key)}: {last.stage.lower()}"

    def draw(steps: list[Progress]) -> None:
        if steps and steps[-1].epochs:
            epoch_curves(key, steps[-1].epochs)

    background.watch(networks.job_name(key), job, draw, progress)


def epoch_curves(key: str, epochs: Sequence[Epoch]) -> None:
    kept = {"type": "line", "x0": epochs[-1].kept, "x1": epochs[-1].kept, "y0": 0, "y1": 1}
    kept |= {"yref": "paper", "line": {"dash": "dot", "color": GREY, "width": 1}}
    for column, measure in zip(st.columns(2), ("loss", "accuracy"), strict=True):
        parts = (
            ("Training", measure, GREY, "dash"),
            ("Validation", f"validation_{measure}", COLOURS[2], "solid"),
        )
        traces = [
            {
                "name": name,
                "x": [epoch.number for epoch in epochs],
                "y": [getattr(epoch, field) for epoch in epochs],
                "mode": "lines+markers",
                "line": {"color": colour, "dash": dash},
            }
            for name, field, colour, dash in parts
            if getattr(epochs[0], field) is not None
        ]
        with column:
            charts.chart(
                traces,
                "Epoch",
                measure.title(),
                f"{name_of(key)}: {measure} after each epoch",
                height=230,
                shapes=[kept],
                showlegend=True,
                xaxis_dtick=1 + len(epochs) // 12,
                yaxis_tickformat=".0%" if measure == "accuracy" else "",
            )


def inside(pipeline: Pipeline) -> None:
    key = st.selectbox("Model", list(CODE), format_func=name_of, key="inside", width=340)
    show(p(about(key)))
    step = networks.last_steps(pipeline).get(key)
    if step and step.epochs:
        epoch_curves(key, step.epochs)
        how = (
            f"The dotted line is the epoch that was kept, number {step.epochs[-1].kept}: it had "
            "the lowest loss on a tenth of the training texts, set aside for validation."
            if step.epochs[-1].validation_loss is not None
            else "There were too few texts to set any aside for validation, so every epoch ran."
        )
        show(
            small(
                how, " A fifth of the words are hidden while training, which lowers its accuracy."
            )
        )
    if step and step.result and step.result.filters:
        rows = [
            [
                f"{one.number + 1}, over {plural(one.width, 'word')}",
                pipeline.palette.chip(one.label),
                join(map(token, one.phrases), between=" "),
            ]
            for one in step.result.filters[:MOST_FILTERS]
        ]
        header = ["Filter", "Favours", "The training phrases that fire it most"]
        show(table(header, rows, "Filters and their phrases", css="prose"))
    show(p("The code that runs", css="label"))
    st.code(neural.source_code(*CODE[key]), wrap_lines=True)
