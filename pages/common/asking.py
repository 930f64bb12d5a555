"""What a page has to put to the room. Offering draws nothing: the room's own bar does that."""

from dataclasses import dataclass

import streamlit as st

from nbcore.lessons.question import Question
from nbcore.model import Explanation
from pages.common.palette import Palette


@dataclass(frozen=True)
class Offer:
    question: Question | None = None
    title: str = ""
    notes: str = ""
    answered: bool = False
    why: Explanation | None = None
    palette: Palette | None = None
    exercise: str | None = None


def offer(
    question: Question | None,
    *,
    title: str = "",
    notes: str = "",
    answered: bool = False,
    why: Explanation | None = None,
    palette: Palette | None = None,
) -> None:
    """Call it in every run that shows the question; the last call counts.

    `title`, `notes` and the answer go to the lecturer's private screen. `answered` says that the
    page now shows the answer, which ends the vote. `why` is revealed word by word before it.
    """
    _put(Offer(question, title, notes, answered, why, palette))


def offer_sentence(why: Explanation, palette: Palette) -> None:
    """Which class will the model give this text?"""
    _put(Offer(why=why, palette=palette))


def offer_exercise(kind: str) -> None:
    """The room draws one of that kind from a seed of its own."""
    _put(Offer(exercise=kind))


def _put(offered: Offer) -> None:
    st.session_state.offered = offered
