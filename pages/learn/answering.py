"""The reader's answer to a step: the boxes that they type in, and whether the truth is shown."""

from functools import partial
from typing import Any

import streamlit as st

from nbcore.errors import InputError
from nbcore.story import ending
from nbcore.story.script import TAUGHT, StoryStep
from pages.common.inputs import state
from pages.common.inputs.binding import bind
from pages.common.markup import Content, p
from pages.learn import prose, reader
from pages.learn.reader import SHOWN


def outcome(step: StoryStep, bet: int | None) -> tuple[bool, Content]:
    """Whether the truth is shown, and a remark. In the ending, only a right answer shows it."""
    if not step.asks or bet == SHOWN:
        return True, None
    if step.number <= TAUGHT:
        return bet is not None, None if bet is None else prose.on_the_bet(step.choices[bet])
    if bet is not None:
        judged = ending.judge_choice(step.choices[bet])
    elif not step.choices and (typed := state.inputs().kept.get("story_checked")):
        try:
            judged = ending.judge_typed(typed)
        except InputError as error:
            return False, p(str(error), css="remark")
    else:
        return False, None
    return judged.right, prose.on_the_answer(judged)


def message_box() -> None:
    _box("story_text", reader.text(), label="Your text", live="0ms")


def answer_box() -> None:
    kept = state.inputs().kept

    def check() -> None:
        kept["story_checked"] = kept.get("story_answer", "")
        st.rerun()  # only a whole run hands it to the tab

    with st.container(key="answer-row", horizontal=True, vertical_alignment="bottom", wrap=False):
        _box("story_answer", kept.get("story_answer", ""), label="Your answer (a fraction or a %)")
        st.button("Check", on_click=check, type="primary")


def _box(name: str, value: str, **keywords: Any) -> None:
    write = partial(state.inputs().kept.__setitem__, name)
    bind(st.text_input, f"draft-{name}", value, write, redraw=False, autocomplete="off", **keywords)
