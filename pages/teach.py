"""Teach: ready lessons, whose steps set the real app."""

import streamlit as st

from nbcore.ui import classroom, teaching
from nbcore.ui.controls import projector_switch
from nbcore.ui.display import heading, picture, show
from nbcore.ui.lab import current
from nbcore.ui.lessons import LESSONS
from nbcore.ui.markup import notice, small
from nbcore.ui.numbers import plural
from nbcore.ui.sections.take_home import TAKE_HOME, take_home
from nbcore.ui.views.lessons import plan
from nbcore.ui.views.share import invitation


def lesson(name: str) -> None:
    steps, now = LESSONS[name], teaching.position()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(f"Start the {name} lesson", on_click=teaching.go, args=(name, 0), type="primary")
        projector_switch("teach")
        keys = "Page Down and Page Up, or a clicker, move through them."
        show(small(plural(len(steps), "step"), ". Select one to start there. ", keys))
    here = now[1] if now and now[0] == name else None
    picture("plan", plan(steps, here), on_pick=lambda step: teaching.go(name, int(step)))


heading(
    "Teach",
    "Each step of a lesson opens a real page, with its corpus, settings and sentence. "
    "A bar at the foot gives the point to make and the question to ask.",
)
if address := classroom.address():
    show(invitation(address))
elif classroom.is_on():
    show(notice(classroom.NO_NETWORK, kind="warning"))

titles = [f"{name} lesson" for name in LESSONS]
tabs = st.tabs([*titles, TAKE_HOME], key="teach-tab", on_change="rerun")
for name, tab in zip(LESSONS, tabs, strict=False):
    if tab.open:
        with tab:
            lesson(name)
if tabs[-1].open:
    with tabs[-1]:
        take_home(current())
