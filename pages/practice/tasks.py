"""Working through exercises or challenges: a try, its diagnosis, a hint, then the solution."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from nbcore import vader
from nbcore.errors import InputError
from nbcore.exercises import CHALLENGES, EXERCISES, KINDS, Progress, Task
from nbcore.exercises.answers import LONGEST
from nbcore.exercises.challenges import Challenge
from pages.common import asking, tabs
from pages.common.display import live, picked, picture, show
from pages.common.markup import b, notice, small
from pages.common.views.exercises import (
    asked,
    conditions,
    example,
    feedback,
    given,
    prediction,
    steps,
)
from pages.common.views.solutions import solution
from pages.practice.progress import editing, homework, keep, kept_widget, mine, recalled, seed_box


def _order(group: str) -> list[str]:
    return homework() or list(EXERCISES if group == "exercise" else CHALLENGES)


def work_through(group: str) -> None:
    progress, order = mine(), _order(group)
    if recalled(group) not in order:
        keep(group, order[0])
    kind = recalled(group)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        kept_widget(
            st.selectbox,
            group,
            kind,
            label=group.title(),
            options=order,
            format_func=lambda name: f"{order.index(name) + 1}. {KINDS[name].title}",
            filter_mode=None,
        )
        if not homework():
            seed_box()
    marks = {name: progress.mark(name) for name in order}
    picture(group, steps(marks, kind), on_pick=lambda name: _go(group, name))
    if kind in EXERCISES:
        asking.offer_exercise(kind)
    task, _ = progress.current(kind)
    texts, work = st.columns([2, 3], gap="medium")
    with texts:
        show(given(task))
    with work:
        show(asked(task))
        _attempt(progress, kind)


@live
def _attempt(progress: Progress, kind: str) -> None:
    task, now = progress.current(kind)
    box = f"{progress.seed}_{kind}_{len(progress.work[kind])}"
    start = task.start if isinstance(task, Challenge) else ""
    last = now.answers[-1] if now.answers else start
    # presses.js makes Enter in this row press its button.
    with st.container(key="answer-row", horizontal=True, vertical_alignment="bottom", wrap=False):
        typed = kept_widget(st.text_input, box, last, autocomplete="off", **_box_for(task))
        st.button("Check", on_click=_check, args=(kind, box, typed), type="primary")
    tried = task.attempt(typed) if isinstance(task, Challenge) else None
    if tried:
        show(conditions(tried))
    _outcome(progress, kind, box)
    if tried:
        show(prediction(tried.why, vader.score(tried.why.trace.text)))


def _box_for(task: Task) -> dict[str, Any]:
    if isinstance(task, Challenge):
        return {"label": "Your sentence", "live": "0ms", "max_chars": LONGEST}
    return {"label": "Your answer", "placeholder": example(task)}


def _check(kind: str, box: str, shown: str) -> None:
    st.session_state.unread = None
    try:
        with editing() as progress:
            task, now = progress.current(kind)
            now.answer(task, recalled(box, shown))
    except InputError as error:
        st.session_state.unread = box, str(error)
    st.rerun()  # the whole page, so that the browser keeps the try


def _outcome(progress: Progress, kind: str, box: str) -> None:
    task, now = progress.current(kind)
    where, message = st.session_state.get("unread") or (None, "")
    said = None
    if where == box:
        said = notice(message, " This did not count as a try.")
    elif now.answers:
        said = feedback(task, now.answers[-1], now.judged(task)[-1])
    hint = now.hint and not now.is_over(task)
    closed = "The solution is shown, so this question takes no more answers."
    show(
        said,
        notice(b("Hint. "), KINDS[kind].hint) if hint else None,
        small(closed) if now.solution else None,
    )
    _buttons(progress, kind)
    if now.is_over(task):
        picture("solution", solution(kind, task, picked("solution")))


def _buttons(progress: Progress, kind: str) -> None:
    """Each step has a button of its own, so a press that is repeated never takes the next."""
    group = "exercise" if homework() or kind in EXERCISES else "challenge"
    order, (task, now) = _order(group), progress.current(kind)
    over = now.is_over(task)

    def offer(label: str, step: Callable[[Progress, str], None], disabled: bool = False) -> None:
        st.button(label, on_click=_take, args=(step, kind), disabled=disabled)

    with st.container(horizontal=True):
        if over:
            offer("Another like this", Progress.another, not progress.has_another(kind))
        else:
            offer("Hint", Progress.show_hint, now.hint)
            if now.hint:
                offer("Show the solution", Progress.show_solution)
        following = order[(order.index(kind) + 1) % len(order)]
        is_last = homework()[-1:] == [kind]
        st.button(
            "Finish and hand in" if is_last else f"Next {group}",
            key="next",
            on_click=_finish if is_last else partial(_go, group, following),
            type="primary" if over else "secondary",
        )


def _take(step: Callable[[Progress, str], None], kind: str) -> None:
    st.session_state.unread = None
    with editing() as progress:
        step(progress, kind)
    st.rerun()


def _finish() -> None:
    tabs.turn_to("practice", "Hand in")
    st.rerun()


def _go(group: str, kind: str) -> None:
    keep(group, kind)
    st.session_state.unread = st.session_state["picked-solution"] = None
    st.rerun()
