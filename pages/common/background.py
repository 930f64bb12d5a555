"""Long work as a page sees it: started once, watched while it runs, and stopped on a click."""

from collections.abc import Callable, Iterator
from typing import Any

import streamlit as st

from nbcore import jobs
from pages.common.display import plain_errors, show
from pages.common.markup import notice
from pages.common.server import tuning

POLL_SECONDS, POLL_IN_A_CROWD = 0.5, 1.5
QUICK_SECONDS = 0.25  # work that ends this soon is shown finished, with no progress bar


def find(name: str, key: object) -> jobs.Job | None:
    """This user's job of that name. One that was for other inputs is dropped, which stops it."""
    mine = st.session_state.setdefault("jobs", {})
    if name in mine and mine[name][0] != key:
        del mine[name]
    return mine[name][1] if name in mine else None


def start(
    name: str,
    key: object,
    work: Callable[..., Iterator[Any]],
    *arguments: Any,
    patience: float = QUICK_SECONDS,
    urgent: bool = False,
) -> jobs.Job:
    """The job of that name for the inputs that `key` stands for, started now if there is none."""
    job = find(name, key)
    if job is None:
        job = (jobs.submit_urgent if urgent else jobs.submit)(work, *arguments)
        st.session_state.jobs[name] = (key, job)
        job.wait(patience)
    return job


def forget(name: str) -> None:
    st.session_state.get("jobs", {}).pop(name, None)


def watch(
    name: str,
    job: jobs.Job,
    draw: Callable[[list[Any]], None],
    progress: Callable[[list[Any]], tuple[float, str]],
) -> None:
    """Call `draw(updates)` until the job ends. `progress(updates)` is a share and our own words."""
    busy = job.state in ("queued", "running")

    pause = POLL_IN_A_CROWD if tuning.is_crowded() else POLL_SECONDS

    @st.fragment(run_every=pause if busy else None)
    def follow() -> None:
        if busy and job.state not in ("queued", "running"):
            st.rerun()  # the whole page, which also ends the polling
        with plain_errors():
            updates = job.updates
            with st.container(horizontal=True, vertical_alignment="center"):
                _status(name, job, busy, progress(updates) if busy else (1, ""))
            draw(updates)

    follow()


def run(
    name: str,
    key: object,
    work: Callable[[], Iterator[Any]],
    draw: Callable[[list[Any]], None],
    progress: Callable[[list[Any]], tuple[float, str]],
    quick: bool,
) -> None:
    """Draw what `work`, a partial of a generator, yields: at once if it is quick, else as a job."""
    if quick:
        forget(name)
        draw(list(work()))
    else:
        watch(name, start(name, key, work), draw, progress)


def _status(name: str, job: jobs.Job, busy: bool, progress: tuple[float, str]) -> None:
    def again() -> None:
        forget(name)
        st.rerun()

    if busy:
        share, words = progress
        waiting = job.state == "queued" and job.position
        st.progress(min(share, 1.0), f"Waiting: number {waiting} in line" if waiting else words)
        st.button("Stop", key=f"stop-{name}", on_click=job.stop, size="small")
    elif job.state != "done":
        show(notice(job.error, kind="error") if job.error else notice("Stopped."))
        st.button("Start again", key=f"again-{name}", on_click=again, size="small")
