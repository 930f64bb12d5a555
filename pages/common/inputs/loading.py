"""A corpus on its way in. The shell follows it, so it arrives on whichever page is open."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from nbcore.errors import InputError
from nbcore.sources.loading import LoadProgress
from pages.common import background
from pages.common.inputs import held_once, state
from pages.common.pipeline import current
from pages.common.server import receiving, workers

JOB = "arrival"
PUBLIC_CORPUS_BYTES = 300_000_000


@dataclass(frozen=True, eq=False)
class Arrival:
    work: Callable[..., Iterator[LoadProgress]]
    arguments: tuple[Any, ...]
    receive: Callable[[LoadProgress], None]  # is given the last step
    failure: str  # the words before the reason, if it fails
    quick: bool = False  # so quick that it need not wait its turn in the pool
    needs: int = PUBLIC_CORPUS_BYTES


def expect(arrival: Arrival | None) -> None:
    """Whatever was on its way before is called off."""
    background.forget(JOB)
    st.session_state.pop("problem", None)
    st.session_state.arrival = arrival


def follow() -> None:
    if reason := receiving.refusal():
        expect(None)  # the files that did get in would be read as if they were all
        st.session_state.pop("box", None)  # so the upload box is a new one
        st.session_state.problem = f"A file could not be uploaded. {reason}"
    arrival = st.session_state.get("arrival")
    if arrival is None:
        return
    try:
        steps = _steps(arrival)
    except InputError as error:
        expect(None)
        st.session_state.problem = f"{arrival.failure} {error}"
        return
    if steps:
        expect(None)
        arrival.receive(steps[-1])


def adopt(source: state.Source, step: LoadProgress) -> None:
    """Teach from a corpus that has arrived, without counting its words again."""
    corpus = held_once.corpus(source.corpus)
    state.use(replace(source, corpus=corpus))
    if step.bag:
        current().keep_bag(replace(step.bag, corpus=corpus))


def _steps(arrival: Arrival) -> list[LoadProgress] | None:
    if arrival.quick:
        workers.wait_for_room(arrival.needs)
        return list(arrival.work(*arrival.arguments))
    work = arrival.work, *arrival.arguments
    job = background.start(JOB, arrival, *work, urgent=True, needs=arrival.needs)
    return background.watch(JOB, job, None, _progress, retry=False)


def _progress(steps: list[LoadProgress]) -> tuple[float, str]:
    return (steps[-1].share, steps[-1].doing + "…") if steps else (0, "Starting…")
