"""My data: from a sheet of open answers to a result that can be published."""

import streamlit as st

from pages.common import tabs
from pages.common.display import heading
from pages.common.files import sheets
from pages.common.inputs import projects, state
from pages.project import answer, improve, label, start, table, take_away

PARTS = {
    "Label": label.part,
    "Table": table.part,
    "Improve": improve.part,
    "Answer": answer.part,
    "Take away": take_away.part,
}

mine = state.inputs()
if sheets.waiting():
    heading("My data", "Check that the file was read as you meant it.")
    start.confirmation()
elif mine.project is None:
    heading(
        "My data",
        "Find out what your survey answers or reviews say. You label a few hundred, "
        "and get each class's share of them all, ready for a report.",
    )
    start.welcome()
else:
    with st.container(key="project-top", horizontal=True, vertical_alignment="center"):
        st.title("My data", anchor=False, width="content")
        start.toolbar()
    if mine.project.must_ask_about_file:
        start.ask_about_file()
    elif not projects.classes():
        start.first_classes()
    else:
        with st.container(key="project-parts"):
            part = PARTS[tabs.choice("Part of the job", list(PARTS))]
        part()
