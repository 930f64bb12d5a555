"""Hold the answer: the words come one at a time while the class guesses, and the verdict last.

Pages get the sentence from `controls.live_box`, which keeps it from them while the answer is held.
"""

import streamlit as st

from pages.common.display import picked, picture, show
from pages.common.inputs import state
from pages.common.inputs.binding import bind
from pages.common.markup import small
from pages.common.pipeline import current
from pages.common.views.held import held_prediction

VERDICT = -1  # in place of a number of words: everything is shown
CLICKER = "PageDown"  # what a presenter's clicker sends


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
    pipeline = current()
    why = pipeline.explain(state.inputs().text)
    words = min(_revealed(), len(why.reading_order))
    more = words < len(why.reading_order)
    with st.container(horizontal=True, key="held"):  # a clicker presses one, then the other
        st.button(
            "Next word",
            on_click=_reveal,
            args=(words + 1,),
            disabled=not more,
            type="primary",
            shortcut=CLICKER if more else None,
        )
        last = None if more else CLICKER
        st.button("Show the verdict", on_click=_reveal, args=(VERDICT,), shortcut=last)
    picture("held", held_prediction(why, words, pipeline.palette, picked("held")))


def note() -> None:
    """For a page that carries on without the sentence."""
    with st.container(key="held"):
        show(small("The answer is held, so this leaves your text out."))


def _question() -> tuple[str, str]:
    mine = state.inputs()
    return mine.source.corpus.digest, mine.text


def _revealed() -> int:
    """Another sentence or corpus is another question, so it starts hidden."""
    question, words = st.session_state.get("revealed", (None, 0))
    return words if question == _question() else 0


def _reveal(words: int) -> None:
    st.session_state.revealed = (_question(), words)
    if words == VERDICT:
        st.rerun()  # the rest of the page was keeping quiet too
