"""Table: every row with the user's label or the model's verdict, to search, check and correct."""

import math
import zlib
from collections.abc import Iterator
from functools import partial

import numpy as np
import streamlit as st

from nbcore.coding.labelling import UNLABELLED
from nbcore.coding.project import Project
from nbcore.coding.study import Study
from nbcore.corpus import Indices
from pages.common.display import live, picked, picture, reporting, show
from pages.common.inputs import projects, state
from pages.common.markup import div, small
from pages.common.numbers import plural
from pages.project import classes, studies
from pages.project.rows_view import LABEL, Rows
from pages.project.widgets import kept_choice

PAGE = 10
HIDDEN, MANY_LEFT = 3, 50
ALL, CHECK, LABELLED, SKIPPED = "All rows", "Check these", "Labelled", "Skipped"
KINDS = [ALL, CHECK, LABELLED, "Not labelled", SKIPPED]


def to_check(project: Project, study: Study) -> Iterator[int]:
    """The most disputed labels, less those that the user has looked at again."""
    labels = ((row, project.label(row)) for row in study.disputed.tolist())
    return (row for row, label in labels if label and label.name and not label.checked)


@live
def part() -> None:
    with st.container():  # always there, so that the search box keeps its place and its focus
        project, (study, _, problem) = state.project(), studies.latest()
        if note := small(problem) if problem else classes.lone_note():
            show(note)
        if not (study or problem):
            st.progress(0.5, "Training…")
    kind, name, query = _filters()
    hidden = _hidden(project)
    rows = _matching(project, study, kind, query)
    if name:
        rows = np.setdiff1d(rows, hidden, assume_unique=True)
        rows = rows[_of_class(project, study, name)[rows]]
    view = Rows(project, study, classes.palette(), projects.classes(), hidden, kind == CHECK)
    place, page = st.container(), 1
    if len(rows) > PAGE:  # another search makes another key, and so starts at the first page
        key = f"project-pages-{zlib.crc32(repr((kind, name, query)).encode())}"
        page = st.pagination(math.ceil(len(rows) / PAGE), max_visible_pages=5, key=key)
    shown = rows[(page - 1) * PAGE : page * PAGE].tolist()
    with place:
        lines = (view.line(row, picked("rows") == str(row)) for row in shown)
        about = small(plural(len(rows), "row"), ". ", _advice(kind, len(rows)))
        picture("rows", about, div(lines, css="rows"), on_pick=reporting(_pick))


def _filters() -> tuple[str, str, str]:
    choose = partial(kept_choice, label_visibility="collapsed")
    with st.container(horizontal=True, key="project-filters", gap="xsmall"):
        query = st.text_input(
            "Search the rows",
            placeholder="Search",
            live="200ms",
            icon=":material/search:",
            label_visibility="collapsed",
        )
        kind = choose("project_rows", KINDS, label="Rows to show")
        names = ["", *projects.classes()]
        return kind, choose("project_class", names, "All classes", label="Class to show"), query


def _hidden(project: Project) -> list[int]:
    """The random rows that are next or were skipped: a verdict would sway the user's label."""
    about_to = not project.work.borrows and project.unasked > MANY_LEFT
    coming = project.next_drawn(HIDDEN) if project.origins["random"] or about_to else []
    return coming + [row for row in project.skipped if project.in_sample[row]]


def _matching(project: Project, study: Study | None, kind: str, query: str) -> Indices:
    rows = np.arange(len(project.sheet))
    if kind == CHECK:
        rows = np.fromiter(to_check(project, study) if study else [], np.intp)
    elif kind == SKIPPED:
        rows = np.array(sorted(project.skipped), np.intp)
    elif kind != ALL:
        rows = rows[(project.ids != UNLABELLED) == (kind == LABELLED)]
    return project.sheet.holding(query, rows) if query.strip() else rows


def _of_class(project: Project, study: Study | None, name: str) -> np.ndarray:
    def place_in(names: tuple[str, ...]) -> int:
        return names.index(name) if name in names else len(names)

    by_model = study is not None and study.verdicts == place_in(study.labelling.classes)
    by_user = project.ids == place_in(project.work.classes)
    return np.where(project.ids == UNLABELLED, by_model, by_user)


def _advice(kind: str, rows: int) -> str | None:
    if kind == CHECK and rows:
        return (
            "The model disputes these, the first most. It is often wrong: change only your slips."
        )
    if kind == CHECK:
        return "No more labels need checking."
    return "Select one to see why, or to change its label." if rows else None


def _pick(pick: str) -> None:
    if not pick.startswith(LABEL):
        st.session_state["picked-rows"] = None if pick == picked("rows") else pick
        return
    row, _, name = pick.removeprefix(LABEL).partition(":")
    if name in projects.classes():
        state.set_work(state.project().corrected(int(row), name))
    st.rerun()  # the whole page, for Undo
