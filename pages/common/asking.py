"""What a page has to put to the room. Offering draws nothing: the room's own bar does that."""

from dataclasses import dataclass

import streamlit as st

from nbcore.lessons.question import Question
from nbcore.model import Explanation
from nbcore.room import steering
from nbcore.room.activities import Problem, Vote
from nbcore.room.snapshot import Room
from pages.common import hosting
from pages.common.display import reporting
from pages.common.inputs import state
from pages.common.palette import Palette
from pages.common.server import classroom, internals
from pages.common.views.reveal import sentence_vote


@dataclass(frozen=True)
class Offer:
    question: Question | None = None
    title: str = ""
    notes: str = ""
    answered: bool = False
    why: Explanation | None = None
    palette: Palette | None = None
    exercise: str | None = None

    @property
    def can_ask(self) -> bool:
        return bool(self.question or self.why or self.exercise)


def offer(
    question: Question | None,
    *,
    title: str = "",
    notes: str = "",
    answered: bool = False,
    why: Explanation | None = None,
    palette: Palette | None = None,
) -> None:
    """Call it in every run that shows the question.

    `title`, `notes` and the answer go to the lecturer's private screen. `answered` says that the
    page now shows the answer, which ends the vote. `why` is revealed word by word before it.
    """
    _put(Offer(question, title, notes, answered, why, palette))


def offer_sentence(why: Explanation, palette: Palette, answered: bool = False) -> None:
    _put(Offer(answered=answered, why=why, palette=palette))


def offer_exercise(kind: str) -> None:
    """The room draws one of that kind from a seed of its own."""
    _put(Offer(exercise=kind))


def _put(new: Offer) -> None:
    """A lesson's step, which has notes, outranks the page under it."""
    old = offered()
    if not hosting.secret() or (old and old.notes and not new.notes):
        return
    st.session_state.offered = new
    if internals.is_partial() and (_cue(old), old and old.answered) != (_cue(new), new.answered):
        tell_room()


def offered() -> Offer | None:
    return st.session_state.get("offered")


def withdraw() -> None:
    st.session_state.offered = None


def _cue(now: Offer | None) -> steering.Cue | None:
    """It leaves the sentence out, so a keystroke writes nothing to the disk."""
    return steering.Cue(now.title, now.notes, now.question, now.can_ask) if now else None


def tell_room() -> None:
    """Give the private screen its notes, and end a vote whose answer the page has just shown."""
    now, room, session = offered(), hosting.room(), st.session_state
    if room and room.cue != _cue(now):
        hosting.steer(steering.set_cue, _cue(now))
    was_open = now and session.get("unanswered") == [now.question]
    if room and room.activity and now and now.answered and was_open and _is_asked(now, room):
        hosting.steer(steering.conclude, room.activity.id)
    session.unanswered = [now.question] if now and not now.answered else None


def _is_asked(now: Offer, room: Room) -> bool:
    content = room.activity and room.activity.content
    if not isinstance(content, Vote):
        return False
    if now.why and not now.question:
        return content.sentence == now.why.trace.text
    return content.question == now.question


def ask() -> None:
    """A page's own question leaves the page in view, since the class needs its picture."""
    now = offered()
    if not (now and now.can_ask):
        return
    wall = steering.PAGE if now.question else steering.ACTIVITY
    if now.exercise:
        hosting.steer(steering.start, Problem(now.exercise), wall)
    elif now.why and now.palette:
        hosting.steer(steering.start, sentence_vote(now.why, now.palette, now.question), wall)
    elif now.question:
        hosting.steer(steering.start, Vote(now.question), wall)


def advance() -> bool:
    """For a clicker: ask the question on offer, and next time show its tally. False when the room
    has nothing left to do before the answer, or has no students."""
    now, room = offered(), hosting.room()
    if not (now and now.question and room and room.members):
        return False
    if now.answered or not now.question.choices:  # one to talk about, unless it is asked by key
        return False
    if not (room.activity and _is_asked(now, room)):
        reporting(ask)()
    elif room.activity.tallied:
        return False
    else:
        hosting.steer(steering.tally, room.activity.id, room.activity.round)
    return True


def just_answered() -> Question | None:
    """The question whose answer the room has shown since this was last called."""
    room, session = hosting.room(), st.session_state
    now = room.activity if room else None
    if not (now and now.is_answered and isinstance(now.content, Vote)):
        return None
    is_new, session.last_answered = session.get("last_answered") != now.id, now.id
    return now.content.question if is_new else None


def private_screen() -> None:
    """A button that leads to the lecturer's own screen, which a room serves."""
    if st.button("Your notes on another screen", icon=":material/devices:"):
        if classroom.is_at_the_server():
            reporting(hosting.open_room)()
        state.go_to("room")
