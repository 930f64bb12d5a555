"""Where derived results are kept. The budget may empty a shelf whenever its user is least recent.

Each user has a shelf, and one more holds the results for samples, which are everyone's.
"""

import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import streamlit as st

from nbcore.jobs import BUDGET, Job

Result = TypeVar("Result")


class Slot:
    """The place of one result. If a class asks for it at once, it is built once."""

    def __init__(self) -> None:
        self.is_filled, self._lock = False, threading.Lock()

    def value(self, build: Callable[[], Any]) -> Any:
        with self._lock:
            if not self.is_filled:
                self._value, self.is_filled = build(), True
        return self._value


class Shelf:
    def __init__(self) -> None:
        self.jobs: dict[str, tuple[object, Job]] = {}  # see background.py
        self._stages: dict[str, dict[str, Slot]] = {}  # the latest last

    def slot(self, stage: str, key: str, keep: int, in_common: bool = False) -> Slot:
        """A slot `in_common` is the very one that other users have under this key."""
        BUDGET.may_drop(self)
        with _lock:
            slots = self._stages.setdefault(stage, {})
            slot = slots.pop(key, None) or Slot()
            slots[key] = slot = _in_common.setdefault((stage, key), slot) if in_common else slot
            if len(slots) > keep:
                del slots[next(iter(slots))]
        return slot

    def drop(self) -> None:
        self._stages = {}
        for name, (_, job) in list(self.jobs.items()):
            if job.state == "done":
                self.jobs.pop(name, None)


_lock = threading.Lock()
_in_common = WeakValueDictionary[tuple[str, str], Slot]()
_lent: ContextVar[Shelf | None] = ContextVar("lent", default=None)
FOR_SAMPLES = Shelf()


def mine() -> Shelf:
    shelf = _lent.get() or st.session_state.get("shelf")
    if shelf is None:
        shelf = st.session_state.shelf = Shelf()
    return shelf


def for_later(build: Callable[[], Result]) -> Callable[[], Result]:
    """`build`, as this user's work although it will be called from outside their session."""
    shelf = mine()

    def build_for_user() -> Result:
        _lent.set(shelf)  # Streamlit calls it in a context of its own
        return build()

    return build_for_user
