"""Widgets that show the user's inputs and write back to them. The inputs are the only truth.

A value is never pushed into a widget that the browser has: until the push arrived, the browser
would report the old value, which looks like the user's choice. When the app changes a value, it
draws a new widget instead, under a key with a new generation. What the old one reports is ignored.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from pages.common.display import reporting
from pages.common.server import internals


@dataclass(frozen=True)
class Generation:
    key: str
    first_value: Any


def bind(
    widget: Callable[..., Any],
    name: str,
    value: Any,
    write: Callable[[Any], None],
    /,
    redraw: bool = True,
    **keywords: Any,
) -> Any:
    """Draw any widget so that it shows `value`, and calls `write` with the user's new one.

    With `redraw`, a change inside a live part draws the whole page again.
    """
    generation = _generation(name, value)
    drawn_keys().add(generation.key)

    def changed() -> None:
        if st.session_state.generations[name] is not generation:
            return
        reporting(write)(st.session_state[generation.key])
        if redraw:
            internals.draw_whole_page()

    match widget.__name__:
        case "tabs":  # another default would make them other tabs, and cost the keyboard its place
            keywords["default"] = generation.first_value
        case "expander":
            keywords["expanded"] = generation.first_value
        case "selectbox" | "radio":
            options = list(keywords["options"])
            keywords["index"] = options.index(value) if value in options else None
        case "multiselect" | "pills" | "segmented_control":
            keywords["default"] = value
        case _:
            keywords["value"] = value
    return widget(key=generation.key, on_change=changed, **keywords)


def drawn_keys() -> set[str]:
    """The keys of the bound widgets on the page. The shell empties it before each page."""
    return st.session_state.setdefault("drawn_keys", set())


def _generation(name: str, value: Any) -> Generation:
    generations = st.session_state.setdefault("generations", {})
    now = generations.get(name)
    if not (now and now.key in st.session_state and _same(st.session_state[now.key], value)):
        # Random, since a count would start again in the session that follows a lost one.
        generations[name] = Generation(f"{name}-{secrets.token_hex(4)}", value)
    return generations[name]


def _same(shown: Any, value: Any) -> bool:
    if isinstance(shown, list):  # several options, in the order in which they were chosen
        return set(shown) == set(value)
    return shown == value
