"""Training networks one at a time, on whichever page is open; and saying when one is missing."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from nbcore import jobs, neural
from nbcore.neural.results import Epoch, Progress
from pages.common import background, networks
from pages.common.display import show
from pages.common.markup import b, notice, small
from pages.common.model_names import name_of
from pages.common.numbers import byte_size
from pages.common.pipeline import Pipeline
from pages.common.server import classroom

GONE = (
    "no longer on the server, which keeps a network only in memory, and one of your own texts "
    "only until a reload."
)
OTHER_CORPUS = "trained on another corpus, and so left out here."
OTHER_SPLIT = (
    "left out here, since it learnt from another split (seed {}) and may know held-out texts."
)
OTHER_SIDES = "run with another class as the positive or negative one, and so left out here."


def obstacle(pipeline: Pipeline, key: str) -> str | None:
    """Why this user cannot run a model, whatever they press."""
    if key == "sentiment" and not pipeline.polarity.applies:
        if pipeline.polarity.ask:
            return "First say which class is the positive one, on the VADER page."
        return "Like VADER, it knows only positive and negative English, so it does not apply here."
    if not neural.is_installed():
        return "It needs the neural extra."
    if not neural.is_ready(key) and not classroom.is_at_the_server():
        return "It is not on this server, and only whoever runs the server can download it."
    return None


def waiting(pipeline: Pipeline) -> list[str]:
    """The networks that are being trained, or are next in line."""
    active = _advance(pipeline)
    return _wanted(pipeline) if active and active[1].busy else []


def ask_for(pipeline: Pipeline, keys: Sequence[str]) -> None:
    _wanted(pipeline)[:] = [*waiting(pipeline), *keys]
    for key, job in list(networks.runs(pipeline)):
        if job.state in ("stopped", "failed"):
            background.forget(networks.job_name(key))


def follow(
    pipeline: Pipeline, draw_epochs: Callable[[str, Sequence[Epoch]], None] | None = None
) -> None:
    """The network that is in training, and any that the user had and has not here."""
    active = _advance(pipeline)
    _say_what_is_missing(pipeline)
    if not active:
        return
    key, job = active

    def draw(steps: list[Progress]) -> None:
        if job.state in ("stopped", "failed"):
            networks.set_note(pipeline, key, is_trained=False)
            show(small(f"{name_of(key)} was not trained."))
        if draw_epochs and steps and steps[-1].epochs:
            draw_epochs(key, steps[-1].epochs)

    background.watch(networks.job_name(key), job, draw, partial(how_far, name_of(key)))


def how_far(name: str, steps: list[Progress]) -> tuple[float, str]:
    last = steps[-1] if steps else Progress("Starting")
    so_far = f" {byte_size(last.done)} of {byte_size(last.total)}" * (last.stage == "Downloading")
    return last.fraction, f"{name}: {last.stage.lower()}{so_far}"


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


def _say_what_is_missing(pipeline: Pipeline) -> None:
    here, notes = {*networks.scored(pipeline), *_wanted(pipeline)}, networks.notes()
    missing = [key for key in neural.all_models() if notes.get(key) and key not in here]
    if not missing:
        return
    names: dict[str, list[str]] = {}
    for key in missing:
        names.setdefault(_why(networks.note_of(pipeline, key), notes[key]), []).append(name_of(key))
    able = [key for key in missing if not obstacle(pipeline, key) and neural.is_ready(key)]

    def forget() -> None:
        for key in missing:
            notes.pop(key, None)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show(notice([b(", ".join(them)), f": {why} "] for why, them in names.items()))
        if able:
            st.button("Train again", on_click=ask_for, args=(pipeline, able), size="small")
        st.button("Forget", on_click=forget, size="small")


def _why(wanted: networks.Note, had: list[networks.Note]) -> str:
    if wanted in had:
        return GONE
    seeds = [seed for digest, seed, _ in had if digest == wanted[0]]
    if not seeds:
        return OTHER_CORPUS
    return OTHER_SIDES if wanted[1] in seeds else OTHER_SPLIT.format(seeds[0])
