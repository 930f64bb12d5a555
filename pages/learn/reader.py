"""Where the reader is in the story, and what they have bet. The tab keeps both over a reload."""

import streamlit as st

from nbcore.story.facts import FOOLING
from nbcore.story.script import StoryStep, steps
from pages.common import tabs
from pages.common.inputs import state
from pages.common.lessons import giving

SHOWN = -1  # in place of a choice: "Just show me"


def _on_stage() -> giving.Position | None:
    now = giving.position()
    return now if now and now.is_on_stage else None


def step() -> StoryStep:
    """The address says which, unless a lesson has since turned to another."""
    session, asked = st.session_state, st.query_params.get("step")
    if asked is not None and asked != session.get("story_address") and not _on_stage():
        tabs.keep("learn", asked)
    elif asked is not None and asked != tabs.place("learn"):
        del st.query_params["step"]
        asked = None
    session.story_address = asked
    if session.get("story_drawn") != tabs.place("learn"):  # each step's picture starts afresh
        session.update(story_drawn=tabs.place("learn"), story_tried="", story_reading=None)
    written = tabs.place("learn") or ""
    number = int(written) if written.isdecimal() and len(written) < 9 else 1
    return steps()[min(max(number, 1), len(steps())) - 1]


def bet(on: StoryStep) -> int | None:
    if now := _on_stage():  # the class bets, and the clicker answers
        return SHOWN if now.is_answered else None
    made = state.inputs().kept.get("bets", {}).get(on.name)
    if made is None and on.name == "fooling" and text() != FOOLING:
        return SHOWN  # typing a message skips the bet
    return made if made in range(SHOWN, len(on.choices)) else None


def place_bet(on: StoryStep, choice: int) -> None:
    kept = state.inputs().kept
    kept["bets"] = kept.get("bets", {}) | {on.name: choice}
    if (now := _on_stage()) and not now.is_answered:
        giving.onward()


def start_again() -> None:
    for name in ("bets", "story_text", "story_answer", "story_checked"):
        state.inputs().kept.pop(name, None)
    tabs.keep("learn", "1")


def text() -> str:
    """Apart from the sentence that travels through Explore, which the story must not replace."""
    return state.inputs().kept.get("story_text", FOOLING)
