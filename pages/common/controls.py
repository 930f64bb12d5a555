"""The controls that several pages share: the sentence and the settings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from nbcore.evaluate.compared_models import key_of
from nbcore.recipe import CHOICES
from pages.common import held_answer
from pages.common.display import Finished, show
from pages.common.inputs import history, state
from pages.common.inputs.binding import bind
from pages.common.markup import p
from pages.common.numbers import probability
from pages.common.pipeline import Pipeline, within_limit
from pages.common.server import tuning
from pages.common.views.prediction import leading_pair
from pages.common.wording import SETTINGS, value_name

ALPHAS = (0, 0.001, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 20, 50, 100)
VARIANTS = ("Multinomial", "Binary", "Bernoulli", "Complement", "Gaussian")


def locked() -> bool:
    """Whether the lecturer's link hides the controls."""
    return bool(state.inputs().kept.get("locked"))


def projector_switch(where: str) -> None:
    kept = state.inputs().kept
    name, is_on = f"projector-{where}", bool(kept.get("projector"))
    bind(st.toggle, name, is_on, lambda on: kept.update(projector=on), label="Projector")


def live_box(long: bool = False, optional: bool = False) -> str:
    """The sentence that travels. Call it inside a `display.live` part.

    While the answer is held that part ends here, or, if the sentence is `optional`, gets none.
    """
    mine = state.inputs()

    def typed(text: str) -> None:
        was_held = held_answer.is_held()
        history.type_text(text)
        tuning.note_keystroke()
        # An experiment's note is about the text before, and a new question quiets the whole page.
        if st.session_state.pop("experiment", None) or held_answer.is_held() != was_held:
            st.rerun()

    box = partial(bind, redraw=False, label="Your text")
    if long:
        box(st.text_area, "live-long", mine.text, typed, height=160)
    else:
        # A browser drops line breaks from a one-line box, which would join the words around them.
        one_line = mine.text.replace("\r", " ").replace("\n", " ")
        box(st.text_input, "live-box", one_line, typed, live="0ms", autocomplete="off")
    if not held_answer.is_held():
        return within_limit(mine.text)
    if optional:
        held_answer.note()
        return ""
    held_answer.word_by_word()
    raise Finished


def setting(widget: Callable[..., Any], name: str, **keywords: Any) -> None:
    """Any widget as the control of one Recipe field."""
    value = getattr(state.inputs().recipe, name)
    control(widget, name, value, lambda new: state.change(**{name: new}), **keywords)


def control(
    widget: Callable[..., Any],
    name: str,
    value: Any,
    write: Callable[[Any], None],
    /,
    **keywords: Any,
) -> None:
    """A control of the settings; one that a lecturer's link can hide."""
    if not locked():
        keywords.setdefault("label", SETTINGS.get(name))
        bind(widget, name, value, write, **keywords)


def choice(name: str, options: Sequence[Any] | None = None, **keywords: Any) -> None:
    named = {"options": options or CHOICES[name], "format_func": lambda v: value_name(name, v)}
    setting(st.selectbox, name, **named, **keywords)


def alpha_slider() -> None:
    recipe = state.inputs().recipe
    setting(
        st.select_slider,
        "alpha",
        options=sorted({*map(float, ALPHAS), recipe.alpha}),
        format_func=lambda alpha: f"{alpha:g}",
        disabled=not recipe.kind.smoothed,
    )


def variant_picker() -> None:
    """The kinds of Naive Bayes. Binary is the multinomial model on presence."""
    now = value_name("classifier", key_of(state.inputs().recipe))

    def write(variant: str) -> None:
        if variant == "Binary":
            state.change(classifier="multinomial", weighting="binary")
        else:
            mine = state.inputs()
            weighting = mine.recipe.weighting
            if weighting == "binary":
                weighting = mine.kept.get("displaced", "count")
            state.change(classifier=variant.lower(), weighting=weighting)

    options = list(dict.fromkeys([*VARIANTS, now]))
    control(st.selectbox, "variant", now, write, label="Kind of Naive Bayes", options=options)


def moved_class(pipeline: Pipeline, text: str) -> str:
    """The class whose prior is set, or else one of the two that the text's bars lie between."""
    if pipeline.recipe.prior_class or len(pipeline.corpus.classes) == 2 or held_answer.is_held():
        return pipeline.recipe.prior_class or pipeline.palette.order[0]
    return pipeline.model.classes[leading_pair(pipeline.explain(text), pipeline.palette)[0]]


def prior_slider(pipeline: Pipeline, name: str) -> None:
    """The prior of one class; the others share the rest. Class names stay out of the labels."""
    if locked() or not (pipeline.recipe.kind.naive_bayes and pipeline.recipe.kind.has_prior):
        return

    def set_prior(label: str, prior: float) -> None:
        state.change(prior_class=label, prior=prior)

    priors = pipeline.model.priors
    exact = priors[name]
    on_slider = min(max(round(exact, 3), 0.001), 0.999) if 0 < exact < 1 else exact
    beyond = None if on_slider == round(exact, 3) else f": {probability(exact)}"
    if len(priors) == 2 or beyond:
        show(p("Prior of ", pipeline.palette.key(name), beyond, css="widget-label"))
    if len(priors) > 2:
        control(
            st.selectbox,
            "prior_class",
            name,
            lambda label: set_prior(label, priors[label]),
            label="Prior of",
            options=pipeline.palette.order,
        )
    control(
        st.slider,
        "prior",
        float(on_slider),
        lambda prior: set_prior(name, prior),
        min_value=0.0,
        max_value=1.0,
        step=0.001,
        format="%.3f",
        label_visibility="collapsed",
    )
