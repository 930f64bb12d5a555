"""Learn: the story. At each step the reader bets, the picture answers, and a term gets its name."""

from functools import partial
from pathlib import Path

import streamlit as st

from nbcore import InputError, Recipe
from nbcore.model import Explanation
from nbcore.story.facts import VETOED
from nbcore.story.inbox import SAMPLE, inbox
from nbcore.story.script import StoryStep
from pages.common import asking, tabs
from pages.common.display import component, live, picture
from pages.common.inputs import state
from pages.common.markup import div, notice
from pages.common.pipeline import within_limit
from pages.learn import answering, figure, prose, reader
from pages.learn.formulas import FORMULAS

TYPED_IN = ("fooling", "end")


def pressed(step: StoryStep, pick: str) -> None:
    match pick.split(":"):
        case ["bet", number, choice] if number == str(step.number):
            reader.place_bet(step, int(choice))
            st.rerun()  # only a whole run hands the bet to the tab
        case ["read", number]:
            st.session_state.story_reading = int(number)
        case ["fewer" | "more" | "judge", tried]:
            st.session_state.story_tried = tried
        case ["deeper"]:
            go_deeper(step)
        case ["again"]:
            reader.start_again()
            st.rerun()


def dragged() -> None:
    st.session_state.story_tried = str(st.session_state["story-script"].spam)


def go_deeper(step: StoryStep) -> None:
    page, recipe = step.deeper["page"], Recipe(alpha=step.deeper.get("alpha", 1))
    if page != "project":
        text = reader.text() if step.name in TYPED_IN else step.deeper.get("text", VETOED)
        state.set_scene(state.sample(SAMPLE), recipe, text)
        tabs.turn_to(page, step.deeper.get("tab"))
    if exercise := step.deeper.get("exercise"):
        state.inputs().kept["practice_exercise"] = exercise
    state.go_to(page)


def explained(step: StoryStep) -> Explanation | None:
    if step.name in TYPED_IN:
        return inbox().model.explain(within_limit(reader.text()))
    return inbox().model.explain(VETOED) if step.name == "bars" else None


@live
def tell(step: StoryStep) -> None:
    session, bet, on_pick = st.session_state, reader.bet(step), partial(pressed, step)
    revealed, remark = answering.outcome(step, bet)
    try:
        why = explained(step) if revealed or step.name == "bars" else None
    except InputError as error:  # the box must stay, so that the text can be cut
        why, remark = None, notice(str(error), kind="error")
    scene = figure.scene_of(step, revealed, why, session.get("story_tried", ""))
    backed = None if bet is None or bet == reader.SHOWN else step.choices[bet]
    shown = figure.figure(step, scene, backed, revealed, why, session.get("story_reading"))
    formula = FORMULAS.get(step.name) if revealed else None
    answer = div(
        remark,
        prose.truth(step) if revealed else None if step.choices else prose.skip(step),
        div(formula(scene), css="formula") if formula else None,
        css="story-answer",
        aria_live="polite",
    )
    with st.container(key="story"):
        asked = prose.question(step, bet, revealed)
        picture("story", prose.head(step), asked, answer, shown, on_pick=on_pick)
        with st.container(key="story-box"):
            if step.name in TYPED_IN:
                answering.message_box()
            elif step.asks and not step.choices:
                answering.answer_box()
        picture("story-foot", prose.foot(step, revealed), on_pick=on_pick)
    script = component("story", folder=Path(__file__).parent)
    spam = (scene.imagined or inbox().having()).all_spam
    script(key="story-script", data={"step": step.number, "spam": spam}, on_spam_change=dragged)
    asking.offer(step.question, title=step.title, answered=revealed)


tell(reader.step())
