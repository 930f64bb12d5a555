"""Priors and likelihoods: what training counts."""

import streamlit as st

from pages.common import controls, tabs
from pages.common.changes import what_changed
from pages.common.display import heading, picked, picture, show
from pages.common.experiments import try_this
from pages.common.pipeline import Pipeline, current, previous
from pages.common.views import arithmetic
from pages.common.views.prediction import Pair
from pages.training import tables
from pages.training.experiments import experiments
from pages.training.likelihoods_view import shown_classes, theorem
from pages.training.source_code import source_code

TABS = {"Likelihoods": [], "Telling words": ["Word map"], "Step by step": ["The code"]}
PARTS = dict(zip(TABS, (tables.table, tables.telling, tables.step_by_step), strict=True))


def compared_classes(pipeline: Pipeline) -> Pair:
    """λ is a ratio of two classes, so with more the user chooses which."""
    names = pipeline.palette.order
    first, second = names[:2]
    if len(names) > 2:
        first = st.selectbox("λ compares", names)
        second = st.selectbox("with", [name for name in names if name != first])
    return pipeline.model.classes.index(first), pipeline.model.classes.index(second)


pipeline = current()
model, palette = pipeline.model, pipeline.palette
heading(
    "Priors and likelihoods",
    "Training is counting. The prior says how common each class is, "
    "and a likelihood how common a word is within a class.",
)
top = st.container()
name, tab = tabs.bar(TABS)
main, aside = tab.columns([5, 2], gap="large")
with aside:
    controls.alpha_slider()
    controls.variant_picker()
    pair = compared_classes(pipeline)
    try_this(*experiments(pair))
    show(what_changed(previous(), pipeline))
with main:
    PARTS[name](pipeline, pair)
    if name == "Telling words" and (fold := tabs.fold("Word map")):
        with fold, st.container(key="word-map"):
            tables.frequency_map(pipeline, pair)
with tab:
    if name == "Step by step" and (fold := tabs.fold("The code")):
        with fold:
            source_code(pipeline)
with top:
    prior = arithmetic.prior(model, palette, pair) if picked("theorem") else None
    picture("theorem", theorem(model, palette, shown_classes(model, palette, pair)), prior)
