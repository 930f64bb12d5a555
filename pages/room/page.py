"""Room: opening one, and all that is not asked from another page."""

import streamlit as st

from nbcore.room import steering
from nbcore.room.snapshot import Room
from pages.common import hosting
from pages.common.display import heading, reporting, show
from pages.common.inputs import state
from pages.common.markup import div, inside, notice, p, small, tag
from pages.common.server import classroom
from pages.room import controls, corpora
from pages.room.views.wall import invitation

STORED = (
    "Students need no account. What they send is kept on the computer that runs the app, "
    "until you close the room."
)


def open_and_invite(key: str) -> None:
    hosting.open_room(key)
    hosting.steer(steering.show, steering.JOIN)
    st.rerun()


def open_button(key: str = "") -> None:
    if st.button("Open a room", type="primary"):
        reporting(open_and_invite)(key)


def closed() -> None:
    show(p(STORED))
    if classroom.is_at_the_server():
        open_button()
    elif hosting.has_key():
        with st.container(
            key="answer-row", horizontal=True, vertical_alignment="bottom", width=480
        ):
            open_button(st.text_input("The host's key", type="password"))
    else:
        show(notice(hosting.NO_KEY))
    show(small("A student? ", tag("a", "Join a room", href="join"), "."))


def opened(room: Room) -> None:
    activities, aside = st.columns([4, 3], gap="large")
    with activities:
        controls.vote()
        controls.exercise()
        controls.writing(room)
        controls.handing_out(room)
    with aside:
        if not room.pairing:  # one QR code at a time
            show(div(invitation(room, classroom.root(), counted=False), css="room-card"))
        controls.own_screen(room)
        controls.afterwards()


if ticket := st.query_params.get("handout"):
    corpora.take_handout(ticket)
    state.go_to("predict")

heading("Room", "Students answer on their phones: they vote, work things out, and write a corpus.")
if held := hosting.room():
    opened(held)
else:
    closed()
show(p(inside("teach", "← Teach")))
