"""Choosing the classifier that every page uses, and seeing how each one works."""

from collections.abc import Sequence

import streamlit as st

from nbcore.evaluate.compare import Informative, code_of
from nbcore.evaluate.compared_models import COMPARED_MODELS, RECIPES, key_of, recipe_of
from pages.common import controls
from pages.common.display import show
from pages.common.inputs import state
from pages.common.markup import Content, Html, join, p, small, table, token
from pages.common.model_names import name_of
from pages.common.numbers import number
from pages.common.palette import Palette
from pages.compare.comparison import Comparison

PENALTIES = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0)


def classifier_picker() -> None:
    recipe = state.inputs().recipe
    controls.control(
        st.selectbox,
        "classifier",
        key_of(recipe),
        lambda key: state.set_recipe(recipe_of(key, recipe)),
        label="Use on all pages",
        options=RECIPES,
        format_func=name_of,
    )


def penalty_picker() -> None:
    now = state.inputs().recipe.c or 0.0
    controls.control(
        st.selectbox,
        "c",
        now,
        lambda c: state.change(c=c or None),
        options=sorted({0.0, *PENALTIES, now}),
        format_func=lambda c: f"{c:g}" if c else "Each model's usual",
    )


def workings(comparison: Comparison) -> None:
    keys = comparison.keys
    key = st.selectbox("Model", keys, keys.index("nltk"), name_of, key="workings", width=320)
    result = comparison.results().get(key)
    show(p(COMPARED_MODELS[key].about, css="idea"))
    if result and result.informative:
        show(_informative_features(result.informative, comparison.pipeline.palette))
    show(p("The code that runs", css="label"))
    st.code(code_of(key), wrap_lines=True)


def _informative_features(features: Sequence[Informative], palette: Palette) -> Html:
    rows: list[list[Content]] = [
        [
            [token(one.term), None if one.present else " absent"],
            [palette.chip(one.likeliest), " : ", palette.chip(one.rarest)],
            f"{number(one.ratio, 1)} : 1",
        ]
        for one in features
    ]
    header = ["Most informative features", "Classes", "Ratio"]
    return join(
        table(header, rows, "NLTK's most informative features", css="narrow"),
        small("NLTK passes over a word that only one class has, however telling it is."),
    )
