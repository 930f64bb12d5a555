"""The stage: a step's question and its picture, large, and nothing else. stage.js fits it."""

import secrets
from string import ascii_uppercase

import streamlit as st

from nbcore.lessons.question import Question
from pages.common import held_answer, tabs
from pages.common.display import STYLES, component, plain_errors, reporting, show
from pages.common.inputs import state
from pages.common.lessons import giving, views
from pages.common.lessons.giving import Position
from pages.common.markup import Html, b, div, p, span, tag
from pages.common.server import internals, selectors

CLICKER = {"PageDown": "onward", "PageUp": "back"}
KEYS = CLICKER | {"ArrowRight": "onward", "ArrowDown": "onward", "Escape": "leave"}
KEYS |= {"ArrowLeft": "back", "ArrowUp": "back"}
MOVES = {"onward": giving.onward, "back": giving.back, "leave": giving.leave_stage}
MOVES["word"] = held_answer.onward
# Shown whatever the view.
ALWAYS = ".st-key-picture-held, .notice.error, :--exception, :--progress"
SHEET = selectors.read(STYLES / "modes" / "stage.css")
BOX = '[class*="st-key-live-"]'


def above_the_page() -> None:
    """It comes first, so that the page is never seen whole on the wall."""
    with st.container(key="question"), plain_errors():
        now = giving.position()
        if now:
            giving.arrange(now)
        _listen(now)
        if now and now.is_on_stage and now.question and now.question != views.of(now.step).question:
            show(_asked(now.question, now.is_answered))


def below_the_page() -> None:
    with plain_errors():
        if (now := giving.position()) and now.is_on_stage:
            _corner(now)
            giving.offer(now)
        elif now:
            _bar(now)
    page, turn = st.session_state.get("turned", (None, None))
    if page == state.inputs().page:  # scroll to the fold that a link opened
        component("look")(key="look", data={"step": turn, "selector": tabs.OPEN_FOLD})


def _asked(question: Question, answered: bool) -> Html:
    def choice(place: int, text: str) -> Html:
        is_right = answered and place == question.right
        mark = span("✓", aria_label="The right answer:") if is_right else ascii_uppercase[place]
        return tag("li", b(mark), tag("bdi", text), css="right" * is_right)

    choices = tag("ol", (choice(*each) for each in enumerate(question.choices)))
    return div(tag("h1", question.text, dir="auto"), choices, css="asked", role="status")


def _corner(now: Position) -> None:
    with st.container(key="stage", horizontal=True, vertical_alignment="center", gap="xxsmall"):
        moves = {"Back": giving.back, "Next": giving.onward, "Leave the stage": giving.leave_stage}
        for label, move in moves.items():
            st.button(label, on_click=reporting(move), type="tertiary", size="small")
        show(span(f"{now.number + 1}/{len(now.lesson.steps)}"))


def _bar(now: Position) -> None:
    """The wall may still show it, so it has no title and no notes."""
    with st.bottom, st.container(key="lesson", horizontal=True, wrap=False, gap="xsmall"):
        show(p(b(f"Step {now.number + 1}/{len(now.lesson.steps)}")))
        st.button("Return to the stage", on_click=reporting(giving.onward), type="primary")
        st.button("End the lesson", on_click=giving.end)


def _listen(now: Position | None) -> None:
    """Each key is sent with the `turn` that the browser last saw, so none counts twice."""
    session, on_stage = st.session_state, now is not None and now.is_on_stage
    keys = KEYS if on_stage else CLICKER if now else {"PageDown": "word"}
    if not (now or held_answer.is_on() or "turn" in session):
        return
    data = {
        "turn": session.setdefault("turn", secrets.token_hex(4)),
        "keys": keys,
        "step": now and f"{now.name} {now.number}",
        "style": _style(views.of(now.step)) if now and on_stage else None,
    }
    component("stage")(key="clicker", data=data, on_pressed_change=_pressed)


def _pressed() -> None:
    # In the midst of a change of page Streamlit has forgotten the component. The press comes again.
    turn, move = st.session_state.get("clicker", {}).get("pressed") or ("", "")
    if turn == st.session_state.get("turn"):
        st.session_state.turn = secrets.token_hex(4)
        reporting(MOVES[move])()
        internals.draw_whole_page()


def _style(view: views.View) -> str:
    shown = ", ".join([view.shows, ALWAYS, *[BOX] * view.box])
    rules = f".st-key-page :not({shown}, :is({shown}) *, :has(:is({shown})))"
    if view.hides:
        rules += f", .st-key-page :is({view.hides})"
    return SHEET + selectors.resolved(rules) + " { display: none !important; }"
