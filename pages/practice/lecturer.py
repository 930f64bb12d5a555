"""The lecturer's side of practice: worksheets to print, and hand-ins to mark."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from nbcore.exercises import EXERCISES, KINDS
from nbcore.exercises.catalogue import Kind
from nbcore.exercises.homework import homework_url
from nbcore.exercises.marking import (
    SLIP_COLUMNS,
    Marked,
    mark_columns,
    mark_files,
    marks_table,
    slips_table,
)
from nbcore.exercises.progress import MAX_SEED
from nbcore.sources.loading import Upload
from pages.common import background
from pages.common.display import show
from pages.common.downloads import download, table_downloads
from pages.common.files.box import upload_box
from pages.common.markup import b, notice, p, quote, small, table, tag
from pages.common.numbers import plural
from pages.common.server import workers
from pages.common.shell import share
from pages.practice.progress import keep, kept_widget, recalled
from pages.practice.worksheets import MOST_VARIANTS, booklet, variants

SHOWN_COLUMNS = mark_columns().index("Note") + 1
SPARE_COLUMNS = range(2, mark_columns().index("Commonest slip"))  # a phone keeps to the mark
SHOWN_SLIPS = 8


def _chosen(name: str, among: Mapping[str, Kind], **keywords: Any) -> list[str]:
    """Some exercises, in the order of the lesson."""
    keywords |= {"options": among, "format_func": lambda kind: among[kind].title}
    chosen = kept_widget(st.multiselect, name, [], **keywords)
    return [kind for kind in among if kind in chosen]


def homework() -> None:
    st.header("Set homework", anchor=False)
    show(small("One link for all. Each student gets other numbers, and hands in a file."))
    if kinds := _chosen("set", KINDS, label="Exercises for homework"):
        share.link_box("copy-homework", homework_url(share.address("copy-homework"), kinds))


def worksheets() -> None:
    st.header("Print worksheets", anchor=False)
    show(small("One file: a sheet for each seed, then the keys, with what each slip gives."))
    with st.container(horizontal=True):
        number = partial(kept_widget, st.number_input, width=150)
        count = number("variants", 4, label="Variants", min_value=1, max_value=MOST_VARIANTS)
        last = MAX_SEED - MOST_VARIANTS
        first = number("first_seed", 1, label="First seed", min_value=0, max_value=last)
    chosen = _chosen("printed", EXERCISES, label="Exercises", placeholder="All")
    order = range(first, first + count), chosen or list(EXERCISES)
    if st.button("Make the worksheets"):
        background.start("worksheets", order, variants, *order)

    def offer(made: list[Any]) -> None:
        if len(made) == count:
            label, name = f"Download {plural(count, 'worksheet')}", "worksheets.html"
            download(label, partial(workers.call, booklet, made), name)

    if job := background.find("worksheets", order):
        background.watch("worksheets", job, offer, lambda made: (len(made) / count, "Drawing"))


def marking() -> None:
    st.header("Mark hand-ins", anchor=False)
    show(small("Every answer is checked again, on the question that the student's seed gives."))
    upload_box("Hand-in files, or a zip of them", _add_files)
    if not (files := st.session_state.get("hand_ins")):
        if lost := recalled("files_marked"):  # students' work is not stored, even in the tab
            gone = f"A reload or a long pause has cleared the marks of {plural(lost, 'file')}. "
            show(notice(gone, "Drop the files again.", kind="warning"))
        return
    keep("files_marked", len(files))
    counted = _chosen("counted", KINDS, label="Exercises that count", placeholder="All")

    def draw(done: list[tuple[Marked, int]]) -> None:
        if done and len(done) == done[0][1]:
            _results([one for one, _ in done], counted or list(KINDS))

    def progress(done: list[tuple[Marked, int]]) -> tuple[float, str]:
        return len(done) / done[0][1] if done else 0, f"Marked {len(done)}"

    background.run("marking", len(files), partial(mark_files, files), draw, progress)
    st.button("Put these files away", on_click=_put_away, size="small")


def _add_files(upload: Upload) -> None:
    session = st.session_state
    session.hand_ins = list(dict.fromkeys([*session.get("hand_ins", []), *upload.files]))


def _put_away() -> None:
    st.session_state.hand_ins = []
    keep("files_marked", 0)
    background.forget("marking")


def _results(files: list[Marked], kinds: list[str]) -> None:
    columns, marks, slips = mark_columns(kinds), marks_table(files, kinds), slips_table(files)
    if left := [one for one in files if not one.progress]:
        lines = (tag("li", b(quote(one.file)), ": ", one.note) for one in left)
        title = p(plural(len(left), "file"), " not counted:")
        show(notice(title, tag("ul", lines), kind="warning"))
    counted = [row[:SHOWN_COLUMNS] for row in marks if row[1] is not None]
    if not counted:
        return
    show(
        p(plural(len(counted), "hand-in"), " marked", css="label"),
        table(columns[:SHOWN_COLUMNS], counted, "Marks", "prose marks", SPARE_COLUMNS),
        small("The download adds the seed, the file and each exercise's mark."),
    )
    with st.container(horizontal=True):
        table_downloads("marks", lambda: (columns, marks), ())
    if slips:
        show(
            p("The commonest slips", css="label"),
            table(SLIP_COLUMNS, slips[:SHOWN_SLIPS], "Slips", "prose marks"),
            small(f"The download has all {len(slips)}.") if slips[SHOWN_SLIPS:] else None,
        )
        with st.container(horizontal=True):
            table_downloads("slips", lambda: (SLIP_COLUMNS, slips), ())
