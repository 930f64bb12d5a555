"""Giving a lesson: each step sets the real app, and one key leads through it."""

from dataclasses import dataclass

import streamlit as st

from nbcore.lessons.lesson import Lesson, Step
from nbcore.lessons.question import Question
from pages.common import asking, held_answer
from pages.common.inputs import loading, state
from pages.common.lessons import library, views
from pages.common.views.reveal import WHICH_CLASS


@dataclass(frozen=True)
class Position:
    name: str
    lesson: Lesson
    number: int

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]

    @property
    def holds(self) -> bool:
        return self.step.hold and views.of(self.step).box

    @property
    def is_off_script(self) -> bool:
        """The class is guessing at a sentence of its own, so the step's answer is not theirs."""
        return self.holds and state.inputs().text != self.step.text

    @property
    def question(self) -> Question | None:
        return Question(WHICH_CLASS) if self.is_off_script else views.question_of(self.step)

    @property
    def has_answer(self) -> bool:
        has_right = self.question is not None and self.question.right is not None
        return self.holds or has_right or views.of(self.step).question is not None

    @property
    def is_answered(self) -> bool:
        if self.holds:
            return not held_answer.is_held()
        return state.inputs().kept.get("answered") == [self.name, self.number]

    @property
    def is_on_stage(self) -> bool:
        mine = state.inputs()
        is_drawn = mine.page == self.step.page and (mine.page == "learn" or not mine.lost)
        return bool(mine.kept.get("stage")) and is_drawn


def position() -> Position | None:
    """The lesson under way and its step, if the browser remembered one that exists."""
    match state.inputs().kept.get("lesson"):
        case [str(name), int(number)] if name in (*library.READY_MADE, library.OWN):
            lesson = library.lesson(name)
            return Position(name, lesson, number) if 0 <= number < len(lesson.steps) else None
    return None


def go(name: str, number: int) -> None:
    mine, there = state.inputs(), Position(name, library.lesson(name), number)
    step = there.step
    source = library.source_of(there.lesson, step.corpus) if step.corpus else None
    loading.expect(None)
    mine.kept.update(lesson=[name, number], stage=True, answered=None)
    mine.kept.update(locked=False, pinned=None, awaited=None)
    if source:
        with state.keeping_owned():
            state.set_scene(source, step.settings, step.text)
    held_answer.turn(there.holds)
    st.session_state.step_shown = None
    if step.page != mine.page:
        state.go_to(step.page)


def onward() -> None:
    """The next word, the room's vote, the answer, the next step: whichever is still to come."""
    if (now := position()) is None:
        return
    if not now.is_on_stage:
        go(now.name, now.number)
    elif now.holds and held_answer.next_word():
        return
    elif not now.is_answered and (now.holds or now.question):
        _ask_or_answer(now)
    else:
        _next_step(now)


def _ask_or_answer(now: Position) -> None:
    offer(now)  # the sentence may have been typed since the page was drawn
    if asking.advance():
        return
    if now.has_answer:
        _answer(now)
    else:
        _next_step(now)


def _answer(now: Position) -> None:
    if now.holds:
        held_answer.show_verdict()
    else:
        state.inputs().kept["answered"] = [now.name, now.number]


def _next_step(now: Position) -> None:
    if now.number + 1 < len(now.lesson.steps):
        go(now.name, now.number + 1)


def back() -> None:
    if now := position():
        go(now.name, max(0, now.number - now.is_on_stage))


def leave_stage() -> None:
    state.inputs().kept["stage"] = False


def end() -> None:
    state.inputs().kept.update(lesson=None, stage=False)
    held_answer.turn(False)


def arrange(now: Position) -> None:
    """Open the step's view on arriving at its page, and again after a reload."""
    mine, shown = state.inputs(), (now.name, now.number)
    if mine.kept.get("stage") and mine.page != now.step.page:
        if "step_shown" in st.session_state:  # a message that was on its way names the page before
            state.go_to(now.step.page)
        leave_stage()  # another address was opened in this tab
    if now.is_on_stage and st.session_state.get("step_shown") != shown:
        st.session_state.step_shown = shown
        views.open_view(now.step)
    told = asking.just_answered()  # on the room's wall, so the stage need not hide it any longer
    if told and told == now.question and now.is_on_stage and not now.is_answered:
        _answer(now)


def offer(now: Position) -> None:
    """The question to the room, and the notes and the answer to the lecturer's own screen."""
    if now.is_off_script:
        held_answer.offer()
        return
    step, steps = now.step, now.lesson.steps
    coming = steps[now.number + 1].title if now.number + 1 < len(steps) else "the end"
    belief = step.corrects and f"Corrects the belief: “{step.corrects}”"
    asking.offer(
        now.question,
        title=f"{now.number + 1}/{len(steps)} · {step.title} · {step.minutes} min",
        notes="\n\n".join(filter(None, [step.point, belief, f"Next: {coming}"])),
        answered=now.is_answered,
    )
