"""Bag of words and TF-IDF: texts as rows of numbers."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nbcore.questions.tables import corner
from pages.common.changes import what_changed
from pages.common.controls import choice, control, live_box, locked, setting
from pages.common.display import heading, live, picked, picture, plain_errors, show
from pages.common.experiments import try_this
from pages.common.inputs import state
from pages.common.markup import div, notice
from pages.common.pipeline import Pipeline, current, previous
from pages.features.experiments import EXPERIMENTS
from pages.features.heat_view import cell_arithmetic, chosen_cell, heat_map, left_out

VIEWS = {"count": "Counts", "binary": "Presence", "tf": "TF", "idf": "IDF", "tfidf": "TF-IDF"}


@live
def bag_of_words(pipeline: Pipeline, arithmetic: DeltaGenerator) -> None:
    box, views, find = st.columns([8, 7, 3], vertical_alignment="bottom")
    with box:
        text = live_box()
    # A new weighting gives a new key, so the table turns to what the model now sees.
    key = f"view-{pipeline.recipe.weighting}"
    st.session_state.setdefault(key, pipeline.recipe.weighting)
    views.segmented_control("Show", VIEWS, format_func=VIEWS.__getitem__, required=True, key=key)
    view = st.session_state[key]
    query = find.text_input("Find words", live=True, type="search", key="find")
    why = pipeline.explain(text)
    table = corner(pipeline.features, why.columns, why.counts, query)
    if len(table.columns) == 0:
        show(notice("No term of the vocabulary matches."))
        arithmetic.empty()
        return
    cell = chosen_cell(table, picked("heat"))
    heat = heat_map(table, view, pipeline.palette, cell)
    picture("heat", heat, left_out(table, why.unknown))
    arithmetic.html(div(cell_arithmetic(table, view, cell), css="nb"))


def vocabulary_limits(pipeline: Pipeline) -> None:
    setting(st.number_input, "min_df", min_value=1, max_value=10**6, help="A number of texts.")
    control(
        st.slider,
        "max_df",
        round(pipeline.recipe.max_df * 100),
        lambda share: state.change(max_df=share / 100),
        min_value=0,
        max_value=100,
        format="%d%%",
    )
    control(
        st.number_input,
        "max_features",
        pipeline.recipe.max_features or 0,
        lambda cap: state.change(max_features=cap or None),
        label="Vocabulary cap (0 for none)",
        min_value=0,
        max_value=10**8,
        step=100,
    )


pipeline = current()
heading(
    "Bag of words and TF-IDF",
    "Each text becomes a row of numbers, one for each word, and its word order is lost. "
    "Select a cell to see where its number comes from.",
)
top = st.container()
main, aside = st.columns([5, 2], gap="large")
with main:
    try_this(*EXPERIMENTS)
    slot = st.empty()
with top:
    bag_of_words(pipeline, slot)
with main, plain_errors():
    show(what_changed(previous(), pipeline))
with aside:
    choice("weighting", label="The model learns from")
    choice("tfidf_form")
    setting(st.toggle, "sublinear_tf", help="1 + ln(count) in place of TF.")
    if not locked():
        with st.expander("Limit the vocabulary", expanded=pipeline.recipe.min_df > 1):
            vocabulary_limits(pipeline)
