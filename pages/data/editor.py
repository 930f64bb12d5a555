"""The corpus as a table to type in, beside what each edit moved."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.sources.editing import Row, pasted_rows, rows_of
from pages.common import controls
from pages.common.changes import what_changed
from pages.common.display import live, picked, picture, show
from pages.common.downloads import corpus_downloads
from pages.common.inputs import browser_storage, edits, saving, state
from pages.common.inputs.binding import bind
from pages.common.markup import Html, b, join, notice, p, small
from pages.common.numbers import plural
from pages.common.pipeline import Pipeline, previous
from pages.common.views.arithmetic import opened
from pages.common.views.prediction import said, word_bars
from pages.data.corpus_view import taught_nothing

COLUMNS = ("text", "label")


@dataclass
class Grid:
    """The rows that the table began with. Giving it new ones would take the cursor away."""

    rows: list[Row]
    shows: tuple[Corpus, list[Row]]  # the corpus and unfinished rows that its edits have led to
    key: str = field(default_factory=lambda: f"grid-{secrets.token_hex(4)}")


def editor(pipeline: Pipeline) -> None:
    main, aside = st.columns([3, 2], gap="large")
    with main:
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Reset", on_click=edits.reset, disabled=not edits.original(), size="small")
            nothing = (Corpus([], []), "my corpus")
            st.button("Start from nothing", on_click=edits.start, args=nothing, size="small")
            if editable := saving.fits(pipeline.corpus):
                _paste_box()
        if not editable:
            show(notice(edits.TOO_LARGE))
            return
        _table(pipeline)
        with st.container(horizontal=True, gap="xsmall"):
            corpus_downloads(pipeline.corpus)
    with aside:
        old, changes = None, join()
        with suppress(InputError):  # there is no model yet: the part below says why
            old = previous()
            changes = join(taught_nothing(old, pipeline), what_changed(old, pipeline))
        _your_text(pipeline, old, changes)


def _append(rows: list[Row]) -> None:
    edits.edit([*rows_of(state.inputs().source.corpus), *rows, *edits.unfinished()])


def _paste_box() -> None:
    kept = state.inputs().kept

    def add() -> None:
        try:
            _append(pasted_rows(kept.get("pasted_rows", ""), state.inputs().source.corpus.classes))
            kept["pasted_rows"] = ""
        except InputError as error:
            st.session_state.problem = f"Nothing was added. {error}"

    with st.popover("Paste a list", size="small"):
        label = "A text and its label on each line, with a comma or a tab between them"
        browser_storage.draft_box(label, "pasted_rows", placeholder="great fun, positive")
        st.button("Add these rows", on_click=add, type="primary")


def _table(pipeline: Pipeline) -> None:
    import pandas as pd

    waiting, grid = edits.unfinished(), st.session_state.get("grid")
    if not grid or grid.key not in st.session_state or grid.shows != (pipeline.corpus, waiting):
        rows = rows_of(pipeline.corpus) + waiting or [("", "")]
        grid = st.session_state.grid = Grid(rows, (pipeline.corpus, waiting))
    st.data_editor(
        pd.DataFrame(grid.rows, columns=COLUMNS, dtype=object),
        key=grid.key,
        on_change=_edited,
        args=(grid,),
        num_rows="dynamic",
        hide_index=True,
        height=352,  # the tiny sample, and the row to add to it
        placeholder="",
        column_config={  # these widths fit a phone, and grow to fill a wider page
            "text": st.column_config.TextColumn("Text", width=230),
            "label": st.column_config.TextColumn("Label", width=80),
        },
        alt="The corpus, a text and its label to a row",
    )
    hint = "Type in any cell, add a row at the foot, or paste two columns from a spreadsheet."
    unused = f"Not used yet, for lack of a text or a label: {plural(len(waiting), 'row')}. "
    show(small(unused if waiting else None, hint))


def _edited(grid: Grid) -> None:
    in_hand = state.inputs().source.corpus, edits.unfinished()
    if grid is not st.session_state.grid or grid.shows != in_hand:
        return  # a browser goes on reporting a table until it hears that the table has gone
    try:
        edits.edit(with_changes(grid.rows, st.session_state[grid.key]))
        grid.shows = (state.inputs().source.corpus, edits.unfinished())
    except InputError as error:
        st.session_state.problem, st.session_state.grid = str(error), None


def with_changes(rows: list[Row], changes: Any) -> list[Row]:
    """The rows, after the changes that Streamlit's table reports."""

    def changed(row: Row, cells: dict[str, Any]) -> Row:
        return tuple(cells.get(name, cell) or "" for name, cell in zip(COLUMNS, row, strict=True))

    edited, deleted = changes["edited_rows"], set(changes["deleted_rows"])
    kept = [
        changed(row, edited[place]) if place in edited else row
        for place, row in enumerate(rows)
        if place not in deleted
    ]
    return kept + [changed(("", ""), cells) for cells in changes["added_rows"]]


@live
def _your_text(pipeline: Pipeline, old: Pipeline | None, changes: Html) -> None:
    def add(label: str | None) -> None:
        text = state.inputs().text
        if not text.strip():
            raise InputError("Type a text first, then choose its class.")
        _append([(text, label or "")])

    text, palette = controls.live_box(), pipeline.palette
    bind(
        st.selectbox,
        "add-as",
        None,
        add,
        label="Add your text to the corpus as",
        options=palette.order,
        placeholder="Add it to a class, or name a new one",
        accept_new_options=True,
        label_visibility="collapsed",
    )
    if len(pipeline.corpus.classes) < 2:
        show(notice("Training starts as soon as there are texts in two classes."))
        return
    why, before, pick = pipeline.explain(text), old.explain(text) if old else None, picked("edit")
    picture(
        "edit",
        p([said(before, palette), " → "] if before else None, b(said(why, palette))),
        changes,
        word_bars(why, palette, chosen=pick, before=before),
        small("Dashed: before your last change.") if before else None,
        opened(why, palette, pick),
    )
