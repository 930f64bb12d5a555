"""Teach: ready lessons, whose steps set the real app."""

import streamlit as st

from pages.common import tabs
from pages.common.controls import projector_switch
from pages.common.display import heading, picture, show
from pages.common.markup import notice, small
from pages.common.numbers import plural
from pages.common.pipeline import current
from pages.common.server import classroom
from pages.common.shell import lesson_bar
from pages.common.shell.lessons import LESSONS
from pages.teach.lesson_view import invitation, plan
from pages.teach.take_home import take_home


def lesson(name: str) -> None:
    steps, now = LESSONS[name], lesson_bar.position()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            f"Start the {name} lesson", on_click=lesson_bar.go, args=(name, 0), type="primary"
        )
        projector_switch("teach")
        keys = "Page Down and Page Up, or a clicker, move through them."
        show(small(plural(len(steps), "step"), ". Select one to start there. ", keys))
    here = now[1] if now and now[0] == name else None
    picture("plan", plan(steps, here), on_pick=lambda step: lesson_bar.go(name, int(step)))


heading(
    "Teach",
    "Each step of a lesson opens a real page, with its corpus, settings and sentence. "
    "A bar at the foot gives the point to make and the question to ask.",
)
if address := classroom.address():
    show(invitation(address))
elif classroom.is_on():
    show(notice(classroom.NO_NETWORK, kind="warning"))

lessons = {f"{name} lesson": name for name in LESSONS}
name, tab = tabs.bar({"Lessons": list(lessons), "Take it home": []})
with tab:
    if name == "Lessons":
        lesson(lessons[tabs.choice("Which lesson", list(lessons))])
    else:
        take_home(current())
