"""Slow work that a page must wait for. Done in this process, it would hold up the whole class."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from nbcore import jobs
from pages.common.server import internals

Result = TypeVar("Result")

_served: ContextVar[str | None] = ContextVar("served", default=None)


def user() -> str | None:
    """Whose work this is. Users take turns in the queues."""
    return _served.get() or internals.session_id()


def call(function: Callable[..., Result], *arguments: Any, slow: bool = True) -> Result:
    """`function(*arguments)`, in a worker if it is `slow`. The function must be a module's own."""
    return jobs.call(function, *arguments, user=user()) if slow else function(*arguments)


def for_later(build: Callable[[], Result]) -> Callable[[], Result]:
    """`build`, as this user's work although it will be called from outside their session."""
    asker = user()

    def build_for_asker() -> Result:
        _served.set(asker)  # Streamlit calls it in a context of its own
        return build()

    return build_for_asker
