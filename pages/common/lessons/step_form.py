"""The dialog in which a step of the lecturer's own lesson is added or edited."""

import secrets
from dataclasses import dataclass, field, replace

import streamlit as st

from nbcore.errors import InputError
from nbcore.lessons.lesson import OwnCorpus, Step
from nbcore.lessons.question import Question
from nbcore.lessons.steps import LONGEST, MOST_CHOICES, MOST_MINUTES, Table, from_table, to_table
from nbcore.recipe import Recipe
from pages.common import held_answer
from pages.common.controls import locked
from pages.common.display import plain_errors, show
from pages.common.inputs import state
from pages.common.inputs.state import Source
from pages.common.lessons import giving, library, views
from pages.common.markup import b, p, quote, small
from pages.common.pipeline import current
from pages.common.views.reveal import WHICH_CLASS
from pages.common.wording import differences


@dataclass(frozen=True)
class Draft:
    step: Step
    place: int
    is_new: bool = False
    views: list[str] = field(default_factory=list)  # to choose from
    source: Source | None = None  # a corpus that the lesson may not have yet
    key: str = field(default_factory=lambda: secrets.token_hex(4))


def add_button() -> None:
    """It draws the dialog too, whoever opened it: the draft keeps that open through reruns."""
    mine = state.inputs()
    if mine.page in views.VIEWS and not locked():
        icon = ":material/playlist_add:"
        st.button("Add this as a step", on_click=_add_here, icon=icon, disabled=bool(mine.lost))
    if draft := st.session_state.get("draft"):
        title = "Add a step" if draft.is_new else "Edit the step"
        st.dialog(title, width="large", on_dismiss=_close)(_form)(draft)


def edit(place: int) -> None:
    step = library.own().steps[place]
    st.session_state.draft = Draft(step, place, views=views.NAMES[step.page])


def add(step: Step) -> None:
    st.session_state.draft = Draft(step, len(library.own().steps), True, [step.view])


def _add_here() -> None:
    mine, now, shown = state.inputs(), giving.position(), views.here()
    view = views.VIEWS[mine.page][shown[0]]
    holds = held_answer.is_on() and view.box
    step = Step(
        title=shown[0],
        page=mine.page,
        view=shown[0],
        selected=views.selected_in(shown[0]),
        corpus=mine.source.name,
        text=mine.text,
        settings=mine.recipe,
        hold=holds,
        question=_which_class() if holds else None,
    )
    place = now.number + 1 if now and now.name == library.OWN else len(library.own().steps)
    st.session_state.draft = Draft(step, place, True, shown, mine.source)


def _which_class() -> Question | None:
    pipeline = current()
    try:
        label = pipeline.explain(state.inputs().text).label
    except InputError:  # the page says why there is no model
        return None
    classes = pipeline.palette.order if len(pipeline.palette.order) <= MOST_CHOICES else ()
    return Question(WHICH_CLASS, classes, classes.index(label) if label in classes else None)


def _close() -> None:
    st.session_state.pop("draft", None)


def _form(draft: Draft) -> None:
    with st.container(key=f"step-form-{draft.key}"):
        shown, asked = st.columns(2, gap="large")
        with shown:
            table, place = _what_is_shown(draft)
        with asked:
            if own := views.VIEWS[draft.step.page][table["view"]].question:
                show(small("Learn asks its own question:"), p(own.text))
            else:
                table |= _what_is_asked(draft)
    if st.button("Add the step" if draft.is_new else "Save the step", type="primary"):
        with plain_errors():
            _save(draft, from_table(to_table(draft.step) | table, views.NAMES), place)
            _close()
            st.rerun()


def _text(draft: Draft, name: str, label: str, lines: int = 1) -> Table:
    value, key = to_table(draft.step).get(name, ""), f"{name}-{draft.key}"
    if lines == 1:
        return {name: st.text_input(label, value, LONGEST[name], key, autocomplete="off")}
    return {name: st.text_area(label, value, 24 * lines + 28, key=key)}


def _what_is_shown(draft: Draft) -> tuple[Table, int]:
    step, last = draft.step, len(library.own().steps) + draft.is_new
    table = _text(draft, "title", "Title") | _text(draft, "point", "The point to make", 4)
    with st.container(horizontal=True, wrap=False):
        table["view"] = view = step.view or draft.views[0]
        if step.page != "learn":  # whose views are only numbers
            table["view"] = st.selectbox("The wall shows", draft.views, draft.views.index(view))
        table["minutes"] = st.number_input("Minutes", 1, MOST_MINUTES, step.minutes, width=125)
        place = st.number_input("Step number", 1, last, draft.place + 1, width=125) - 1
    if step.corpus:
        table |= _text(draft, "text", "The sentence", 2)
        changed = (f"; {name}: {new}" for name, _, new in differences(Recipe(), step.settings))
        corpus = draft.source.title if draft.source else step.corpus
        show(small("Corpus: ", b(quote(corpus, 60)), quote("".join(changed), 300)))
    can_hold = views.VIEWS[step.page][table["view"]].box
    table["hold"] = can_hold and st.checkbox("Hold the answer, and go word by word", step.hold)
    return table, place


def _what_is_asked(draft: Draft) -> Table:
    asked = draft.step.question or Question("")
    table = _text(draft, "question", "The question")
    lines = st.text_area("Choices for a vote, one a line", "\n".join(asked.choices), 124)
    choices = table["choices"] = [line.strip() for line in lines.splitlines() if line.strip()]
    was = to_table(draft.step).get("right")
    right = st.selectbox(
        "The right choice",
        choices,
        choices.index(was) if was in choices else None,
        placeholder="None: it is a matter of opinion",
    )
    return table | {"right": right or ""} | _text(draft, "answer", "What to say at the answer", 2)


def _save(draft: Draft, step: Step, place: int) -> None:
    lesson, source = library.own(), draft.source
    if source and source.kind != "sample":
        own = OwnCorpus(source.corpus, source.positive, source.negative, source.origin)
        step = replace(step, corpus=lesson.name_for(own, source.name))
        lesson = replace(lesson, corpora={**lesson.corpora, step.corpus: own})
    if draft.is_new:
        library.keep(lesson.with_step(step, place))
        st.toast(f"Added as step {place + 1}. Your lesson is on the Teach page.")
    else:
        library.keep(lesson.with_change(draft.place, step, place))
