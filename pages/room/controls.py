"""The lecturer's controls on the Room page. It may be on the projector, so it shows no secret."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from nbcore.exercises import KINDS
from nbcore.lessons.question import Question
from nbcore.room import export, handout, limits, pairing, rooms, steering
from nbcore.room.activities import Fooling, Problem, Vote, Writing, trained
from nbcore.room.snapshot import Room
from pages.common import hosting
from pages.common.display import reporting, show
from pages.common.downloads import download
from pages.common.inputs import browser_storage, state
from pages.common.markup import b, div, inside, notice, p, quote, small, tag
from pages.common.numbers import plural
from pages.common.server import classroom
from pages.common.views.share import qr_code
from pages.room import corpora
from pages.room.views.tallies import spaced

LABELS = "positive, negative"


def button(label: str, act: Callable[..., None], *arguments: Any, **keywords: Any) -> None:
    st.button(label, on_click=reporting(act), args=arguments, **keywords)


def _row() -> Any:
    return st.container(horizontal=True, vertical_alignment="bottom")


def vote() -> None:
    st.subheader("Vote", anchor=False)
    keys = [tag("kbd", "A"), " (", tag("kbd", "Alt"), "+", tag("kbd", "A"), " in a text box)"]
    learn, predict = inside("learn", "Learn"), inside("predict", "Predict")
    where = ["On ", learn, ", on ", predict, " or in ", inside("teach", "a lesson")]
    show(p(where, ", press ", keys, " to ask what is on the page."))
    with st.expander("Or write a question"):
        help_text = "The question, then any choices, one on each line. Start the right one with *"
        browser_storage.draft_box(help_text, "room_question")
        button("Ask", _ask_own)


def _ask_own() -> None:
    lines = state.inputs().kept.get("room_question", "").splitlines()
    text, *choices = [line.strip() for line in lines if line.strip()] or [""]
    right = next((place for place, each in enumerate(choices) if each.startswith("*")), None)
    plain = tuple(each.removeprefix("*").strip() for each in choices)
    hosting.steer(steering.start, Vote(Question(text, plain, right)))
    state.inputs().kept["room_question"] = ""  # its star would be on the wall with the page


def exercise() -> None:
    st.subheader("Work it out", anchor=False)
    with _row():
        names = {name: kind.title for name, kind in KINDS.items()}
        st.selectbox("Exercise", names, format_func=names.__getitem__, key="room-exercise")
        button("Send it", _send_exercise)


def _send_exercise() -> None:
    hosting.steer(steering.start, Problem(st.session_state["room-exercise"]))


def writing(room: Room) -> None:
    st.subheader("Students write the corpus", anchor=False)
    with _row():
        st.text_input("Labels", LABELS, key="room-labels", persist_state="session")
        button("Collect sentences", _collect)
        button("Fool our model", _fool, disabled=len(room.corpus.classes) < 2)
    approved = f" {plural(len(room.corpus), 'sentence')} approved so far." * bool(room.writing)
    show(small("You approve each one on your own screen.", approved))


def _collect() -> None:
    names = (" ".join(name.split()) for name in st.session_state["room-labels"].split(","))
    hosting.steer(steering.start, Writing(tuple(filter(None, names))))


def _fool() -> None:
    if room := hosting.room():
        trained(room.corpus.texts, room.corpus.labels)  # or it says why not
        hosting.steer(steering.start, Fooling(room.corpus.texts, room.corpus.labels))


def handing_out(room: Room) -> None:
    st.subheader("Hand out the corpus", anchor=False)
    name = b(quote(state.inputs().source.title, 60))
    show(p("Everyone in the room can then open ", name, ", with your settings and sentence."))
    with st.container(horizontal=True, vertical_alignment="center"):
        button("Hand it out", corpora.hand_out)
        if room.handout is not None:
            button("Take it back", hosting.steer, handout.take_back)
            show(small("✓ On the phones: ", quote(room.handout, 60)))


def own_screen(room: Room) -> None:
    st.subheader("Your own screen", anchor=False)
    show(small("For your notes, the answers, the hidden tally and the sentences to approve."))
    if room.pairing:
        return _pairing(room)
    with _row():
        st.link_button("Open a second window", "desk")
        button("Pair a phone", hosting.steer, pairing.begin)
        if any(room.hosts.values()):
            button("Unpair", hosting.steer, pairing.unpair)
    return None


def _pairing(room: Room) -> None:
    assert room.pairing
    code, _, digits = room.pairing
    if digits:
        question = "Does your own phone show ", b(digits, css="big"), "?"
        show(notice(p(question), small("If it does not, someone else used the code: cancel.")))
    else:
        address = f"{classroom.root()}/desk"
        how = p("Scan, or open ", b(address), " and type"), p(spaced(code), css="big")
        once = small(
            f"It works once, for {limits.PAIRING_MINUTES} minutes, and you confirm it here."
        )
        show(div(qr_code(f"{address}#{code}"), div(how, once), css="room-card"))
    with _row():
        if digits:
            button("Confirm", hosting.steer, pairing.confirm, digits, type="primary")
        button("Cancel", hosting.steer, pairing.cancel)


def afterwards() -> None:
    st.subheader("Afterwards", anchor=False)
    secret = hosting.secret() or ""
    with _row():
        download(
            "The answers as CSV",
            lambda: hosting.as_host(secret, export.answers_csv, writes=False),
            "answers.csv",
            "text/csv",
        )
        with st.popover("Close the room"):
            show(p("This erases all its answers, names and sentences for good."))
            button("Close and erase", _close, secret, type="primary")
    show(
        small(f"It is also erased {limits.LIFE_HOURS} hours after you last start something in it.")
    )


def _close(secret: str) -> None:
    rooms.close(secret)
    hosting.hold(None)
