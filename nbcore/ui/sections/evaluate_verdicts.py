"""Evaluate: the headline figures, leaks, accuracy step by step, and the mistakes."""

from functools import partial

import numpy as np
import streamlit as st

from nbcore.evaluate.judging import Judgement, judge
from nbcore.evaluate.leaks import find_leaks
from nbcore.questions.inspection import largest
from nbcore.ui import state
from nbcore.ui.controls import locked
from nbcore.ui.display import live, picked, picture, show
from nbcore.ui.lab import Lab
from nbcore.ui.markup import Content, notice, p, small
from nbcore.ui.numbers import percent, plural, signed
from nbcore.ui.sections.texts import browse
from nbcore.ui.views import accuracy, confusion

MOST_IN_MATRIX = 12


def judgement(lab: Lab) -> Judgement:
    return lab.cached("judgement", lab.recipe.changes(), lambda: judge(lab.model, lab.judged_rows))


@live
def headline(lab: Lab) -> None:
    picture("headline", accuracy.headline(lab, judgement(lab), picked("headline")))
    if len(lab.split.test) == 0:
        few = f"With {plural(len(lab.corpus), 'text')} there are too few to hold any out, "
        show(notice(few, "so these scores flatter the model. Cross-validation gives a fair one."))


def leaks(lab: Lab) -> None:
    single = lab if lab.recipe.ngram_range[0] == 1 else lab.but(ngram_range=(1, 1))
    key = single.recipe.up_to("dropped").changes(), lab.recipe.seed
    found = lab.cached("leaks", key, lambda: find_leaks(single.bag, lab.split.train))
    if not found:
        return
    warning, cure = st.columns([7, 1], vertical_alignment="center")
    with warning:
        show(accuracy.leak_warning(lab, found))
    if not locked():
        drop = partial(state.change, dropped=(*lab.recipe.dropped, *(one.token for one in found)))
        cure.button("Drop it" if len(found) == 1 else "Drop them", on_click=drop, width="stretch")


@live
def steps(lab: Lab) -> None:
    picture("steps", accuracy.steps(lab, judgement(lab), picked("steps")))


@live
def mistakes(lab: Lab) -> None:
    judged, palette, pick = judgement(lab), lab.palette, picked("confusion")
    metrics, shown = judged.metrics, _classes_to_show(lab)
    cell = confusion.cells(metrics, shown).get(pick or "")
    drawn = confusion.matrix(metrics, palette, shown, pick)
    wide = len(shown) > 4  # a large matrix needs the whole width
    if wide:
        picture("confusion", drawn)
    tables, texts = st.columns([4, 5], gap="large")
    with tables:
        if not wide:
            picture("confusion", drawn)
        picture("figures", confusion.figures(metrics, palette, picked("figures")))
    with texts:
        title: Content = plural(len(places := judged.mistakes), "mistake")
        if cell:
            places = judged.surest_first(metrics.cell(*cell))
            label, said = (accuracy.verdict_chip(lab, class_id) for class_id in cell)
            title = [plural(len(places), "text"), " labelled ", label, " and given ", said]
        show(p(title, ", the most confident first" if len(places) > 1 else None, css="label"))
        browse("mistakes", lab, judged.rows[places], partial(outcome, lab, judged))


def outcome(lab: Lab, judged: Judgement, row: int) -> Content:
    """A text's verdict and how sure it was; then its label, if that differs."""
    place, metrics = judged.place(row), judged.metrics
    sure = None
    if judged.sureness[place] > -np.inf:
        margin = f"margin {signed(judged.sureness[place], 2)} "
        sure = margin if judged.is_margin else f"{percent(judged.confidence[place])} "
    label = (
        None if metrics.is_right[place] else [", not ", lab.palette.chip(lab.corpus.labels[row])]
    )
    return [sure, accuracy.verdict_chip(lab, metrics.predicted_ids[place]), label]


def _classes_to_show(lab: Lab) -> list[int]:
    classes = lab.corpus.classes
    if len(classes) <= MOST_IN_MATRIX:
        return list(map(classes.index, lab.palette.order))
    errors = [one.called + one.support - 2 * one.hits for one in judgement(lab).metrics.per_class]
    worst = [classes[place] for place in largest(np.array(errors), MOST_IN_MATRIX)]
    chosen = st.multiselect(
        "Classes in the matrix",
        classes,
        max_selections=MOST_IN_MATRIX,
        placeholder=f"The {MOST_IN_MATRIX} with the most mistakes",
    )
    show(small(f"All {len(classes)} classes are in the table under the matrix."))
    return list(map(classes.index, chosen or worst))
