"""Hold the answer: the words come one at a time while the class guesses, and the verdict last.

Pages get the sentence from `controls.live_box`, which keeps it from them while the answer is held.
"""

import math

import streamlit as st

from nbcore.model import Explanation
from pages.common import asking
from pages.common.display import picked, picture, show
from pages.common.inputs import state
from pages.common.inputs.binding import bind
from pages.common.markup import small
from pages.common.pipeline import current
from pages.common.views.held import held_prediction

MOST_PRESSES = 20
VERDICT = -1  # in place of a number of words: everything is shown


def is_on() -> bool:
    return bool(state.inputs().kept.get("hold"))


def turn(on: bool) -> None:
    state.inputs().kept["hold"] = on
    st.session_state.pop("revealed", None)


def is_held() -> bool:
    return is_on() and _revealed() != VERDICT


def switch() -> None:
    bind(st.toggle, "hold", is_on(), turn, label="Hold the answer")


def word_by_word() -> None:
    """Stands in for whatever a page would say of the sentence."""
    why = _why()
    words = min(_revealed(), len(why.reading_order))
    offer()
    with st.container(horizontal=True, key="held"):
        is_last = words == len(why.reading_order)
        st.button("Next word", on_click=onward, disabled=is_last, type="primary")
        st.button("Show the verdict", on_click=show_verdict)
    picture("held", held_prediction(why, words, current().palette, picked("held")))


def offer() -> None:
    asking.offer_sentence(_why(), current().palette)


def next_word() -> bool:
    """Shows it, if there is one to come. A long text comes several words at a time."""
    words = len(_why().reading_order) if is_held() else VERDICT
    if is_more := _revealed() < words:
        st.session_state.revealed = (_question(), _revealed() + math.ceil(words / MOST_PRESSES))
    return is_more


def show_verdict() -> None:
    st.session_state.revealed = (_question(), VERDICT)
    st.rerun()  # the rest of the page was keeping quiet too


def onward() -> None:
    """What a clicker does."""
    if not next_word():
        show_verdict()


def note() -> None:
    """For a page that carries on without the sentence."""
    with st.container(key="held"):
        show(small("The answer is held, so this leaves your text out."))


def _why() -> Explanation:
    return current().explain(state.inputs().text)


def _question() -> tuple[str, str]:
    mine = state.inputs()
    return mine.source.corpus.digest, mine.text


def _revealed() -> int:
    """Another sentence or corpus is another question, so it starts hidden."""
    question, words = st.session_state.get("revealed", (None, 0))
    return words if question == _question() else 0
