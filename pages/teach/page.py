"""Teach: ready lessons and the lecturer's own, whose steps set the real app."""

import streamlit as st

from pages.common import hosting, tabs
from pages.common.display import heading, show
from pages.common.inputs import state
from pages.common.lessons import library
from pages.common.markup import notice
from pages.common.pipeline import current
from pages.common.server import classroom
from pages.teach.lesson_view import invitation
from pages.teach.lessons import show_lesson
from pages.teach.take_home import take_home

heading(
    "Teach",
    "Each step of a lesson puts one live picture and one question on the wall. "
    "Your notes and the answers stay on your own screen.",
)
to_room = "Go to your room" if hosting.secret() else "Open a live room"
st.button(to_room, on_click=state.go_to, args=("room",), icon=":material/groups:")
if address := classroom.address():
    show(invitation(address))
elif classroom.is_on():
    show(notice(classroom.NO_NETWORK, kind="warning"))

lessons = {f"{name} lesson": name for name in (*library.READY_MADE, library.OWN)}
name, tab = tabs.bar({"Lessons": list(lessons), "Take it home": []})
with tab:
    if name == "Lessons":
        show_lesson(lessons[tabs.choice("Which lesson", list(lessons))])
    elif not state.inputs().lost:  # the sample that stands in is not the user's
        take_home(current())
