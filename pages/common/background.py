"""Long work as a page sees it: started once, watched while it runs, and stopped on a click.

`run` does it all. A page that starts work on a press, or looks in on it, uses its parts.

Work on a pipeline's corpus can be `shared`: all who ask the same of a sample then get one job, and
its result. Its key must not hold a user's text. Work on a user's own corpus stays in their session.
"""

import weakref
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from nbcore import InputError, jobs
from pages.common.display import plain_errors, show
from pages.common.markup import notice
from pages.common.pipeline import Pipeline, current
from pages.common.server import shelves, tuning, workers

Updates = list[Any]
Draw = Callable[[Updates], None]
Progress = Callable[[Updates], tuple[float, str]]  # the share done, and our own words

POLL_SECONDS, POLL_IN_A_CROWD = 0.5, 1.5
WORKER_BYTES = 250_000_000  # with scikit-learn loaded
QUICK_SECONDS = 0.25  # work that ends this soon is shown finished, with no progress bar


def run(
    name: str,
    key: object,
    work: jobs.Work,
    draw: Draw | None,
    progress: Progress,
    quick: bool = False,
) -> Updates | None:
    """All that `work`, a partial of a generator, yields; None until then, while `draw` shows the
    updates so far. Quick work is done here and now, without the pool."""
    if not quick:
        return watch(name, start(name, key, work), draw, progress)
    forget(name)
    updates = list(work())
    if draw:
        draw(updates)
    return updates


def start(
    name: str,
    key: object,
    work: jobs.Work,
    *arguments: Any,
    patience: float = QUICK_SECONDS,
    urgent: bool = False,
    shared: Pipeline | None = None,
    needs: int | None = None,
) -> jobs.Job:
    """The job of that name for the inputs that `key` stands for, started now if there is none.

    Unless told otherwise, it `needs` a worker and half as much again as the model in hand.
    """
    job = find(name, key, shared)
    if job is None:
        pool = jobs.submit_urgent if urgent else jobs.submit
        needs = WORKER_BYTES + current().footprint * 3 // 2 if needs is None else needs
        submit = partial(pool, work, *arguments, user=workers.user(), needs=needs)
        job = shared.cached(name, key, jobs.Shared).join(submit) if shared else submit()
        _mine()[name] = (_inputs(key, shared), job)
        job.wait(patience)
    return job


def find(name: str, key: object, shared: Pipeline | None = None) -> jobs.Job | None:
    """This user's job of that name. One that was for other inputs is dropped, which stops it."""
    inputs, job = _mine().get(name, (None, None))
    if inputs == _inputs(key, shared):
        return job
    forget(name)
    return None


def finished(name: str, key: object, shared: Pipeline) -> Updates:
    """The updates of shared work if anyone ever saw it through; otherwise none."""
    return shared.cached(name, key, jobs.Shared).finished


def forget(name: str) -> None:
    _mine().pop(name, None)


def watch(
    name: str, job: jobs.Job, draw: Draw | None, progress: Progress, retry: bool = True
) -> Updates | None:
    """As `run`, for a job in hand. When it ends the whole page runs again, and gets the updates.

    A job that failed or was stopped offers to start again, or without `retry` is an InputError.
    """
    busy = job.busy
    done = not busy and job.state == "done"
    if not (busy or done or retry):
        raise InputError(job.error or "You stopped it.")
    pause = POLL_IN_A_CROWD if tuning.is_crowded() else POLL_SECONDS
    still_kept = weakref.ref(job)  # or its result could not be dropped while the page is open

    @st.fragment(run_every=pause if busy else None)
    def follow() -> None:
        job = still_kept()
        if job is None or (busy and not job.busy):
            st.rerun()  # the whole page, which also ends the polling
        _mine()  # they are still here, so the result should not be dropped before they see it
        with plain_errors():
            updates = job.updates
            with st.container(horizontal=True, vertical_alignment="center"):
                _status(name, job, busy, progress(updates) if busy else (1, ""))
            if draw:
                draw(updates)

    if draw or not done:
        follow()
    return job.updates if done else None


def _mine() -> dict[str, tuple[object, jobs.Job]]:
    shelf = shelves.mine()
    jobs.BUDGET.may_drop(shelf)
    return shelf.jobs


def _inputs(key: object, shared: Pipeline | None) -> object:
    return (shared.corpus.digest, key) if shared else key


def _status(name: str, job: jobs.Job, busy: bool, progress: tuple[float, str]) -> None:
    def again() -> None:
        forget(name)
        st.rerun()

    if busy:
        share, words = progress
        if job.state == "queued":
            place = job.position
            words = f"Waiting: number {place} in line" if place else workers.WAITING_FOR_MEMORY
        st.progress(min(share, 1.0), words)
        st.button("Stop", key=f"stop-{name}", on_click=job.stop, size="small")
    elif job.state != "done":
        show(notice(job.error, kind="error") if job.error else notice("Stopped."))
        st.button("Start again", key=f"again-{name}", on_click=again, size="small")
