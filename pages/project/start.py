"""The way into a project, one question at a time: file, columns, the file's labels, classes."""

from functools import partial

import streamlit as st

from nbcore.coding.sheet import Sheet
from nbcore.coding.work import Work
from pages.common import tabs
from pages.common.display import reporting, show
from pages.common.files import columns, sheets
from pages.common.files.account_view import account, preview
from pages.common.files.box import upload_box
from pages.common.inputs import projects, state
from pages.common.inputs.binding import bind
from pages.common.inputs.browser_storage import draft_box
from pages.common.markup import (
    Content,
    b,
    card,
    div,
    notice,
    p,
    quote,
    small,
    some_tokens,
    span,
    tag,
)
from pages.common.numbers import plural
from pages.project import classes
from pages.project.take_away import save_button

EXAMPLES = 6
STEPS = {
    "Label": "Sort some texts into classes of your own, one key press each.",
    "Answer": "A model sorts the rest. Each class's share comes with its margin of error.",
    "Take away": "Your sheet with every row labelled, and a report with its methods.",
}


def welcome() -> None:
    if work := state.inputs().work:
        safe = f" Your labels ({len(work.labels):,}) are safe."
        again = " is too large for this browser to keep.", safe, " Drop the file again to carry on."
        show(notice(b(quote(work.name, 60)), again, kind="warning"))
    with st.container(key="project-drop"):
        upload_box(
            "Drop a sheet of texts (Excel, CSV, JSON, text), or a saved project", sheets.read
        )
    if work:
        return
    with st.expander("Or paste your texts"):
        draft_box("Paste texts, one to a line", "pasted", height=140)
        st.button("Use these texts", on_click=reporting(sheets.read_pasted))
    steps = (card(p(b(f"{n}. {name}")), small(STEPS[name])) for n, name in enumerate(STEPS, 1))
    show(
        div(steps, css="project-steps"),
        small("The server never saves your file, and no other user sees it."),
    )


def confirmation() -> None:
    file, mine = sheets.waiting(), state.inputs()
    assert file
    reading, problem = file.reading, file.reading.problem
    if problem and problem.kind == "question":
        columns.candidates(file, sheets.correct)
    else:
        if problem:
            show(notice(problem.message, kind="warning"))
        show(p(b(quote(file.upload.name, 60))), account(reading), preview(reading))
        with st.container(horizontal=True):
            columns.of_columns(file, sheets.correct)
    if file.sheet and file.sheet.label_column and not file.sheet.given_classes:
        show(small("The column ", b(quote(reading.label_column, 60)), " holds no labels yet."))
    if file.sheet and mine.work and mine.work.labels:
        show(notice(_fate_of(mine.work, file.sheet), kind="warning"))
    with st.container(horizontal=True, vertical_alignment="center"):
        if file.sheet:
            start = f"Start with these {plural(len(file.sheet), 'text')}"
            st.button(start, on_click=reporting(sheets.accept), type="primary")
        elif problem and any("label_column" in each.settings for each in problem.candidates):
            st.button("None: there are no labels yet", on_click=sheets.without_labels)
        elif problem and problem.kind == "no texts":
            for candidate in problem.candidates:
                st.button(
                    "Use that column anyway", on_click=sheets.correct, kwargs={**candidate.settings}
                )
        with st.popover("It looks wrong"):
            if problem and problem.kind == "question":
                columns.of_columns(file, sheets.correct)
            columns.of_layout(file, sheets.correct)
        st.button("Cancel", on_click=sheets.put_away, type="tertiary")


def _fate_of(work: Work, sheet: Sheet) -> Content:
    if work.texts_digest == sheet.texts_digest:
        return "These are the same texts, so your labels stay on them."
    fate = ". Starting with them puts that project away; only Undo brings it back."
    return "These are not the texts of ", b(quote(work.name, 60)), fate


def toolbar() -> None:
    project, teacher = state.project(), projects.teacher()
    about = span(quote(project.sheet.name, 40), f" · {plural(len(project.sheet), 'text')}")
    with st.container(key="project-name"):
        show(small(about, [" · learning from ", quote(teacher.title, 40)] if teacher else None))
    with st.container(horizontal=True, width="content", gap="xsmall"):
        if projects.classes():
            with st.popover("Classes"):
                classes.editor()
        with st.popover("File"):
            _file_settings()
        save_button("Save", "top")


def _file_settings() -> None:
    project = state.project()
    upload_box("Open another sheet or project", sheets.read)
    if project.file_may_be_sample:
        bind(
            st.checkbox,
            "file-is-random",
            bool(project.work.file_is_random),
            lambda on: projects.change(file_is_random=on),
            label="The file's labels are a random part of it",
        )
    if project.work.borrows:
        stop = partial(projects.change, borrows=False)
        st.button("Stop learning from the corpus in hand", on_click=stop)
    elif projects.classes() and projects.lender():
        st.button("Classify with the corpus in hand", on_click=_classify, key="borrow")


def ask_about_file() -> None:
    project = state.project()
    given = sum(map(bool, project.sheet.given))
    count = f"{given:,} of the {len(project.sheet):,} texts came with a label. "
    with st.container(key="project-question", border=True):
        show(
            p(count, b("Were those picked at random?"), css="name"),
            small(
                "The first rows, the clearest ones or those found by a search are not random. "
                "They still teach the model, but only random rows can measure it."
            ),
        )
        with st.container(horizontal=True):
            say = partial(st.button, on_click=projects.change)
            say("No, or I am not sure", kwargs={"file_is_random": False}, type="primary")
            say("Yes, at random", kwargs={"file_is_random": True})


def first_classes() -> None:
    project, lender = state.project(), projects.lender()
    ask, examples = st.columns(2, gap="medium")
    with ask:
        with st.container(key="project-question", border=True):
            show(
                p(b("Which classes should the texts be sorted into?"), css="name"),
                small("Each text gets one. You can add, rename and merge them later."),
            )
            classes.adder("price, staff, other", "Start labelling", primary=True)
        if lender:
            sort = "Or skip the labelling, and sort them into ", some_tokens(lender.corpus.classes)
            show(small(sort, " by the examples in ", b(quote(lender.title, 60)), "."))
            st.button("Classify with the corpus in hand", on_click=_classify)
    with examples:
        # From the end of the shuffle, which the sample reaches last.
        rows = project.next_drawn(len(project.sheet))[-EXAMPLES:]
        texts = (tag("li", quote(project.sheet.texts[row], 160)) for row in rows)
        show(p("Some of your texts", css="label"), tag("ul", texts))


def _classify() -> None:
    projects.change(borrows=True)
    tabs.turn_to("project", "Table")
