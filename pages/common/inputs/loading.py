"""A corpus on its way in. The shell follows it, so it arrives on whichever page is open."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import streamlit as st

from nbcore.errors import InputError
from nbcore.sources.loading import LoadProgress
from pages.common import background
from pages.common.inputs import state
from pages.common.pipeline import current

JOB = "arrival"


@dataclass(frozen=True, eq=False)
class Arrival:
    work: Callable[..., Iterator[LoadProgress]]
    arguments: tuple[Any, ...]
    receive: Callable[[LoadProgress], None]  # is given the last step
    failure: str  # the words before the reason, if it fails
    quick: bool = False  # so quick that it need not wait its turn in the pool


def expect(arrival: Arrival | None) -> None:
    """Whatever was on its way before is called off."""
    background.forget(JOB)
    st.session_state.pop("problem", None)
    st.session_state.arrival = arrival


def follow() -> None:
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
    state.use(source)
    if step.bag:
        current().keep_bag(step.bag)


def _steps(arrival: Arrival) -> list[LoadProgress] | None:
    if arrival.quick:
        return list(arrival.work(*arrival.arguments))
    job = background.start(JOB, arrival, arrival.work, *arrival.arguments, urgent=True)
    return background.watch(JOB, job, None, _progress, retry=False)


def _progress(steps: list[LoadProgress]) -> tuple[float, str]:
    return (steps[-1].share, steps[-1].doing + "…") if steps else (0, "Starting…")
