"""The room's part in every run of every page. Without a room it does nothing."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import streamlit as st

from nbcore.errors import InputError
from pages.common import asking, hosting
from pages.common.display import reporting
from pages.common.inputs import browser_storage, state
from pages.common.server import classroom, internals
from pages.room import assets, corpora
from pages.room.views.wall import news

RESUMING = ("room", "teach")  # where a new tab takes up the room that its browser holds


@contextmanager
def around_page() -> Iterator[None]:
    asking.withdraw()
    seen = None
    with suppress(InputError):  # the Room page says what is wrong
        corpora.recover_handout()
        if room := hosting.room():
            corpora.follow_class(room)
            seen = news(room)
    yield
    with suppress(InputError):
        asking.tell_room()
    if st.session_state.pop("ask", False):  # now, when the page has offered its latest
        reporting(asking.ask)()
    if hosting.secret() or (state.inputs().page in RESUMING and browser_storage.tab().recalled):
        data = {
            "secret": hosting.secret(),
            "address": classroom.address(),
            "pages": list(st.session_state.pages),
            "news": seen,
        }
        _component()(
            key="room-link",
            data=data,
            on_ask_change=_ask_soon,
            on_news_change=internals.draw_whole_page,
            on_resume_change=lambda: hosting.hold(st.session_state["room-link"].resume),
        )


def _ask_soon() -> None:
    st.session_state.ask = True
    internals.draw_whole_page()


@cache
def _component() -> Callable[..., Any]:
    """The sheet goes with the script, so that only a lecturer's browser loads it."""
    sheet = assets.read("wall.css") + assets.read("tally.css")
    script = f"const SHEET = {json.dumps(sheet)};\n{assets.script('wall.js')}"
    return st.components.v2.component("room", js=script, isolate_styles=False)
