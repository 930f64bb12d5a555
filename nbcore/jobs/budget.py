"""One budget of memory for the server and its workers.

What is in use is measured, so nothing escapes the count. Work is promised its estimated size before
it starts. To keep a promise, things that can be made again are dropped, the least recently used
first; if that is not enough, the work waits for other work to end.
"""

import gc
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol
from weakref import WeakKeyDictionary, WeakSet

import psutil

from nbcore.errors import InputError
from nbcore.jobs import memory
from nbcore.jobs.memory import GB

USABLE_SHARE = 0.9  # the rest is for what is too small to ask
LAST_SHARE = 0.95  # past this, a worker is ended before it can reach the limit
AT_REST = 400_000_000  # the server and one worker, with their libraries
SMALL = 50_000_000  # work that may pass those who wait
IN_USE_SECONDS, PATIENCE_SECONDS, POLL_SECONDS = 5.0, 4.0, 0.1

FULL = (
    "The server's memory is full of its users' texts, so there is no room for this. "
    "Use fewer texts or shorter n-grams, or try again when others have left."
)


class Droppable(Protocol):
    def drop(self) -> None: ...


@dataclass(eq=False)
class Promise:
    """Room that is set aside for as long as someone holds this."""

    size: int


class Budget:
    def __init__(self, limit: int) -> None:
        self.limit, self.usable = limit, int(limit * USABLE_SHARE)
        self._lock = threading.RLock()  # guards the four collections
        self._processes = WeakSet[psutil.Process]()
        self._last_used = WeakKeyDictionary[Droppable, float]()
        self._promises = WeakSet[Promise]()
        self._line: list[Promise] = []
        self._server, self._collected = psutil.Process(), 0.0

    def count(self, worker: psutil.Process) -> None:
        with self._lock:
            self._processes.add(worker)

    def may_drop(self, thing: Droppable) -> None:
        """Say so again each time that it is used."""
        with self._lock:
            self._last_used[thing] = time.monotonic()

    def must_keep(self, thing: Droppable) -> None:
        with self._lock:
            self._last_used.pop(thing, None)

    def used(self) -> int:
        with self._lock:
            processes = [self._server, *self._processes]
        return sum(map(memory.resident, processes))

    def could_fit(self, size: int) -> bool:
        return size <= self.usable - AT_REST

    def require(self, size: int) -> None:
        if not self.could_fit(size):
            raise InputError(
                f"This needs about {size / GB:.1f} GB of memory, too much for a server with "
                f"{self.limit / GB:.1f} GB. Use shorter n-grams, whole words or fewer texts."
            )

    def promise(self, size: int, while_waiting: Callable[[], None] = lambda: None) -> Promise:
        """Wait in line for room. `while_waiting` is called often, and may raise to give up."""
        self.require(size)
        promise, hopeful = Promise(size), time.monotonic()
        self._line.append(promise)
        try:
            while True:
                is_next = size <= SMALL or promise is self._line[0]
                if is_next and self._grant(promise):
                    return promise
                if not is_next or self._is_large_work_running():
                    hopeful = time.monotonic()
                elif time.monotonic() > hopeful + PATIENCE_SECONDS:
                    raise InputError(FULL)
                while_waiting()
                time.sleep(POLL_SECONDS)
        finally:
            self._line.remove(promise)

    def tidy(self) -> None:
        """Catch up with whatever has grown without asking."""
        self._make_room(0, unused_for=0)

    def drop_all(self) -> None:
        while self._drop_oldest(unused_for=0):
            pass

    def is_broken_by(self, worker: psutil.Process) -> bool:
        """Whether the limit is near with nothing left to drop, and this worker is largest."""
        self.tidy()
        if self.used() <= self.limit * LAST_SHARE:
            return False
        with self._lock:
            return worker is max(self._processes, key=memory.resident)

    def _is_large_work_running(self) -> bool:
        with self._lock:
            return any(promise.size > SMALL for promise in self._promises)

    def _grant(self, promise: Promise) -> bool:
        # Waiting for large work to end is better than dropping what a user is looking at.
        unused_for = IN_USE_SECONDS if self._is_large_work_running() else 0
        with self._lock:
            self._promises.add(promise)
            promised = sum(each.size for each in self._promises)
        if not (fits := self._make_room(promised, unused_for)):
            with self._lock:
                self._promises.remove(promise)
        return fits

    def _make_room(self, size: int, unused_for: float) -> bool:
        while self.used() + size > self.usable:
            can_go_on = self._drop_oldest(unused_for)
            if can_go_on or self._collect_garbage():
                memory.give_back()
            if not can_go_on:
                return self.used() + size <= self.usable
        return True

    def _drop_oldest(self, unused_for: float) -> bool:
        with self._lock:
            oldest = min(self._last_used, key=self._last_used.__getitem__, default=None)
            if oldest is None or self._last_used[oldest] > time.monotonic() - unused_for:
                return False
            del self._last_used[oldest]
            oldest.drop()
            return True

    def _collect_garbage(self) -> bool:
        """Seldom, since it stops the whole class for a moment."""
        if is_due := time.monotonic() > self._collected + PATIENCE_SECONDS / 2:
            gc.collect()
            self._collected = time.monotonic()
        return is_due


BUDGET = Budget(memory.allowed())
