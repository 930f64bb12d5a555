"""What would flip it? Who taught it that? Both answers can be acted on, and so checked."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import streamlit as st

from nbcore.evaluate.portable import without_texts
from nbcore.model import Explanation, Model
from nbcore.questions import flipping, influence
from nbcore.questions.flipping import Flip
from nbcore.questions.influence import CANDIDATES, Influence, has_closed_form
from nbcore.questions.removals import Words
from pages.common import background, controls
from pages.common.controls import locked
from pages.common.display import picked, picture, show
from pages.common.inputs import state
from pages.common.inputs.binding import bind
from pages.common.markup import notice, p, small
from pages.common.numbers import plural
from pages.common.pipeline import Pipeline
from pages.common.views.arithmetic import opened
from pages.common.views.prediction import said, word_bars
from pages.naive import what_if_view as views

FLIP, TEACHERS = "What would flip it?", "Who taught it that?"


def _model_key(pipeline: Pipeline) -> tuple[object, ...]:
    return pipeline.corpus.digest, pipeline.recipe


def prior_slider(pipeline: Pipeline) -> None:
    """Chooses the class that `flips` moves too. Typing redraws only that, so the choice stands."""
    st.session_state["moved-class"] = moved = controls.moved_class(pipeline, state.inputs().text)
    controls.prior_slider(pipeline, moved)


def flips(pipeline: Pipeline, text: str) -> None:
    why, pick, classes = pipeline.explain(text), picked("flips"), pipeline.model.classes
    moved = st.session_state["moved-class"]
    tipping = flipping.tipping_prior(why, classes.index(moved))
    pair = pipeline.palette.pair(
        classes, [tipping.moved, tipping.against] if tipping else why.ranking
    )
    left, right = st.columns(2)
    with right:
        show(views.tipping_point(why, tipping, pipeline.palette))
        if tipping and not (prior := tipping.just_past(why)):
            show(p("No prior that can be set is so extreme: these words settle it."))
        elif tipping and not locked():
            st.button("Move the prior past it", on_click=_set_prior, args=(moved, prior))
    with left:
        key = (*_model_key(pipeline), text)
        further = st.session_state.get("search-further") == key
        limit = flipping.THOROUGH if further else flipping.QUICK
        quick = not further and flipping.is_quick(pipeline.model, text)
        model = pipeline.model if quick else without_texts(pipeline.model)
        background.run(
            "flip",
            (key, limit),
            partial(flipping.search, model, text, limit),
            partial(_fewest, Words(why), pipeline, None if further else key),
            lambda found: (found[-1].spent if found else 0, "Removing words"),
            quick,
        )
    bars = word_bars(why, pipeline.palette, waterfall=True, chosen=pick, pair=pair)
    picture("flips", bars, opened(why, pipeline.palette, pick, pair))


def _set_prior(name: str, prior: float) -> None:
    state.change(prior_class=name, prior=prior)
    st.rerun()


def _fewest(words: Words, pipeline: Pipeline, further: object, found: list[Flip]) -> None:
    def remove(text: str) -> None:
        state.set_text(text)
        st.rerun()

    def search_further() -> None:
        st.session_state["search-further"] = further
        st.rerun()

    if not found:
        return
    flip = found[-1]
    rest = words.without(flip.removal) if flip.removal else ""
    show(views.fewest(words, flip, pipeline.model.explain(rest), pipeline.palette))
    with st.container(horizontal=True):
        if flip.removal:
            label = "Remove it" if len(flip.removal) == 1 else "Remove them"
            st.button(label, on_click=remove, args=(rest,))
        if further and flip.cut_short:
            st.button("Search further", on_click=search_further)


@dataclass(frozen=True)
class Teacher:
    """The training text in hand, and what has been done to it. The corpus itself never changes."""

    model: object  # the key of the model that learnt from it
    row: int
    done: bool = False
    label: str | None = None  # once done, None means removed


def teachers(pipeline: Pipeline, text: str) -> None:
    why, model = pipeline.explain(text), pipeline.model
    if np.isinf(why.scores.max()) and why.label is None:
        show(notice("Zero counts leave no verdict for a text to have taught. Set α above 0."))
        return
    retrainings = 1 if has_closed_form(model) else min(CANDIDATES, len(model.features.rows))
    show(
        p("The model says ", said(why, pipeline.palette), ". Each bar is one text's part in that.")
    )
    background.run(
        "teachers",
        (*_model_key(pipeline), text),
        partial(influence.influences, model, text),
        partial(_teachers, pipeline, why),
        lambda found: (len(found) / retrainings, "Retraining without each text"),
        influence.is_quick(model, retrainings),
    )


def _teachers(pipeline: Pipeline, why: Explanation, updates: list[Influence]) -> None:
    if not updates:
        return
    found, key = updates[-1], _model_key(pipeline)
    leaders = found.rows[found.strongest(views.MOST_TEACHERS)].tolist()
    teacher = st.session_state.get("teacher")
    if teacher is None or teacher.model != key or not (teacher.done or teacher.row in leaders):
        teacher = Teacher(key, leaders[0]) if leaders else None
    if teacher is None:
        show(notice(_why_nobody(found)))
        return
    picture(
        "teachers",
        views.teachers(why, found, pipeline.palette, teacher.row),
        small(_method(pipeline.model, found)),
        views.lesson_of(why, found, teacher.row, pipeline.palette),
        on_pick=lambda row: _begin(Teacher(key, int(row))),
    )
    _buttons(pipeline, why, teacher)
    if teacher.done:
        _watch(pipeline, why, teacher)


def _why_nobody(found: Influence) -> str:
    if np.isnan(found.gaps).all():
        return "Without any one of these texts there is nothing to train: each is needed."
    return "No single training text moves this verdict."


def _method(model: Model, found: Influence) -> str:
    texts = plural(len(model.features.rows), "training text")
    if has_closed_form(model):
        return f"Exact for all {texts}: each one's counts are subtracted."
    if len(found.rows) == len(model.features.rows):
        return f"Exact: the model was retrained without each of the {texts}."
    return (
        "These settings have no closed form, so the model was retrained without each of "
        f"{len(found.rows)} likely texts. Each bar is exact; another of the {texts} may do more."
    )


def _begin(teacher: Teacher) -> None:
    st.session_state.teacher = teacher


def _buttons(pipeline: Pipeline, why: Explanation, teacher: Teacher) -> None:
    def button(name: str, new: Teacher) -> None:
        st.button(name, on_click=_begin, args=(new,), disabled=new == teacher)

    own, classes = pipeline.corpus.labels[teacher.row], why.model.classes
    rivals = [classes[place] for place in why.ranking if classes[place] != own]
    with st.container(horizontal=True, vertical_alignment="center"):
        button("Remove it", Teacher(teacher.model, teacher.row, True))
        button("Relabel it", Teacher(teacher.model, teacher.row, True, teacher.label or rivals[0]))
        if teacher.label and len(rivals) > 1:
            bind(
                st.selectbox,
                "relabel",
                teacher.label,
                lambda new: _begin(replace(teacher, label=new)),
                redraw=False,
                label="As",
                options=sorted(rivals),
                label_visibility="collapsed",
                width=180,
            )
        button("Put it back", Teacher(teacher.model, teacher.row))


def _watch(pipeline: Pipeline, why: Explanation, teacher: Teacher) -> None:
    label = teacher.label
    what = "removed" if label is None else ["relabelled ", pipeline.palette.key(label)]

    def draw(models: list[Model]) -> None:
        for model in models:
            show(
                views.after_retraining(why, model.explain(why.trace.text), pipeline.palette),
                small("With that text ", what, "; dashed, as it was. Your corpus is unchanged."),
            )

    work = partial(influence.retrain, pipeline.model, teacher.row, label)
    quick = influence.is_quick(pipeline.model, retrainings=2)
    background.run("retrained", teacher, work, draw, lambda _: (0, "Retraining"), quick)
