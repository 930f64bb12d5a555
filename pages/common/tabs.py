"""A page's tabs, and the folds inside them. Only what is open is worked out.

    name, tab = tabs.bar({"How good?": ["Accuracy", "Cross-validation"], "Where wrong?": []})
    with tab:
        if name == "How good?" and (fold := tabs.fold("Cross-validation")):
            with fold: ...

Where the user is on a page is one title, which a reload keeps and a link or a lesson can name:
that of a tab, or any that `bar` lists under one. Titles that stored links name must stay listed.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.common.inputs import state
from pages.common.inputs.binding import bind

OPEN_FOLD = '[class*="st-key-fold-"] details[open], .st-key-turned-to'
# For stored links: the page and title of what is now on another page.
MOVED: dict[tuple[str, str], tuple[str, str]] = {
    ("data", "No labels"): ("project", ""),
    ("data", "Classify"): ("project", "Table"),
    ("data", "Label"): ("project", "Label"),
    ("neural", "Your text in each model"): ("compare", "Your text"),
    ("neural", "Scores"): ("compare", ""),
    ("neural", "Learning curve"): ("evaluate", "Learning curve"),
}


def bar(titles: Mapping[str, Sequence[str]]) -> tuple[str, DeltaGenerator]:
    """Draws the tabs. Returns the open one's title, and its container."""
    page, names = state.inputs().page, list(titles)
    name = next((tab for tab in names if place() in (tab, *titles[tab])), names[0])
    containers = bind(st.tabs, f"tabs-{page}-{len(names)}", name, _keeper(page), tabs=names)
    st.session_state.open_tab = name
    return name, containers[names.index(name)]


def fold(title: str) -> DeltaGenerator | None:
    """Draws a heading that opens, and so closes any other. Returns its container if it is open."""
    page, is_open = state.inputs().page, place() == title
    tab = st.session_state.get("open_tab")

    def toggled(opened: bool) -> None:
        if opened or place(page) == title:
            keep(page, title if opened else tab)

    container = bind(st.expander, f"fold-{page}-{title}", is_open, toggled, label=title)
    return container if is_open else None


def choice(label: str, titles: list[str]) -> str:
    """Draws a switch between parts of which one is always shown. Returns that one's title."""
    page = state.inputs().page
    title = next((title for title in titles if title == place()), titles[0])
    keywords: dict[str, Any] = {"required": True, "label_visibility": "collapsed"}
    bind(
        st.segmented_control,
        f"choice-{page}",
        title,
        _keeper(page),
        label=label,
        options=titles,
        **keywords,
    )
    return title


def place(page: str | None = None) -> str | None:
    mine = state.inputs()
    return mine.kept.get(f"{page or mine.page}_tab")


def turn_to(page: str, title: str | None) -> None:
    """When that page is next drawn, open this tab or fold and scroll to it."""
    keep(page, title)
    if title:
        st.session_state.turned = (page, secrets.token_hex(4))


def keep(page: str, title: str | None) -> None:
    state.inputs().kept[f"{page}_tab"] = title


def _keeper(page: str) -> Callable[[str | None], None]:
    return partial(keep, page)
