"""VADER: a rated word list and a few rules, beside the model that learnt from your labels."""

import streamlit as st

from nbcore.ui import controls, state
from nbcore.ui.display import heading, plain_errors, show
from nbcore.ui.experiments import try_this
from nbcore.ui.lab import Lab, current
from nbcore.ui.markup import b, notice, small
from nbcore.ui.sections import vader
from nbcore.ui.sections.vader_trials import ON_TEST_SET, ON_TEXT
from nbcore.vader.polarity import can_be_told


def not_scored(lab: Lab) -> None:
    if lab.polarity.ask:
        show(notice(lab.polarity.reason))
        vader.ask_sides(lab)
        return
    show(notice(b("VADER does not apply here. "), lab.polarity.reason, " Nothing is scored."))
    if controls.locked():
        return
    st.button("Use the reviews sample", on_click=state.use, args=(state.sample("reviews"),))
    if lab.source.kind != "sample" and can_be_told(lab.corpus):
        with st.expander("These classes are feelings after all"):
            vader.ask_sides(lab)


def side_by_side(lab: Lab) -> None:
    tabs = st.tabs(["Your text", "On the test set"], key="vader-tab", on_change="rerun")
    on_text = not tabs[1].open
    main, aside = tabs[0 if on_text else 1].columns([3, 1], gap="medium")
    with aside, plain_errors():
        long = on_text and st.toggle("Long text", key="long", persist_state="session")
        vader.cut_slider()
        if lab.source.positive:
            vader.ask_sides(lab)
        try_this(*(ON_TEXT if on_text else ON_TEST_SET))
        if on_text:
            show(small("Dashed: before the rules. The compound score is not a probability."))
    with main:
        if on_text:
            vader.on_your_text(lab, long)
        else:
            vader.on_the_test_set(lab)


lab = current()
heading(
    "VADER",
    "VADER needs no training: it adds up ratings from a word list, adjusted by a few rules. "
    "Naive Bayes has no rules, only your labels.",
)
if lab.polarity.applies:
    side_by_side(lab)
else:
    not_scored(lab)
