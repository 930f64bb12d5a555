"""Take away: the report, the labelled sheet and the project file."""

from functools import partial
from itertools import chain
from pathlib import PurePath

import streamlit as st

from nbcore.coding import project_file
from nbcore.coding.coded_sheet import coded_sheet
from nbcore.coding.project import Project
from nbcore.coding.study import Study
from pages.common.display import show
from pages.common.downloads import download, table_downloads
from pages.common.inputs import projects, state
from pages.common.inputs.state import Inputs
from pages.common.markup import b, p, small
from pages.common.server import workers
from pages.project import answer, studies
from pages.project.report import report
from pages.project.widgets import way_to_label

JOB = "coded sheet"
QUICK_TO_SAVE = 2_000_000  # characters


def save_button(label: str, place: str) -> None:
    mine = state.inputs()
    download(
        label,
        partial(_project_file, mine),  # read at the click: labelling does not draw this again
        _stem(state.project()) + project_file.SUFFIX,
        mime="application/octet-stream",
        key=f"download-project-{place}",
        on_click=projects.note_saved,
    )


def _project_file(mine: Inputs) -> bytes:
    project, lender = mine.project, projects.teacher(mine)
    assert project
    teacher = (lender.title, lender.corpus) if lender else None
    saved = project_file.Saved(project, mine.recipe, teacher)
    return workers.call(project_file.write, saved, slow=project.sheet.characters > QUICK_TO_SAVE)


def part() -> None:
    project, found = state.project(), studies.latest()
    stem, study = _stem(project), found.study
    first, second, third = st.columns(3, border=True)
    with first:
        show(p(b("The report")), small("Chart, table and methods in one file, to read or print."))
        if not found.is_fresh:
            st.progress(0.5, "Training on your labels…")
        elif study and answer.has_shares():
            build = partial(report, project, study, _teacher_name(), answer.split_column())
            download("Report", build, f"{stem} report.html", mime="text/html", type="primary")
        else:
            show(small(found.problem or "It needs labels on texts drawn at random."))
            way_to_label("Label some at random", type="primary")
    with second:
        columns = "each row's label, where that came from, its probability and the deciding words."
        show(p(b("Your sheet")), small("All your rows and columns, with ", columns))
        if found.is_fresh:
            _sheet(project, study)
    with third:
        again = (
            "Drop it on this page to carry on, on any computer. Save it before you close the tab."
        )
        show(p(b("The project")), small("The sheet, your labels and the settings. ", again))
        save_button("Project file", "below")


def _sheet(project: Project, study: Study | None) -> None:
    job = studies.start(JOB, studies.asked(), coded_sheet, project, study)
    if updates := studies.watch(JOB, job, "Finding each row's deciding words…"):
        with st.container(horizontal=True, gap="xsmall"):
            cells = chain.from_iterable(project.sheet.lines)
            table_downloads(f"{_stem(project)} labelled", lambda: updates[-1], cells)


def _teacher_name() -> str | None:
    if (source := projects.teacher()) is None:
        return None
    return source.title + " (model-written and model-labelled)" * source.model_written


def _stem(project: Project) -> str:
    return PurePath(project.sheet.name).stem[:80] or "project"
