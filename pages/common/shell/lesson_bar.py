"""Giving a lesson: each step sets the real app, and a bar at the foot of every page leads on."""

import streamlit as st

from pages.common import held_answer, tabs
from pages.common.display import component, plain_errors, show
from pages.common.inputs import loading, state
from pages.common.shell.lessons import LESSONS
from pages.common.views.lessons import step_in_bar


def position() -> tuple[str, int] | None:
    """The lesson under way and its step, if the browser remembered one that exists."""
    match state.inputs().kept.get("lesson"):
        case [str(name), int(number)] if name in LESSONS and 0 <= number < len(LESSONS[name]):
            return name, number
    return None


def go(name: str, number: int) -> None:
    mine, step = state.inputs(), LESSONS[name][number]
    loading.expect(None)
    mine.kept.update(lesson=[name, number], locked=False, pinned=None, awaited=None)
    state.set_scene(state.sample(step.data), step.recipe, step.text)
    held_answer.turn(step.hold)
    st.session_state.pop("step_shown", None)
    st.session_state.long = False
    if step.page != mine.page:
        state.go_to(step.page)


def end() -> None:
    state.inputs().kept["lesson"] = None
    held_answer.turn(False)


def arrange() -> None:
    """Open the step's tab and pick on arriving at its page, and again after a reload."""
    now, session = position(), st.session_state
    if now is None or session.get("step_shown") == now:
        return
    step = LESSONS[now[0]][now[1]]
    if step.page != state.inputs().page:
        return
    session.step_shown = now
    for key in [key for key in session if str(key).startswith("picked-")]:
        del session[key]
    session.update(step.widgets)
    if step.tab:
        tabs.turn_to(step.page, step.tab)


def lesson_bar() -> None:
    if (now := position()) is None:
        return
    name, number = now
    steps = LESSONS[name]
    step = steps[number]
    with st.bottom, st.container(key="lesson", horizontal=True, vertical_alignment="center"):
        with plain_errors():
            show(step_in_bar(step, number, len(steps), held_answer.is_held()))
        with st.container(key="lesson-buttons", width="content", gap="xxsmall"):
            _buttons(name, number, last=number + 1 == len(steps))


def scroll() -> None:
    """To what the lesson's step is about, or to the fold that a link opened."""
    page, turn = st.session_state.get("turned", (None, None))
    if now := position():
        step = LESSONS[now[0]][now[1]]
        data = {"step": f"{now} {held_answer.is_held()}", "selector": step.look or tabs.OPEN_FOLD}
        component("look")(key="look", data=data)
    elif page == state.inputs().page:
        component("look")(key="look", data={"step": turn, "selector": tabs.OPEN_FOLD})


def _buttons(name: str, number: int, last: bool) -> None:
    revealing = held_answer.is_held() and state.inputs().page in ("start", "predict")
    with st.container(horizontal=True, gap="xsmall", width="content"):
        st.button(
            "Back", on_click=go, args=(name, number - 1), disabled=not number, shortcut="PageUp"
        )
        st.button(
            "Next",
            on_click=go,
            args=(name, number + 1),
            disabled=last,
            type="primary",
            shortcut=None if revealing else held_answer.CLICKER,
        )
    st.button("End the lesson", on_click=end, type="tertiary", size="small", width="stretch")
