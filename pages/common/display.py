"""Putting things on the page: safe HTML, pictures that can be pressed, and errors."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec

import streamlit as st

from nbcore.errors import InputError
from nbcore.jobs.worker import whereabouts
from pages.common.markup import Content, div, join, notice, p
from pages.common.server import internals, selectors, tuning
from pages.common.views.terms import tappable

Arguments = ParamSpec("Arguments")

SCRIPTS, STYLES = (Path(__file__).parent / name for name in ("scripts", "styles"))
FAULT = "This page met a fault in the app. Your data and settings are unchanged."


class Finished(Exception):
    """Ends a part of a page early, with nothing wrong."""


def show(*content: Content) -> None:
    st.html(div(content, css="nb"))


def heading(title: str, idea: str) -> None:
    """A page's title, and its one idea in two sentences."""
    st.title(title, anchor=False)
    show(p(tappable(idea), css="idea"))


def picture(key: str, *content: Content, on_pick: Callable[[str], None] | None = None) -> None:
    """Show HTML that holds `markup.opens` buttons. Unless `on_pick` is given, `picked(key)` is the
    one that is open; pressing it again closes it."""

    def pressed() -> None:
        pick = st.session_state.get(f"picture-{key}", {}).get("pick")
        if pick is None:  # a second press, after the first left the page
            return
        if on_pick:
            on_pick(pick)
        else:
            st.session_state[f"picked-{key}"] = None if pick == picked(key) else pick

    mount = component("picture", html='<div class="nb"></div>', uses=("patch",))
    mount(key=f"picture-{key}", data={"html": join(content)}, on_pick_change=pressed)


def picked(key: str) -> str | None:
    """It may be left over from another corpus or sentence: check it before use."""
    return st.session_state.get(f"picked-{key}")


@cache
def component(
    name: str, html: str | None = None, uses: tuple[str, ...] = (), folder: Path = SCRIPTS
) -> Callable[..., Any]:
    parts = [*(SCRIPTS / f"{part}.js" for part in uses), folder / f"{name}.js"]
    script = "".join(map(selectors.read, parts))
    return st.components.v2.component(name, html=html, js=script, isolate_styles=False)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show an InputError's message. Log only where any other error arose: it may quote a user."""
    try:
        yield
    except Finished:
        pass
    except InputError as error:
        show(notice(str(error), kind="error"))
    except Exception as fault:
        logging.getLogger(__name__).error("A page failed with %s", whereabouts(fault))
        st.exception(RuntimeError(FAULT))


def reporting(act: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """For a callback: its InputError is shown at the top of the page, until the next act."""

    def guarded(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        session = st.session_state
        if session.pop("refusal", None) == session.get("problem"):  # news of a loss stays
            session.pop("problem", None)
        try:
            act(*arguments, **keywords)
        except InputError as error:
            session.problem = session.refusal = str(error)
            st.rerun()

    return guarded


def live(draw: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """A part of the page that redraws alone when one of its own widgets changes."""

    @st.fragment
    @wraps(draw)
    def guarded(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        began = time.thread_time()
        with plain_errors():
            draw(*arguments, **keywords)
        if internals.is_partial():
            tuning.rest_after(time.thread_time() - began)

    return guarded
