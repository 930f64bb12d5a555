"""The room's part in every run of every page. Without a room it does nothing."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

import streamlit as st

from nbcore.errors import InputError
from pages.common import asking, hosting
from pages.common.display import component, reporting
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
        uses = ("patch", str(assets.FOLDER / "link"))
        component("wall", _sheet(), uses, assets.FOLDER)(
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
def _sheet() -> str:
    """It comes with the script, so that only a lecturer's browser loads it."""
    return f"<template><style>{assets.read('wall.css', 'tally.css')}</style></template>"
