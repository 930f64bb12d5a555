"""VADER: a rated word list and a few rules, beside the model that learnt from your labels."""

import streamlit as st

from nbcore.vader.polarity import can_be_told
from pages.common import controls, tabs
from pages.common.display import heading, plain_errors, show
from pages.common.experiments import try_this
from pages.common.inputs import state
from pages.common.markup import b, notice, small
from pages.common.pipeline import Pipeline, current
from pages.vader import beside
from pages.vader.experiments import ON_TEST_SET, ON_TEXT


def not_scored(pipeline: Pipeline) -> None:
    if pipeline.polarity.ask:
        show(notice(pipeline.polarity.reason))
        beside.ask_sides(pipeline)
        return
    show(notice(b("VADER does not apply here. "), pipeline.polarity.reason, " Nothing is scored."))
    if controls.locked():
        return
    st.button("Use the reviews sample", on_click=state.use, args=(state.sample("reviews"),))
    if pipeline.source.kind != "sample" and can_be_told(pipeline.corpus):
        with st.expander("These classes are feelings after all"):
            beside.ask_sides(pipeline)


def side_by_side(pipeline: Pipeline) -> None:
    parts = [beside.BY_CLASS, "On the test set"]  # the tab's title in stored links
    name, tab = tabs.bar({"Your text": [], "On held-out texts": parts})
    on_text = name == "Your text"
    if not on_text:
        pipeline.require_a_sample()
    main, aside = tab.columns([3, 1], gap="medium")
    with aside, plain_errors():
        long = on_text and st.toggle("Long text", key="long", persist_state="session")
        beside.cut_slider()
        if pipeline.source.positive:
            beside.ask_sides(pipeline)
        try_this(*(ON_TEXT if on_text else ON_TEST_SET))
        if on_text:
            show(small("Dashed: before the rules. The compound score is not a probability."))
    with main:
        if on_text:
            beside.on_your_text(pipeline, long)
        else:
            beside.on_the_test_set(pipeline)


pipeline = current()
heading(
    "VADER",
    "VADER needs no training: it adds up ratings from a word list, adjusted by a few rules. "
    "Naive Bayes has no rules, only your labels.",
)
if pipeline.polarity.applies:
    side_by_side(pipeline)
else:
    not_scored(pipeline)
