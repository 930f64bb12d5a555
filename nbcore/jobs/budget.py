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
AT_REST = 400_000_000  # the server and one worker, with their libraries
SMALL = 50_000_000  # work that may pass those who wait
IN_USE_SECONDS, PATIENCE_SECONDS, POLL_SECONDS = 5.0, 3.0, 0.1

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
        promise, start = Promise(size), time.monotonic()
        self._line.append(promise)
        try:
            while not self._grant(promise, time.monotonic() - start):
                while_waiting()
                time.sleep(POLL_SECONDS)
        finally:
            self._line.remove(promise)
        return promise

    def tidy(self) -> None:
        """Catch up with whatever has grown without asking."""
        self._make_room(0, unused_for=0)

    def drop_all(self) -> None:
        while self._drop_oldest(unused_for=0):
            pass

    def is_broken_by(self, worker: psutil.Process) -> bool:
        """Whether we are past the limit with nothing left to drop, and this worker is largest."""
        self.tidy()
        if self.used() <= self.limit:
            return False
        with self._lock:
            return worker is max(self._processes, key=memory.resident)

    def _grant(self, promise: Promise, waited: float) -> bool:
        if promise.size > SMALL and promise is not self._line[0]:
            return False
        with self._lock:
            others = [other.size for other in self._promises]
            self._promises.add(promise)
        # Large work will end and leave room, which is better than dropping what a user is on.
        will_end = max(others, default=0) > SMALL
        if self._make_room(promise.size + sum(others), IN_USE_SECONDS * will_end):
            return True
        with self._lock:
            self._promises.remove(promise)
        if waited > PATIENCE_SECONDS and not will_end:
            raise InputError(FULL)
        return False

    def _make_room(self, size: int, unused_for: float) -> bool:
        while self.used() + size > self.usable:
            if not (self._drop_oldest(unused_for) or self._collect_garbage()):
                return False
            memory.give_back()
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
        if is_due := time.monotonic() > self._collected + PATIENCE_SECONDS:
            self._collected = time.monotonic()
            gc.collect()
        return is_due


BUDGET = Budget(memory.allowed())
