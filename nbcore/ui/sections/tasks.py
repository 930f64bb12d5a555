"""Working through exercises or challenges: a try, its diagnosis, a hint, then the solution."""

import streamlit as st

from nbcore.errors import InputError
from nbcore.exercises import CHALLENGES, EXERCISES, KINDS, Progress, Task
from nbcore.exercises.answers import LONGEST
from nbcore.exercises.challenges import Challenge
from nbcore.exercises.exercise import Exercise
from nbcore.exercises.progress import Round
from nbcore.ui.display import live, picked, picture, show
from nbcore.ui.markup import b, notice, small
from nbcore.ui.sections.progress import editing, keep, keeping, mine, recalled, seed_box
from nbcore.ui.views.questions import asked, conditions, feedback, given, prediction, steps
from nbcore.ui.views.solutions import solution

GROUPS = {"exercise": list(EXERCISES), "challenge": list(CHALLENGES)}


def work_through(group: str) -> None:
    progress, order = mine(), GROUPS[group]
    kind = recalled(group, order[0])
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.selectbox(
            group.title(),
            order,
            format_func=lambda name: f"{order.index(name) + 1}. {KINDS[name].title}",
            filter_mode=None,
            **keeping(group, kind),
        )
        seed_box()
    marks = {name: progress.mark(name) for name in order}
    picture(group, steps(marks, kind), on_pick=lambda name: _go(group, name))
    task, now = progress.current(kind)
    box = f"answer-{progress.seed}-{kind}-{len(progress.work[kind])}"
    texts, work = st.columns([2, 3], gap="medium")
    with texts:
        show(given(task))
    with work:
        show(asked(task))
        if isinstance(task, Challenge):
            _sentence_box(progress, kind, box, task)
        else:
            _answer_box(kind, box, task, now)
            _outcome(progress, kind, box)


def _answer_box(kind: str, box: str, task: Task, now: Round) -> None:
    example = "tokens with spaces between"
    if isinstance(task, Exercise):
        example = "a whole number" if task.is_count else "such as 2/34, 0.059 or 6.1e-5"
    st.session_state.setdefault(box, "".join(now.answers[-1:]))
    with (
        st.form("answer", border=False),
        st.container(key="answer-row", horizontal=True, vertical_alignment="bottom", wrap=False),
    ):
        st.text_input("Your answer", key=box, placeholder=example, autocomplete="off")
        st.form_submit_button("Check", on_click=_check, args=(kind, box), type="primary")


@live
def _sentence_box(progress: Progress, kind: str, box: str, task: Challenge) -> None:
    _, now = progress.current(kind)
    st.session_state.setdefault(box, now.answers[-1] if now.answers else task.start)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        typed = st.text_input(
            "Your sentence", key=box, live="0ms", max_chars=LONGEST, autocomplete="off"
        )
        st.button("Check", key="check", on_click=_check, args=(kind, box), type="primary")
    tried = task.attempt(typed)
    show(conditions(tried))
    _outcome(progress, kind, box)
    show(prediction(tried.why))


def _check(kind: str, box: str) -> None:
    st.session_state.unread = None
    try:
        with editing() as progress:
            task, now = progress.current(kind)
            now.answer(task, st.session_state[box])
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
    """One button takes each step in turn, so the keyboard's focus is never lost."""
    group, order = next(item for item in GROUPS.items() if kind in item[1])
    task, now = progress.current(kind)
    over = now.is_over(task)
    label = "Another like this" if over else "Show the solution" if now.hint else "Hint"
    with st.container(horizontal=True):
        spent = over and not progress.has_another(kind)
        st.button(label, key="help", on_click=_help, args=(kind,), disabled=spent)
        following = order[(order.index(kind) + 1) % len(order)]
        st.button(
            f"Next {group}",
            key="next",
            on_click=_go,
            args=(group, following),
            type="primary" if over else "secondary",
        )


def _help(kind: str) -> None:
    st.session_state.unread = None
    with editing() as progress:
        task, now = progress.current(kind)
        if now.is_over(task):
            progress.another(kind)
        else:
            now.hint, now.solution = True, now.hint
    st.rerun()


def _go(group: str, kind: str) -> None:
    keep(group, kind)
    st.session_state.unread = st.session_state["picked-solution"] = None
    st.rerun()
