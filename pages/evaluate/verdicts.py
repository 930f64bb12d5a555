"""Evaluate: the headline figures, leaks, accuracy step by step, and the mistakes."""

from functools import partial

import numpy as np
import streamlit as st

from nbcore.evaluate.leaks import find_leaks
from nbcore.evaluate.predictions import Predictions, predictions_on
from nbcore.questions.inspection import largest
from pages.common.controls import locked
from pages.common.display import live, picked, picture, show
from pages.common.inputs import state
from pages.common.markup import Content, notice, p, small
from pages.common.numbers import percent, plural, signed
from pages.common.pipeline import Pipeline
from pages.common.text_browser import browse, explain_row
from pages.common.views import accuracy
from pages.evaluate import accuracy_view, matrix_view

MOST_IN_MATRIX = 12


def predictions(pipeline: Pipeline) -> Predictions:
    key, rows = pipeline.recipe.changes(), pipeline.split.judged
    return pipeline.cached("predictions", key, lambda: predictions_on(pipeline.model, rows))


@live
def headline(pipeline: Pipeline) -> None:
    picture("headline", accuracy_view.headline(pipeline, predictions(pipeline), picked("headline")))
    if not pipeline.split.holds_out:
        few = f"With {plural(len(pipeline.corpus), 'text')} there are too few to hold any out, "
        show(notice(few, "so these scores flatter the model. Cross-validation gives a fair one."))


def leaks(pipeline: Pipeline) -> None:
    single = pipeline if pipeline.recipe.ngram_range[0] == 1 else pipeline.but(ngram_range=(1, 1))
    key = single.recipe.up_to("dropped").changes(), pipeline.recipe.seed
    found = pipeline.cached("leaks", key, lambda: find_leaks(single.bag, pipeline.split.train))
    if not found:
        return
    warning, cure = st.columns([7, 1], vertical_alignment="center")
    with warning:
        show(accuracy_view.leak_warning(pipeline, found))
    if not locked():
        dropped = (*pipeline.recipe.dropped, *(one.token for one in found))
        drop = partial(state.change, dropped=dropped)
        cure.button("Drop it" if len(found) == 1 else "Drop them", on_click=drop, width="stretch")


@live
def steps(pipeline: Pipeline) -> None:
    inside = partial(explain_row, pipeline)
    picture("steps", accuracy_view.steps(pipeline, predictions(pipeline), inside, picked("steps")))


@live
def mistakes(pipeline: Pipeline) -> None:
    judged, palette, pick = predictions(pipeline), pipeline.palette, picked("confusion")
    metrics, shown = judged.metrics, _classes_to_show(pipeline)
    cell = matrix_view.cells(metrics, shown).get(pick or "")
    drawn = matrix_view.matrix(metrics, palette, shown, pick)
    wide = len(shown) > 4  # a large matrix needs the whole width
    if wide:
        picture("confusion", drawn)
    tables, texts = st.columns([4, 5], gap="large")
    with tables:
        if not wide:
            picture("confusion", drawn)
        picture("figures", accuracy.figures(metrics, palette, picked("figures")))
    with texts:
        title: Content = plural(len(places := judged.mistakes), "mistake")
        if cell:
            places = judged.surest_first(metrics.cell(*cell))
            label, said = (accuracy.verdict_chip(pipeline, class_id) for class_id in cell)
            title = [plural(len(places), "text"), " labelled ", label, " and given ", said]
        show(p(title, ", the most confident first" if len(places) > 1 else None, css="label"))
        browse("mistakes", pipeline, judged.rows[places], partial(outcome, pipeline, judged))


def outcome(pipeline: Pipeline, judged: Predictions, row: int) -> Content:
    """A text's verdict and how sure it was; then its label, if that differs."""
    place, metrics = judged.place(row), judged.metrics
    sure = None
    if judged.sureness[place] > -np.inf:
        margin = f"margin {signed(judged.sureness[place], 2)} "
        sure = margin if judged.is_margin else f"{percent(judged.confidence[place])} "
    said = [sure, accuracy.verdict_chip(pipeline, metrics.predicted_ids[place])]
    first = pipeline.corpus.true_label(row)
    label = (
        pipeline.palette.chip(first),
        " (its first label)" * (first != pipeline.corpus.labels[row]),
    )
    return said if metrics.is_right[place] else [said, ", not ", label]


def _classes_to_show(pipeline: Pipeline) -> list[int]:
    classes = pipeline.corpus.classes
    if len(classes) <= MOST_IN_MATRIX:
        return list(map(classes.index, pipeline.palette.order))
    per_class = predictions(pipeline).metrics.per_class
    errors = [one.called + one.support - 2 * one.hits for one in per_class]
    worst = [classes[place] for place in largest(np.array(errors), MOST_IN_MATRIX)]
    chosen = st.multiselect(
        "Classes in the matrix",
        classes,
        max_selections=MOST_IN_MATRIX,
        placeholder=f"The {MOST_IN_MATRIX} with the most mistakes",
    )
    show(small(f"All {len(classes)} classes are in the table under the matrix."))
    return list(map(classes.index, chosen or worst))
