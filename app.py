"""Naive Bayes Lab. Start it with `nblab`, or `streamlit run app.py`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import copy
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from pages.common.server.compression import compressing
from pages.common.server.receiving import within_budget
from pages.common.shell import first_page, presses
from pages.common.shell.frame import show_page, warm_up
from pages.room.live.routes import routes, serving
from pages.room.shell import around_page

FOLDER = Path(__file__).resolve().parent / "pages"

MARK = (FOLDER / "common" / "styles" / "mark.svg").read_text(encoding="utf-8")

# Each page's address and title: the entrances, and the pages behind Explore.
ENTRANCES = {"learn": "Learn", "project": "My data", "teach": "Teach", "room": "Room"}
EXPLORE = {
    "start": "Start",
    "data": "Data",
    "tokens": "Tokens",
    "features": "Bag of words",
    "training": "Training",
    "predict": "Predict",
    "evaluate": "Evaluate",
    "naive": "Why naive",
    "vader": "VADER",
    "compare": "Compare",
    "neural": "Neural",
    "practice": "Practice",
}


@cache
def page_at(address: str) -> st.Page:
    return st.Page(
        FOLDER / address / "page.py",
        title=(ENTRANCES | EXPLORE)[address],
        url_path=address,
        default=address == "start",
        visibility="hidden" if address == "room" else "visible",  # Teach leads there
    )


def pages_of(titles: dict[str, str]) -> list[st.Page]:
    return [copy(page_at(address)) for address in titles]  # a run marks the one that it shows


def main() -> None:
    st.set_page_config("Naive Bayes Lab", MARK, layout="wide", initial_sidebar_state=220)
    st.logo(MARK, size="large")
    entrances, explore = pages_of(ENTRANCES), pages_of(EXPLORE)
    page = st.navigation({"": entrances, "Explore": explore}, position="top", expanded=True)
    presses.keep_in_order()
    with around_page():
        show_page(page, explore, entrances)


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    async with warm_up(app), serving():
        yield


middleware = [Middleware(compressing), Middleware(within_budget)]
app = st.App(main, lifespan=lifespan, routes=routes() + first_page.routes(), middleware=middleware)
