"""What a page waits for: a worker for slow work, and room in memory for large work."""

from collections.abc import Callable
from contextlib import ExitStack
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

import streamlit as st

from nbcore import jobs
from nbcore.jobs.budget import Promise
from pages.common.server import internals, shelves

Result = TypeVar("Result")

WAITING_FOR_MEMORY = "Waiting for your turn: the server's memory is busy…"

_promise: ContextVar[Promise | None] = ContextVar("promise", default=None)  # each run has its own


def user() -> int:
    """Whose work this is. Users take turns in the queues."""
    return id(shelves.mine())


def call(function: Callable[..., Result], *arguments: Any, slow: bool = True) -> Result:
    """`function(*arguments)`, in a worker if it is `slow`. The function must be a module's own."""
    return jobs.call(function, *arguments, user=user()) if slow else function(*arguments)


def wait_for_room(size: int) -> None:
    """Set this much memory aside until the page is drawn."""
    held = _promise.get()
    if size <= (held.size if held else 0):
        return
    del held
    _promise.set(None)  # two users who each held some and wanted more would wait for ever
    with ExitStack() as notice:
        say_so = cache(lambda: notice.enter_context(st.spinner(WAITING_FOR_MEMORY)))

        def waiting() -> None:
            say_so()
            internals.give_way()

        _promise.set(jobs.BUDGET.promise(size, waiting))
