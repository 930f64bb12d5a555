"""What a page has to put to the room. Offering draws nothing: the room's own bar does that."""

from dataclasses import dataclass

import streamlit as st

from nbcore.lessons.question import Question
from nbcore.model import Explanation
from nbcore.room import steering
from nbcore.room.activities import Activity, Problem, Vote
from pages.common import hosting
from pages.common.display import reporting
from pages.common.palette import Palette
from pages.common.server import internals
from pages.common.views.reveal import sentence_vote


@dataclass(frozen=True)
class Offer:
    """A question, or a sentence with its palette, or a kind of exercise."""

    question: Question | None = None
    title: str = ""
    notes: str = ""
    answered: bool = False  # the page now shows the answer, which ends the vote
    sentence: tuple[Explanation, Palette] | None = None
    exercise: str | None = None

    @property
    def cue(self) -> steering.Cue:
        """For the private screen. It leaves the sentence out, so a keystroke writes no file."""
        can_ask = bool(self.question or self.sentence or self.exercise)
        return steering.Cue(self.title, self.notes, self.question, can_ask)

    def is_asked(self, now: Activity) -> bool:
        if not isinstance(vote := now.content, Vote):
            return False
        if self.sentence:
            return vote.sentence == self.sentence[0].trace.text
        return vote.question == self.question


def offer(question: Question | None, title: str, answered: bool, notes: str = "") -> None:
    """Call it in every run that shows the question."""
    _put(Offer(question, title, notes, answered))


def offer_sentence(why: Explanation, palette: Palette, answered: bool = False) -> None:
    _put(Offer(answered=answered, sentence=(why, palette)))


def offer_exercise(kind: str) -> None:
    """The room draws one of that kind from a seed of its own."""
    _put(Offer(exercise=kind))


def _put(new: Offer) -> None:
    """A lesson's step, which has notes, outranks the page under it."""
    old = offered()
    if not hosting.secret() or (old and old.notes and not new.notes):
        return
    st.session_state.offered = new
    if internals.is_partial() and not (old and (old.cue, old.answered) == (new.cue, new.answered)):
        tell_room()


def offered() -> Offer | None:
    return st.session_state.get("offered")


def withdraw() -> None:
    st.session_state.offered = None


def tell_room() -> None:
    """Give the private screen its notes, and end a vote whose answer the page has just shown."""
    now, room, session = offered(), hosting.room(), st.session_state
    cue = now.cue if now else None
    if room and room.cue != cue:
        hosting.steer(steering.set_cue, cue)
    was_open = now and session.get("unanswered") == [now.question]
    if room and room.activity and now and now.answered and was_open and now.is_asked(room.activity):
        hosting.steer(steering.conclude, room.activity.id)
    session.unanswered = [now.question] if now and not now.answered else None


def ask() -> None:
    now = offered() or Offer()
    if now.exercise:
        hosting.steer(steering.start, Problem(now.exercise))
    elif now.sentence:
        hosting.steer(steering.start, sentence_vote(*now.sentence))
    elif now.question:  # the page stays in view, since the class needs its picture
        hosting.steer(steering.start, Vote(now.question), steering.PAGE)


def advance() -> bool:
    """For a clicker: ask the question on offer, and next time show its tally. False when the room
    has nothing left to do before the answer, or has no students."""
    now, room = offered(), hosting.room()
    if not (now and now.question and room and room.members):
        return False
    if now.answered or not now.question.choices:  # one to talk about, unless it is asked by key
        return False
    if not (room.activity and now.is_asked(room.activity)):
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
