"""The reader's guesses and questions about a file, as controls that correct it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from nbcore.reading import ENCODINGS, NO_HEADER, NO_LABEL, SEPARATORS
from nbcore.reading.table import MAX_TITLE_ROWS
from pages.common.display import show
from pages.common.files.account_view import candidate_card
from pages.common.files.box import Opened
from pages.common.inputs.binding import bind
from pages.common.markup import b, notice, quote

Correct = Callable[..., None]  # takes the arguments of `box.corrected`
# What was said about the classes does not hold for another column.
OTHER_LABELS: dict[str, Any] = {"classes": {}, "group_ratings": False}


def candidates(file: Opened, correct: Correct) -> None:
    question = file.reading.problem
    assert question
    show(notice(b(quote(file.upload.name, 60)), ": ", question.message))
    with st.container(horizontal=True, key="candidates-all"):
        for number, candidate in enumerate(question.candidates, start=1):
            with st.container(border=True, key=f"candidate-{number}"):
                show(candidate_card(candidate))
                st.button(
                    "Use this",
                    # A late second click must not answer the question that follows this one.
                    key=f"answer-{file.token}-{number}",
                    on_click=partial(correct, **candidate.settings),
                    width="stretch",
                )


def guesses(file: Opened, correct: Correct) -> None:
    with st.container(horizontal=True, key="guesses-all"):
        of_columns(file, correct)
        of_layout(file, correct)


def of_columns(file: Opened, correct: Correct) -> None:
    reading = file.reading
    if not reading.columns:
        return
    bind(
        st.multiselect,
        "text-columns",
        list(reading.text_columns),
        partial(_set_texts, reading.label_column, correct),
        label="Text columns",
        options=reading.columns,
        select_all=False,
        width=200,
    )
    names = {NO_LABEL: "(none)"} | {name: name for name in reading.columns}
    label = partial(_set_label, reading.text_columns, correct)
    _select("Label column", names, reading.label_column, label)


def of_layout(file: Opened, correct: Correct) -> None:
    table, header_row = file.reading.table, file.reading.header_row
    if table.names is None:
        lines = {NO_HEADER, header_row, *table.lines[:MAX_TITLE_ROWS]}
        rows = {line: table.place(line) if line else "(none)" for line in sorted(lines)}
        anew = partial(correct, text_columns=None, label_column=None, **OTHER_LABELS)
        _select("Header", rows, header_row, lambda line: anew(header_row=line))
    if table.sheet is not None:
        sheets = {name: name for name in table.sheets}
        _select("Sheet", sheets, table.sheet, lambda name: correct(sheet=name))
    if table.separator is not None:
        marks = {table.separator: table.separator} | SEPARATORS
        _select("Separator", marks, table.separator, lambda mark: correct(separator=mark))
    if table.encoding is not None:
        codes = {name: name for name in (table.encoding, *ENCODINGS)}
        _select("Encoding", codes, table.encoding, lambda name: correct(encoding=name))


def _select(label: str, names: Mapping[Any, str], now: Any, write: Callable) -> None:
    shown: dict[str, Any] = {"options": list(names), "format_func": names.__getitem__}
    bind(st.selectbox, f"guess-{label}", now, write, label=label, width=150, **shown)


def _set_texts(label: str, correct: Correct, columns: list[str]) -> None:
    """With no column chosen, or the label's taken, what is missing is guessed again."""
    if label in columns:
        correct(text_columns=columns, label_column=None, **OTHER_LABELS)
    elif label == NO_LABEL:
        correct(text_columns=columns)
    else:
        correct(text_columns=columns, label_column=label)


def _set_label(in_use: tuple[str, ...], correct: Correct, column: str) -> None:
    texts = [name for name in in_use if name != column]
    correct(label_column=column, text_columns=texts, **OTHER_LABELS)
