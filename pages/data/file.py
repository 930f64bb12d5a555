"""How a file was read: every guess is shown, and can be corrected."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from nbcore.corpus import MAX_CLASSES, MAX_ROWS
from nbcore.reading import ENCODINGS, MAX_BYTES, NO_HEADER, NO_LABEL, SEPARATORS
from nbcore.reading.table import MAX_TITLE_ROWS
from pages.common.display import show
from pages.common.downloads import table_downloads
from pages.common.inputs import state
from pages.common.inputs.binding import bind
from pages.common.markup import b, notice, p, quote, small, tag
from pages.common.numbers import plural
from pages.data import uploads
from pages.data.account_view import account, candidate_card, preview
from pages.data.uploads import Opened

Correct = Callable[..., None]

LEAVE_OUT = "(leave out)"
LABELS_AT_ONCE = 10
KINDS = (
    "A table with a column of texts and a column of labels: Excel, .ods, CSV, TSV, JSON or "
    "JSON Lines. Other columns and title rows do no harm.",
    "An export of Label Studio, doccano, Prodigy, spaCy, Qualtrics, Google or Microsoft Forms, "
    "Orange, R or Weka.",
    "A file of texts with a file of their labels.",
    "One text file for each class, with a text on each line; or fastText's __label__ lines.",
    "A zip or a folder, with one sub-folder for each class.",
)


def file_report() -> None:
    file = uploads.opened("trouble") or uploads.opened("corpus")
    if file is None:
        _no_file()
        return
    reading = file.reading
    if reading.problem and reading.problem.kind == "question":
        _question(file)
        return
    if reading.problem:
        _trouble(file)
    elif not file.is_in_use:
        show(notice(b(quote(file.upload.name, 60)), " is not the corpus in hand."))
        st.button("Use this file", on_click=uploads.correct, args=(False,), size="small")
    main, aside = st.columns([3, 2], gap="large")
    with main:
        show(account(reading), preview(reading))
        if remarks := reading.account.left_out:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption("Every row that was left out:", width="content")
                rows = partial(map, lambda r: (r.place, r.reason, r.content), remarks)
                table_downloads("left-out", lambda: (["where", "why", "start"], rows()), ())
    with aside:
        guesses(file, unlabelled=False)
        _classes(file)


def _no_file() -> None:
    source = state.inputs().source
    if source.kind == "upload":
        again = "Your browser kept the texts of ", b(quote(source.name, 60)), ", but not the file."
        show(notice(again, " Drop it again to see or correct how it was read."))
    limits = f"Up to {MAX_BYTES >> 20} MB, {MAX_ROWS:,} rows and {MAX_CLASSES} classes."
    show(
        p("Drop any of these in the box above. You will see here how each row was read."),
        tag("ul", (tag("li", kind) for kind in KINDS)),
        small(limits, " A file stays in memory, and no other user sees it."),
    )


def _question(file: Opened) -> None:
    """Nothing else of the reading is shown: it would favour one of the answers."""
    _candidates(file, unlabelled=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.popover("None of these"):
            guesses(file, unlabelled=False)
        st.button("Put it away", on_click=uploads.put, args=("trouble", None))


def _candidates(file: Opened, unlabelled: bool) -> None:
    question = file.reading.problem
    assert question
    show(notice(b(quote(file.upload.name, 60)), ": ", question.message))
    with st.container(horizontal=True, key=f"candidates-{unlabelled}"):
        for number, candidate in enumerate(question.candidates, start=1):
            with st.container(border=True, key=f"candidate-{unlabelled}-{number}"):
                show(candidate_card(candidate))
                st.button(
                    "Use this",
                    # A late second click must not answer the question that follows this one.
                    key=f"answer-{file.token}-{number}",
                    on_click=partial(uploads.correct, unlabelled, **candidate.settings),
                    width="stretch",
                )


def _trouble(file: Opened) -> None:
    def carry_to(tab: str) -> None:
        uploads.treat_as_unlabelled()
        state.inputs().kept["data_tab"] = tab

    problem = file.reading.problem
    assert problem
    name = b(quote(file.upload.name, 60))
    show(notice(name, ": ", problem.message, " Your corpus has not changed.", kind="warning"))
    with st.container(horizontal=True):
        for candidate in problem.candidates:
            overrule = partial(uploads.correct, False, **candidate.settings)
            st.button("Use that column anyway", on_click=overrule, size="small")
        if problem.kind != "no texts":
            texts = plural(len(file.reading.texts), "text")
            st.button(f"Classify its {texts}", on_click=carry_to, args=("Classify",), size="small")
            st.button("Label them one by one", on_click=carry_to, args=("Label",), size="small")
        st.button("Put it away", on_click=uploads.put, args=("trouble", None), size="small")


def guesses(file: Opened, unlabelled: bool) -> None:
    reading, table = file.reading, file.reading.table
    correct = partial(uploads.correct, unlabelled)

    def select(label: str, names: Mapping[Any, str], now: Any, write: Callable) -> None:
        shown: dict[str, Any] = {"options": list(names), "format_func": names.__getitem__}
        bind(st.selectbox, f"{label}-{unlabelled}", now, write, label=label, width=150, **shown)

    if table.question and unlabelled:
        _candidates(file, unlabelled)
    with st.container(horizontal=True, key=f"guesses-{unlabelled}"):
        if reading.columns:
            bind(
                st.multiselect,
                f"text-columns-{unlabelled}",
                list(reading.text_columns),
                partial(_set_texts, reading.label_column, correct),
                label="Text columns",
                options=reading.columns,
                select_all=False,
                width=200,
            )
        if reading.columns and not unlabelled:
            columns = {NO_LABEL: "(none)"} | {name: name for name in reading.columns}
            label = partial(_set_label, reading.text_columns, correct)
            select("Label column", columns, reading.label_column, label)
        if table.names is None:
            lines = {NO_HEADER, reading.header_row, *table.lines[:MAX_TITLE_ROWS]}
            rows = {line: f"{table.unit} {line}" if line else "(none)" for line in sorted(lines)}
            anew = {"text_columns": None, "label_column": NO_LABEL if unlabelled else None}
            header = partial(correct, classes={}, group_ratings=False, **anew)
            select("Header", rows, reading.header_row, lambda line: header(header_row=line))
        if table.sheet is not None:
            sheets = {name: name for name in table.sheets}
            select("Sheet", sheets, table.sheet, lambda name: correct(sheet=name))
        if table.separator is not None:
            marks = {table.separator: table.separator} | SEPARATORS
            select("Separator", marks, table.separator, lambda mark: correct(separator=mark))
        if table.encoding is not None:
            codes = {name: name for name in (table.encoding, *ENCODINGS)}
            select("Encoding", codes, table.encoding, lambda name: correct(encoding=name))


def _set_texts(label: str, correct: Correct, columns: list[str]) -> None:
    """With no column chosen, or the label's taken, what is missing is guessed again."""
    if label in columns:
        correct(text_columns=columns, label_column=None, classes={}, group_ratings=False)
    elif label == NO_LABEL:
        correct(text_columns=columns)
    else:
        correct(text_columns=columns, label_column=label)


def _set_label(in_use: tuple[str, ...], correct: Correct, column: str) -> None:
    texts = [name for name in in_use if name != column]
    correct(label_column=column, text_columns=texts, classes={}, group_ratings=False)


def _classes(file: Opened) -> None:
    reading, choices = file.reading, file.upload.choices
    correct = partial(uploads.correct, False)

    def switch(label: str, name: str, hint: str) -> None:
        def write(on: bool) -> None:
            correct(classes={}, **{name: on})

        bind(st.toggle, name, getattr(choices, name), write, label=label, help=hint)

    if reading.suggested_groups:
        hint = "Low ratings become negative and high ones positive. The middle is left out."
        switch("Group the ratings into two classes", "group_ratings", hint)
    if reading.account.merged or not choices.merge_spellings:
        switch("Merge labels that differ in case or spaces", "merge_spellings", "Pos joins pos.")
    found = reading.found_labels
    if not 0 < len(found) <= MAX_CLASSES * 5:
        return
    groups = reading.suggested_groups if choices.group_ratings else {}
    becomes = {label: label for label in found} | groups | dict(choices.classes)
    options = [LEAVE_OUT, *sorted({*found, *filter(None, becomes.values())})]

    def rename(label: str, name: str | None) -> None:
        new = None if name == LEAVE_OUT else (name or "").strip() or label
        correct(classes={**choices.classes, label: new})

    show(p("Classes", css="label"), small("Type a new name, or choose another class to merge."))
    shown = list(found)
    if len(found) > LABELS_AT_ONCE:
        shown = [st.selectbox("Label to change", shown)]
    for place, label in enumerate(shown):
        old, new = st.columns(2, vertical_alignment="center")
        with old:
            show(b(quote(label, 40)), f" ({found[label]:,}) becomes")
        with new:
            bind(
                st.selectbox,
                f"class-{place}",
                becomes[label] or LEAVE_OUT,
                partial(rename, label),
                label=f"Class of label {place + 1}",
                options=options,
                accept_new_options=True,
                label_visibility="collapsed",
            )
