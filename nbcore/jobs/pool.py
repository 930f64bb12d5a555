"""The queue of work, and the threads that hand it to workers."""

import inspect
import logging
import os
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from queue import Empty
from typing import Any, Literal

from nbcore.errors import OUT_OF_MEMORY, InputError
from nbcore.jobs.worker import Worker, whereabouts

State = Literal["queued", "running", "done", "stopped", "failed"]
Work = Callable[..., Iterator[Any]]

WORKERS = min(4, max(2, (os.cpu_count() or 1) - 1))
MAX_WAITING = 200
IDLE_SECONDS = 600.0
# A stopped job has this long to reach its next yield, which keeps its worker warm, or is killed.
GRACE_SECONDS = 1.0
POLL_SECONDS = 0.1

BUSY = "The server has too much work waiting. Try again in a minute."
DIED = (
    "The process running this job died, perhaps for lack of memory. "
    "Try again, with fewer texts or simpler settings."
)
BUG = "This job met a fault in the app. Try other settings; the server's log says where it was."


@dataclass(eq=False)
class _Task:
    """The pool's side of a job. The pool never holds the Job, so it can be garbage collected."""

    call: tuple[Work, tuple[object, ...]] | None
    state: State = "queued"
    wanted: bool = True
    error: str | None = None
    updates: list[Any] = field(default_factory=list)
    ended: threading.Event = field(default_factory=threading.Event)

    def end(self, error: str | None = None) -> None:
        self.call = None
        self.error = error if self.wanted else None
        self.state = "stopped" if not self.wanted else "done" if error is None else "failed"
        self.ended.set()


class Job:
    """A handle on submitted work. Read `state` before `updates`, so as not to miss the last one."""

    def __init__(self, pool: "Pool", task: _Task) -> None:
        self._pool, self._task = pool, task
        # Only a flag: the collector can run on any thread, even one that holds the pool's lock.
        weakref.finalize(self, setattr, task, "wanted", False)

    @property
    def state(self) -> State:
        return self._task.state if self._task.wanted else "stopped"

    @property
    def updates(self) -> list[Any]:
        return list(self._task.updates)

    @property
    def error(self) -> str | None:
        """Why the job failed, in words for a learner."""
        return self._task.error

    @property
    def position(self) -> int:
        """1 for the next job to start, and so on; 0 once it has left the queue."""
        with self._pool.changed:
            waiting = self._pool.queue()
            return waiting.index(self._task) + 1 if self._task in waiting else 0

    def stop(self) -> None:
        """End the work, keeping the updates so far. It returns at once."""
        with self._pool.changed:
            if not self._task.ended.is_set():
                self._task.wanted = False
            self._pool.queue()

    def wait(self, timeout: float | None = None) -> bool:
        """Whether the work ended, in any way, within `timeout` seconds."""
        return self._task.ended.wait(timeout)


class Pool:
    """A queue of tasks, and a thread to attend each worker. Both start when first needed."""

    def __init__(
        self, size: int = WORKERS, max_waiting: int = MAX_WAITING, idle: float = IDLE_SECONDS
    ) -> None:
        self.size, self.max_waiting, self.idle = size, max_waiting, idle
        self.changed = threading.Condition()  # guards the three fields below
        self._waiting: list[_Task] = []
        self._threads = 0
        self._running = 0

    def submit(self, function: Work, *arguments: object) -> Job:
        """Queue `function(*arguments)`. The arguments are copied later, so do not change them."""
        if not inspect.isgeneratorfunction(function):
            raise TypeError("A job must be a generator function.")
        task = _Task((function, arguments))
        with self.changed:
            if len(self.queue()) >= self.max_waiting:
                raise InputError(BUSY)
            self._waiting.append(task)
            if self._threads < min(self.size, self._running + len(self._waiting)):
                threading.Thread(target=self._attend, daemon=True).start()
                self._threads += 1
            self.changed.notify()
        return Job(self, task)

    def queue(self) -> list[_Task]:
        """The waiting tasks, after ending those that nobody wants. Hold `changed` to call it."""
        for task in [task for task in self._waiting if not task.wanted]:
            self._waiting.remove(task)
            task.end()
        return self._waiting

    def _attend(self) -> None:
        worker = None
        while task := self._next_task():
            try:
                if worker and not worker.alive:
                    worker.close()
                    worker = None
                worker = worker or Worker()
                error = _run(task, worker)
            except Exception as fault:
                died = isinstance(fault, EOFError | OSError)
                error = DIED if died else _report(whereabouts(fault))
                if worker:
                    worker.close()
            with self.changed:
                self._running -= 1
                task.end(error)
            del task  # or an idle thread would hold on to its results
        if worker:
            worker.close()

    def _next_task(self) -> _Task | None:
        with self.changed:
            if not self.changed.wait_for(self.queue, self.idle):
                self._threads -= 1
                return None
            self._running += 1
            task = self._waiting.pop(0)
            task.state = "running"
            return task


def _run(task: _Task, worker: Worker) -> str | None:
    """Collect the task's updates until it ends. Returns the message if it fails."""
    worker.send(task.call)
    last_wanted = time.monotonic()
    while task.wanted or time.monotonic() < last_wanted + GRACE_SECONDS:
        if task.wanted:
            last_wanted = time.monotonic()
        try:
            kind, value = worker.receive(POLL_SECONDS)
        except Empty:
            continue
        if kind == "update":
            if task.wanted:
                task.updates.append(value)
            worker.send(task.wanted)
        elif kind == "done":
            return None
        else:
            if value == OUT_OF_MEMORY:
                worker.close()  # gives the memory back
            return _report(value) if kind == "bug" else value
    worker.close()
    return None


def _report(place: str) -> str:
    logging.getLogger(__name__).error("A job failed with %s", place)
    return BUG
