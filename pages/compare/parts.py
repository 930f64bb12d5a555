"""The Compare page's controls, its live sentence, each model's code, and its experiments."""

from dataclasses import replace

import streamlit as st

from nbcore.evaluate.compare import Result, code_of
from nbcore.evaluate.compared_models import COMPARED_MODELS, key_of, recipe_of
from pages.common import controls
from pages.common.comparison import Comparison
from pages.common.display import live, picked, picture, show
from pages.common.experiments import Experiment, Moment
from pages.common.inputs import state
from pages.common.markup import Content, b, p, small
from pages.common.numbers import percent, signed
from pages.common.views.rivals import informative_features, rivals
from pages.common.views.scoreboard import finished, leader, name_of

PENALTIES = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0)


def classifier_picker() -> None:
    recipe = state.inputs().recipe
    controls.control(
        st.selectbox,
        "contender",
        key_of(recipe),
        lambda key: state.set_recipe(recipe_of(key, recipe)),
        label="Use on all pages",
        options=[key for key, one in COMPARED_MODELS.items() if one.classifier],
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


@live
def sentence(comparison: Comparison) -> None:
    text, models = controls.live_box(), comparison.models()
    read = next(iter(models.values())).explain(text) if models else None  # once, for them all
    whys = {key: read.rescored(model) for key, model in models.items() if read}
    note = (
        "Each model adds up a bias and a weight for each word. They differ in how they learn the "
        "weights, and each has its own scale."
        if models
        else "Bars appear once the table is done, for linear models of up to a million weights."
    )
    picture("rivals", small(note), rivals(whys, comparison.pipeline.palette, picked("rivals")))


def workings(comparison: Comparison) -> None:
    keys = comparison.keys
    key = st.selectbox("Model", keys, keys.index("nltk"), name_of, key="workings", width=320)
    result = comparison.results().get(key)
    show(p(COMPARED_MODELS[key].about, css="idea"))
    if result and result.informative:
        show(informative_features(result.informative, comparison.pipeline.palette))
    show(p("The code that runs", css="label"))
    st.code(code_of(key))


def experiments(comparison: Comparison) -> list[Experiment]:
    def changes(before: Moment, after: Moment) -> Content:
        was, now = (
            replace(comparison, pipeline=one.pipeline).remembered() for one in (before, after)
        )
        if not now:
            job = comparison.find()
            if job and job.busy:
                return "The table is being worked out again."
            return "The setting has changed. Run the table to its end to see what that does."
        networks = finished(comparison.board([]))  # they ignore the settings, but are in the table
        best = leader(table := now | networks)
        level = sum(one.metrics.accuracy == best.metrics.accuracy for one in table.values()) > 1
        place = "now shares the top place" if level else "is now top"
        leads = [b(name_of(best.key)), f" {place}, at {percent(best.metrics.accuracy)}. "]
        return [leads, _moves(was, now)]

    again = Experiment(
        "Split again", changes, {"seed": (comparison.pipeline.recipe.seed + 1) % 2**32}
    )
    return [
        Experiment(
            "Add bigrams",
            changes,
            {"ngram_range": (1, 2)},
            needs=lambda now: now.pipeline.recipe.ngram_range == (1, 1),
        ),
        Experiment("Weigh by TF-IDF", changes, {"weighting": "tfidf"}),
        *[again] * comparison.split.holds_out,
    ]


def _moves(was: dict[str, Result], now: dict[str, Result]) -> Content:
    moves = {
        key: now[key].metrics.accuracy - was[key].metrics.accuracy for key in now if key in was
    }
    if not any(moves.values()):
        return "No score moved." if moves else None
    least, most = (end(moves, key=moves.__getitem__) for end in (min, max))
    ends = [f"{signed(100 * moves[key], 1)} ({name_of(key)})" for key in (least, most)]
    return f"Scores moved by {' to '.join(dict.fromkeys(ends))} points."
