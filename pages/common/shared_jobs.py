"""One job for everyone who asks the same question of a sample, so that a class queues it once.

Each user has a seat at the job. Stop gives up that seat only; the work ends when the last seat is
given up. A job on a user's own corpus is never shared: `Pipeline.cached` keeps it in their session.
"""

import threading
import weakref
from collections.abc import Callable
from typing import Any

import streamlit as st

from nbcore import jobs
from pages.common import background
from pages.common.pipeline import Pipeline


class Venue:
    """Keeps finished work. Running work it holds only weakly, so the seats alone keep it going."""

    def __init__(self) -> None:
        self.finished: jobs.Job | None = None
        self._current: Callable[[], jobs.Job | None] = lambda: None
        self._lock = threading.Lock()

    def seat(self, work: jobs.Work, *arguments: Any) -> "Seat":
        with self._lock:
            job = self._current()
            if job is None or job.state == "failed":
                job = jobs.submit(work, *arguments)
                self._current = weakref.ref(job)
            return Seat(self, job)


class Seat(jobs.Job):
    """One user's handle on work that others may be watching too."""

    def __init__(self, venue: Venue, job: jobs.Job) -> None:
        self._venue = venue
        self._job: jobs.Job | None = job
        self._seen: list[Any] = []

    @property
    def state(self) -> jobs.State:
        state = self._job.state if self._job else "stopped"
        if state == "done":
            self._venue.finished = self._job
        return state

    @property
    def updates(self) -> list[Any]:
        return self._job.updates if self._job else self._seen

    @property
    def error(self) -> str | None:
        return self._job.error if self._job else None

    @property
    def position(self) -> int:
        return self._job.position if self._job else 0

    def stop(self) -> None:
        if self.state in ("queued", "running"):
            self._seen, self._job = self.updates, None

    def wait(self, timeout: float | None = None) -> bool:
        return self._job.wait(timeout) if self._job else True


def start(pipeline: Pipeline, name: str, key: object, work: jobs.Work, *arguments: Any) -> jobs.Job:
    """As `background.start`, for work on a corpus. The key must not hold a user's text."""
    job = find(pipeline, name, key)
    if job is None:
        job = pipeline.cached(name, key, Venue).seat(work, *arguments)
        st.session_state.jobs[name] = ((pipeline.corpus.digest, key), job)
        job.wait(background.QUICK_SECONDS)
    return job


def find(pipeline: Pipeline, name: str, key: object) -> jobs.Job | None:
    return background.find(name, (pipeline.corpus.digest, key))


def finished(pipeline: Pipeline, name: str, key: object) -> list[Any]:
    """The updates of that work if it was ever seen through, by anyone; otherwise none."""
    job = pipeline.cached(name, key, Venue).finished
    return job.updates if job else []
