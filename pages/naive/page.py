"""Why "naive": where the assumptions show, and two exact questions about one prediction."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from pages.common import controls
from pages.common.display import heading, live, plain_errors, show
from pages.common.experiments import Experiment, try_this
from pages.common.pipeline import Pipeline, current
from pages.common.views.changes import score_line
from pages.naive import assumptions, what_if, zero_experiments
from pages.naive import experiments as trials


class Part(NamedTuple):
    idea: str
    draw: Callable[[Pipeline, str], None]
    experiments: tuple[Experiment, ...]


PARTS = {
    "Negation": Part(
        "Naive Bayes assumes that, once the class is known, each word is separate evidence. "
        "So “not” cannot change what “happy” means.",
        assumptions.negation,
        trials.NEGATION,
    ),
    "Word order": Part(
        "The score is a product, and a product is the same in any order. "
        "Sentences with the same words get the same verdict, whatever they mean.",
        assumptions.word_order,
        trials.ORDER,
    ),
    "Counted twice": Part(
        "Words are assumed to be independent within a class. "
        "Two that travel together are one clue counted twice, which makes the model too sure.",
        assumptions.counted_twice,
        trials.TWICE,
    ),
    "Zero counts": Part(
        "A word that a class never saw makes its whole product zero, whatever the others say. "
        "Smoothing turns that veto into a vote.",
        assumptions.zero_count,
        zero_experiments.ZERO,
    ),
    "Underflow": Part(
        "A long product of small numbers falls below the least that a computer can hold. "
        "A sum of logarithms ranks the classes in the same way, at any length.",
        assumptions.underflow,
        zero_experiments.UNDERFLOW,
    ),
    what_if.FLIP: Part(
        "A verdict is only as firm as the smallest change that overturns it. "
        "Here are two such changes: to the words, and to the prior.",
        what_if.flips,
        trials.FLIPS,
    ),
    what_if.TEACHERS: Part(
        "All that the model knows came from labelled texts. "
        "These move your prediction most: remove or relabel one, and watch.",
        what_if.teachers,
        trials.TAUGHT,
    ),
}


@live
def experiment(part: Part, pipeline: Pipeline) -> None:
    part.draw(pipeline, controls.live_box())


pipeline, top = current(), st.container()
tabs = dict(zip(PARTS, st.tabs(list(PARTS), key="naive-tab", on_change="rerun"), strict=True))
name = next(name for name, tab in tabs.items() if tab.open)
with top:
    heading("Why “naive”", PARTS[name].idea)
main, aside = tabs[name].columns([5, 2], gap="large")
with aside, plain_errors():
    if name in ("Zero counts", "Underflow"):
        controls.alpha_slider()
    else:
        controls.variant_picker()
    if name == what_if.FLIP:
        what_if.prior_slider(pipeline)
    show(score_line(pipeline))
    try_this(*PARTS[name].experiments)
with main:
    experiment(PARTS[name], pipeline)
