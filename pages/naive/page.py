"""Why "naive": where the assumptions show, and two exact questions about one prediction."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from pages.common import controls, tabs
from pages.common.changes import score_line
from pages.common.display import heading, live, plain_errors, show
from pages.common.experiments import Experiment, try_this
from pages.common.pipeline import Pipeline, current
from pages.naive import assumptions, experiments, what_if, zero_experiments


class Part(NamedTuple):
    idea: str
    draw: Callable[[Pipeline, str], None]
    experiments: tuple[Experiment, ...]


PARTS = {
    "Negation": Part(
        "Naive Bayes assumes that, once the class is known, each word is separate evidence. "
        "So “not” cannot change what “happy” means.",
        assumptions.negation,
        experiments.NEGATION,
    ),
    "Word order": Part(
        "The score is a product, and a product is the same in any order. "
        "Sentences with the same words get the same verdict, whatever they mean.",
        assumptions.word_order,
        experiments.ORDER,
    ),
    "Counted twice": Part(
        "Words are assumed to be independent within a class. "
        "Two that travel together are one clue counted twice, which makes the model too sure.",
        assumptions.counted_twice,
        experiments.TWICE,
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
        experiments.FLIPS,
    ),
    what_if.TEACHERS: Part(
        "All that the model knows came from labelled texts. "
        "These move your verdict most: remove or relabel one, and watch.",
        what_if.teachers,
        experiments.TAUGHT,
    ),
}
TABS = {
    "What is naive?": ["Negation", "Word order", "Counted twice"],
    "Why zero?": ["Zero counts", "Underflow"],
    "What if?": [what_if.FLIP, what_if.TEACHERS],
}


@live
def on_your_text(part: Part, pipeline: Pipeline) -> None:
    part.draw(pipeline, controls.live_box())


pipeline, top = current(), st.container()
name, tab = tabs.bar(TABS)
main, aside = tab.columns([5, 2], gap="large")
with main:  # one part at a time, so that each answers a keystroke right under the box
    title = tabs.choice("Part", TABS[name])
part = PARTS[title]
with top:
    heading("Why “naive”", part.idea)
with aside, plain_errors():
    if name == "Why zero?":
        controls.alpha_slider()
    else:
        controls.variant_picker()
        if title == what_if.FLIP:
            what_if.prior_slider(pipeline)
        show(score_line(pipeline))
    try_this(*part.experiments)
with main:
    on_your_text(part, pipeline)
