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
from nbcore.jobs.budget import BUDGET, Promise
from nbcore.jobs.fairness import User, in_turns, may_start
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


class _Claim:
    """What each Job holds and the pool does not: the work is wanted for as long as this lives."""


@dataclass(eq=False)
class _Task:
    """The pool's side of a job."""

    pool: "Pool"
    call: tuple[Work, tuple[object, ...]] | None
    claim: weakref.ref[_Claim]
    user: User
    needs: int  # bytes
    state: State = "queued"
    promise: Promise | None = None
    error: str | None = None
    updates: list[Any] = field(default_factory=list)
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def wanted(self) -> bool:
        return self.claim() is not None

    def require_wanted(self) -> None:
        if not self.wanted:
            raise InputError("It was stopped.")

    def end(self, error: str | None = None) -> None:
        self.call = self.promise = None
        self.error = error if self.wanted else None
        self.state = "stopped" if not self.wanted else "done" if error is None else "failed"
        self.ended.set()


class Job:
    """One user's handle on work. Read `state` before `updates`, so as not to miss the last one."""

    def __init__(self, task: _Task) -> None:
        self._task, self._claim = task, task.claim()
        self._stopped_at: int | None = None  # how many updates there were then

    @property
    def state(self) -> State:
        return self._task.state if self._stopped_at is None else "stopped"

    @property
    def busy(self) -> bool:
        return self.state in ("queued", "running")

    @property
    def updates(self) -> list[Any]:
        return self._task.updates[: self._stopped_at]

    @property
    def error(self) -> str | None:
        """Why the job failed, in words for a learner."""
        return self._task.error if self.state == "failed" else None

    @property
    def position(self) -> int:
        """1 for the next job to start, and so on; 0 once it lacks only memory, or has started."""
        with self._task.pool.changed:
            waiting = self._task.pool.queue()
            return waiting.index(self._task) + 1 if self._task in waiting else 0

    def stop(self) -> None:
        """Keep the updates so far, and end the work unless others share it. It returns at once."""
        with self._task.pool.changed:
            if self.busy:
                self._claim, self._stopped_at = None, len(self._task.updates)
            self._task.pool.queue()

    def wait(self, timeout: float | None = None) -> bool:
        """Whether the work ended, in any way, within `timeout` seconds."""
        return self._task.ended.wait(timeout)


class Shared:
    """One piece of work for everyone who asks, so that a class queues it once. Its result stays."""

    def __init__(self) -> None:
        self._task: _Task | None = None
        self._lock = threading.Lock()

    def join(self, submit: Callable[[], Job]) -> Job:
        """A handle of one's own. The work is submitted if it is neither done nor on its way."""
        with self._lock:
            job = Job(self._task) if self._task else None
            if job is None or not ((job._claim and job.busy) or job.state == "done"):
                job = submit()
                self._task = job._task
            return job

    @property
    def finished(self) -> list[Any]:
        """The updates, if the work was seen through."""
        task = self._task
        return list(task.updates) if task and task.state == "done" else []


class Pool:
    """A queue of tasks, and a thread to attend each worker. Both start when first needed."""

    def __init__(
        self, size: int = WORKERS, max_waiting: int = MAX_WAITING, idle: float = IDLE_SECONDS
    ) -> None:
        self.size, self.max_waiting, self.idle = size, max_waiting, idle
        self.changed = threading.Condition()  # guards the three fields below
        self._waiting: list[_Task] = []
        self._threads = 0
        self._running: list[User] = []

    def submit(self, function: Work, *arguments: object, user: User = None, needs: int = 0) -> Job:
        """Queue `function(*arguments)`. The arguments are copied later, so do not change them.

        It starts when there is a worker for it, and room for the bytes that it `needs`.
        """
        if not inspect.isgeneratorfunction(function):
            raise TypeError("A job must be a generator function.")
        BUDGET.require(needs)
        claim = _Claim()
        task = _Task(self, (function, arguments), weakref.ref(claim), user, needs)
        with self.changed:
            if len(self.queue()) >= self.max_waiting:
                raise InputError(BUSY)
            self._waiting.append(task)
            users = [*self._running, *(waiting.user for waiting in self._waiting)]
            spare = self.size > 0 and len(set(users)) > 1
            if self._threads < min(self.size + spare, len(users)):
                threading.Thread(target=self._attend, daemon=True).start()
                self._threads += 1
            self.changed.notify()
        return Job(task)

    def queue(self) -> list[_Task]:
        """The waiting tasks that are still wanted, in order. Hold `changed` to call it."""
        for task in [task for task in self._waiting if not task.wanted]:
            self._waiting.remove(task)
            task.end()
        users = [task.user for task in self._waiting]
        return [self._waiting[place] for place in in_turns(users, self._running)]

    def _attend(self) -> None:
        worker = None
        while task := self._next_task():
            try:
                if task.needs:
                    task.promise = BUDGET.promise(task.needs, task.require_wanted)
                task.state = "running"
                worker = worker.awake() if worker else Worker()
                error = _run(task, worker)
                BUDGET.may_drop(worker)
            except InputError as refusal:
                error = str(refusal)
            except Exception as fault:
                died = isinstance(fault, EOFError | OSError)
                error = DIED if died else _report(whereabouts(fault))
                if worker:
                    worker.close()
            self._finish(task, error)
            del task  # or an idle thread would hold on to its results
        if worker:
            worker.close()

    def _next_task(self) -> _Task | None:
        with self.changed:
            if task := self.changed.wait_for(self._ready_task, self.idle):
                self._waiting.remove(task)
                self._running.append(task.user)
            else:
                self._threads -= 1
            return task

    def _finish(self, task: _Task, error: str | None) -> None:
        with self.changed:
            self._running.remove(task.user)
            self._waiting.sort(key=lambda other: other.user == task.user)  # they have had a turn
            task.end(error)
            self.changed.notify_all()

    def _ready_task(self) -> _Task | None:
        ready = (task for task in self.queue() if may_start(task.user, self._running, self.size))
        return next(ready, None)


def _run(task: _Task, worker: Worker) -> str | None:
    """Collect the task's updates until it ends. Returns the message if it fails."""
    worker.send(task.call)
    last_wanted = time.monotonic()
    while task.wanted or time.monotonic() < last_wanted + GRACE_SECONDS:
        if task.wanted:
            last_wanted = time.monotonic()
        if BUDGET.is_broken_by(worker.watched):
            worker.close()
            return OUT_OF_MEMORY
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
