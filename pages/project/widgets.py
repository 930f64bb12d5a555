"""The widgets that several parts of My data share."""

from functools import partial
from typing import Any

import streamlit as st

from pages.common import tabs
from pages.common.inputs import state
from pages.common.inputs.binding import bind
from pages.common.server import internals

MIXED, RANDOM, SKIPPED = "mixed", "random", "skipped"  # the queues of texts to label


def way_to(part: str, label: str, kept: dict[str, str] | None = None, **looks: Any) -> None:
    """A button that turns to another part of the job, where `kept` says what to show."""

    def go() -> None:
        state.inputs().kept.update(kept or {})
        tabs.turn_to("project", part)
        internals.draw_whole_page()

    st.button(label, on_click=go, **looks)


def way_to_label(label: str, queue: str = RANDOM, **looks: Any) -> None:
    way_to("Label", label, {"project_queue": queue}, **looks)


def kept_choice(name: str, options: list[str], blank: str = "", **keywords: Any) -> str:
    """A select box for `kept[name]`. The option "" is called `blank`."""
    kept = state.inputs().kept
    chosen = kept[name] if kept.get(name) in options else options[0]
    keywords |= {"options": options, "format_func": lambda option: option or blank}
    bind(st.selectbox, name, chosen, partial(kept.__setitem__, name), **keywords)
    return chosen
