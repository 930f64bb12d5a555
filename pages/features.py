"""Bag of words and TF-IDF: texts as rows of numbers."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nbcore.questions.tables import corner
from nbcore.ui import state
from nbcore.ui.controls import choice, control, live_box, locked, setting
from nbcore.ui.display import heading, live, picked, picture, plain_errors, show
from nbcore.ui.experiments import try_this
from nbcore.ui.lab import Lab, current, previous
from nbcore.ui.markup import div, notice
from nbcore.ui.trials import FEATURES
from nbcore.ui.views.changes import what_changed
from nbcore.ui.views.heat import cell_arithmetic, chosen_cell, heat_map, left_out

VIEWS = {"count": "Counts", "binary": "Presence", "tf": "TF", "idf": "IDF", "tfidf": "TF-IDF"}


@live
def bag_of_words(lab: Lab, arithmetic: DeltaGenerator) -> None:
    box, views, find = st.columns([8, 7, 3], vertical_alignment="bottom")
    with box:
        text = live_box()
    # A new weighting gives a new key, so the table turns to what the model now sees.
    key = f"view-{lab.recipe.weighting}"
    st.session_state.setdefault(key, lab.recipe.weighting)
    views.segmented_control(
        "Show",
        VIEWS,
        format_func=VIEWS.__getitem__,
        required=True,
        key=key,
    )
    view = st.session_state[key]
    query = find.text_input("Find words", live=True, type="search", key="find")
    why = lab.explain(text)
    table = corner(lab.features, why.columns, why.counts, query)
    if len(table.columns) == 0:
        show(notice("No term of the vocabulary matches."))
        arithmetic.empty()
        return
    cell = chosen_cell(table, picked("heat"))
    heat = heat_map(table, view, lab.palette, cell)
    picture("heat", heat, left_out(table, why.unknown))
    arithmetic.html(div(cell_arithmetic(table, view, cell), css="nb"))


def vocabulary_limits(lab: Lab) -> None:
    setting(st.number_input, "min_df", min_value=1, max_value=10**6, help="A number of texts.")
    control(
        st.slider,
        "max_df",
        round(lab.recipe.max_df * 100),
        lambda share: state.change(max_df=share / 100),
        min_value=0,
        max_value=100,
        format="%d%%",
    )
    control(
        st.number_input,
        "max_features",
        lab.recipe.max_features or 0,
        lambda cap: state.change(max_features=cap or None),
        label="Vocabulary cap (0 for none)",
        min_value=0,
        max_value=10**8,
        step=100,
    )


lab = current()
heading(
    "Bag of words and TF-IDF",
    "Each text becomes a row of numbers, one for each word, and its word order is lost. "
    "Select a cell to see where its number comes from.",
)
top = st.container()
main, aside = st.columns([5, 2], gap="large")
with main:
    try_this(*FEATURES)
    slot = st.empty()
with top:
    bag_of_words(lab, slot)
with main, plain_errors():
    show(what_changed(previous(), lab))
with aside:
    choice("weighting", label="The model learns from")
    choice("tfidf_form")
    setting(st.toggle, "sublinear_tf", help="1 + ln(count) in place of TF.")
    if not locked():
        with st.expander("Limit the vocabulary", expanded=lab.recipe.min_df > 1):
            vocabulary_limits(lab)
