"""What stands around every page: the strip, Undo, the sidebar, Back and Next."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import streamlit as st

from nbcore.recipe import Recipe
from pages.common.controls import locked, projector_switch
from pages.common.display import STYLES, component, plain_errors, show
from pages.common.inputs import binding, browser_storage, history, links, loading, state
from pages.common.lessons import stage, step_form
from pages.common.markup import b, div, inside, notice, p, quote, small, tag
from pages.common.numbers import plural
from pages.common.pipeline import current
from pages.common.server import classroom, internals, selectors, tuning
from pages.common.shell.share import share_button
from pages.common.views.terms import tappable
from pages.common.wording import differences

MOST_CHIPS = 8
PIPELINE = ("data", "tokens", "features", "training", "predict", "evaluate")
PROJECTOR = f"<style>{selectors.read(STYLES / 'modes' / 'projector.css')}</style>"
# What a page does without: the strip, the sidebar, Undo, or the corpus in hand.
WITHOUT = {
    "start": {"strip"},
    "data": {"corpus"},
    "learn": {"strip", "sidebar", "undo", "corpus"},
    "project": {"strip", "sidebar", "corpus"},
    "teach": {"strip", "corpus"},
    "room": {"strip"},
}


@asynccontextmanager
async def warm_up(_app: Any) -> AsyncIterator[None]:
    tuning.tune()
    internals.adjust()
    classroom.announce()
    chores = asyncio.gather(
        internals.sweep_sessions(), tuning.collect_when_grown(), tuning.preload()
    )
    yield
    chores.cancel()
    with suppress(asyncio.CancelledError):
        await chores


def show_page(page: st.Page, explore: list[st.Page], others: list[st.Page]) -> None:
    mine = state.inputs()
    st.session_state.pages = {each.url_path or "start": each for each in explore + others}
    mine.page = page.url_path or "start"
    tab_memory = st.container(key="tab-memory")  # in one place, though it is written last
    if browser_storage.tab().turned_away:
        st.error(browser_storage.NO_ROOM)
        return
    links.open_link()
    recalled = browser_storage.tab().recalled
    # A plain link says what to show, so it need not wait for the tab; but it names no practice.
    if recalled or (mine.from_link and mine.page != "practice"):
        _draw(page, explore)
        with tab_memory:
            browser_storage.remember()
    else:
        with tab_memory:
            browser_storage.remember()
        internals.hold_old_page()
    if recalled:
        links.clear_address()


def _has(part: str) -> bool:
    return part not in WITHOUT.get(state.inputs().page, ())


def _draw(page: st.Page, explore: list[st.Page]) -> None:
    mine = state.inputs()
    history.note_changes()
    binding.drawn_keys().clear()
    st.session_state.pop("open_tab", None)
    if mine.kept.get("projector"):
        st.html(PROJECTOR)
    if _has("strip"):
        _strip()
    corner = st.container(key="undo", horizontal=True, vertical_alignment="center", gap="xsmall")
    with st.container(key="messages"):  # always there, so that the page below keeps its place
        with plain_errors():
            loading.follow()
            links.welcome_awaited()
        _messages()
    history.note_changes()
    if _has("undo"):
        with corner:
            _undo_and_redo()
    stage.above_the_page()
    with st.container(key="page"), plain_errors():
        if not (mine.lost and _has("corpus")):
            page.run()
    if page in explore[1:]:
        _back_and_next(explore[1:], page)
    stage.below_the_page()
    if _has("sidebar"):
        with st.sidebar:
            _sidebar()
            _room()
    if mine.kept.get("projector") or "projector" in st.session_state:  # until it has ended, too
        component("projector")(
            key="projector", data={"projector": bool(mine.kept.get("projector"))}
        )


def _strip() -> None:
    """Plain links: each of Streamlit's own would be rendered again at every keystroke."""
    pages, here = st.session_state.pages, state.inputs().page
    stages = (
        inside(name, pages[name].title, aria_current="page" if name == here else None)
        for name in PIPELINE
    )
    show(tag("nav", stages, css="strip", aria_label="The pipeline"))


def _undo_and_redo() -> None:
    mine = state.inputs()
    if mine.redoable:
        st.button("Redo", on_click=history.redo, icon=":material/redo:", size="small")
    if mine.undoable or mine.redoable:  # it keeps its place, or a second tap would be a Redo
        parts = history.named(mine.undoable[-1]) if mine.undoable else []
        st.button(
            f"Undo: {parts[0]}" if len(parts) == 1 else "Undo",
            key="undo-button",
            on_click=history.undo,
            disabled=not parts,
            icon=":material/undo:",
            size="small",
        )


def _messages() -> None:
    mine = state.inputs()
    if problem := st.session_state.get("problem"):
        show(notice(problem, kind="error"))
        st.button("Dismiss", on_click=st.session_state.pop, args=("problem", None), size="small")
    if mine.lost and _has("sidebar"):  # a page without one has texts of its own
        home = "project" if mine.chosen.kind == "project" and not mine.sheet else "data"
        title = st.session_state.pages[home].title
        message = f" was too large for this browser to keep. Choose it again on the {title} page."
        show(notice(links.what_is_awaited() or [b(quote(mine.lost)), message], kind="warning"))
        with st.container(horizontal=True):
            if mine.page != home:
                st.button(f"Go to the {title} page", on_click=state.go_to, args=(home,))
            st.button("Use a sample instead", on_click=_use_a_sample)


def _use_a_sample() -> None:
    loading.expect(None)
    source = state.inputs().source
    state.use(source if source.kind == "sample" else state.sample("reviews"))


def _sidebar() -> None:
    pipeline, mine = current(), state.inputs()
    corpus, chips = pipeline.corpus, map(pipeline.palette.chip, pipeline.palette.order[:MOST_CHIPS])
    changed = [
        tag("li", label, ": ", b(quote(new, 60)))
        for label, _, new in differences(Recipe(), pipeline.recipe)
    ]
    about = [
        p(tappable("Corpus"), css="label"),
        p(b(quote(pipeline.source.title, 60)), css="name"),
        small(plural(len(corpus), "text"), ", ", plural(len(corpus.classes), "class")),
        div(chips, css="chips"),
        small("Model-written and model-labelled.") if pipeline.source.model_written else None,
    ]
    settings = tag("ul", changed) if changed else small("All at their defaults.")
    show(None if mine.lost else about, p("Settings", css="label apart"), settings)
    if changed and not locked():
        st.button(
            "Reset", on_click=state.set_recipe, args=(Recipe(),), icon=":material/restart_alt:"
        )


def _room() -> None:
    kept = state.inputs().kept
    share_button()
    step_form.add_button()
    projector_switch("sidebar")
    if locked():
        st.button("Show the controls", on_click=kept.update, kwargs={"locked": False}, size="small")


def _back_and_next(pages: list[st.Page], page: st.Page) -> None:
    here = pages.index(page)
    ways = (
        inside(pages[to].url_path, f"{way}: {pages[to].title}", css=way.lower())
        for way, to in (("Back", here - 1), ("Next", here + 1))
        if 0 <= to < len(pages)
    )
    show(tag("nav", ways, css="foot", aria_label="Back and next"))
