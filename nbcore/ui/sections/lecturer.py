"""The lecturer's side of practice: worksheets to print, and hand-ins to mark."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from nbcore.exercises import EXERCISES, KINDS
from nbcore.exercises.marking import (
    MARK_COLUMNS,
    SLIP_COLUMNS,
    Marked,
    Row,
    mark_files,
    marks_table,
    slips_table,
)
from nbcore.exercises.progress import MAX_SEED
from nbcore.export.tables import to_csv, to_xlsx
from nbcore.ui import background
from nbcore.ui.display import show
from nbcore.ui.markup import b, notice, p, quote, small, table, tag
from nbcore.ui.numbers import plural
from nbcore.ui.views.worksheets import MOST_VARIANTS, booklet, variants

SHOWN_COLUMNS = MARK_COLUMNS.index("Note") + 1
SHOWN_SLIPS = 8


def worksheets() -> None:
    st.header("Print worksheets", anchor=False)
    show(small("One file: a sheet for each seed, then the keys, with what each slip gives."))
    with st.container(horizontal=True):
        count = st.number_input("Variants", 1, MOST_VARIANTS, 4, width=150)
        first = st.number_input("First seed", 0, MAX_SEED - MOST_VARIANTS, 1, width=150)
    chosen = st.multiselect(
        "Exercises", EXERCISES, format_func=lambda kind: EXERCISES[kind].title, placeholder="All"
    )
    order = range(first, first + count), [k for k in EXERCISES if k in chosen or not chosen]
    if st.button("Make the worksheets"):
        background.start("worksheets", order, variants, *order)

    def offer(made: list[Any]) -> None:
        if len(made) == count:
            label, name = f"Download {plural(count, 'worksheet')}", "worksheets.html"
            _download(label, lambda: booklet(made), name)

    if job := background.find("worksheets", order):
        background.watch("worksheets", job, offer, lambda made: (len(made) / count, "Drawing"))


def marking() -> None:
    st.header("Mark hand-ins", anchor=False)
    show(small("Every answer is checked again, on the question that the student's seed gives."))
    uploads = st.file_uploader("Hand-in files, or a zip of them", accept_multiple_files=True)
    if not uploads:
        background.forget("marking")
        return
    key = [upload.file_id for upload in uploads]
    files = [(upload.name, upload.getvalue()) for upload in uploads]

    def draw(done: list[tuple[Marked, int]]) -> None:
        if done and len(done) == done[0][1]:
            _results([one for one, _ in done])

    def share(done: list[tuple[Marked, int]]) -> tuple[float, str]:
        return len(done) / done[0][1] if done else 0, f"Marked {len(done)}"

    background.watch("marking", background.start("marking", key, mark_files, files), draw, share)


def _results(files: list[Marked]) -> None:
    marks, slips = marks_table(files), slips_table(files)
    if left := [one for one in files if not one.progress]:
        lines = (tag("li", b(quote(one.file)), ": ", one.note) for one in left)
        title = p(plural(len(left), "file"), " not counted:")
        show(notice(title, tag("ul", lines), kind="warning"))
    counted = [row[:SHOWN_COLUMNS] for row in marks if row[1] is not None]
    if not counted:
        return
    show(
        p(plural(len(counted), "hand-in"), " marked", css="label"),
        table(MARK_COLUMNS[:SHOWN_COLUMNS], counted, "Marks", "prose marks"),
        small(f"The download adds the seed, the file and each of the {len(KINDS)} marks."),
    )
    _downloads("marks", MARK_COLUMNS, marks)
    if slips:
        show(
            p("The commonest slips", css="label"),
            table(SLIP_COLUMNS, slips[:SHOWN_SLIPS], "Slips", "prose marks"),
            small(f"The download has all {len(slips)}.") if slips[SHOWN_SLIPS:] else None,
        )
        _downloads("slips", SLIP_COLUMNS, slips)


def _downloads(name: str, header: Sequence[str], rows: list[Row]) -> None:
    with st.container(horizontal=True):
        _download(f"{name.title()} as CSV", lambda: to_csv(header, rows), f"{name}.csv")
        _download(f"{name.title()} for Excel", lambda: to_xlsx(header, rows), f"{name}.xlsx")


def _download(label: str, make: Callable[[], bytes], name: str) -> None:
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:")
