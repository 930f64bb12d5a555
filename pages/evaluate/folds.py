"""Evaluate: cross-validation, and choosing α by it."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from nbcore.evaluate.cross_validation import (
    ALPHAS,
    EACH_TEXT,
    FOLDS,
    Sweep,
    best_alpha,
    different_texts,
    sweep_steps,
)
from nbcore.evaluate.subtraction import can_subtract
from nbcore.splitting import count_copies
from pages.common import background
from pages.common.charts import chart, guide
from pages.common.controls import locked
from pages.common.display import picked, picture, show
from pages.common.inputs import state
from pages.common.markup import b, div, notice, p, small
from pages.common.numbers import percent, plural
from pages.common.pipeline import Pipeline
from pages.common.views.accuracy import figures, interval, worked
from pages.evaluate.curves import PERCENT, shares

FOLD_COUNTS = (2, 5, 10, 20)


def _run(name: str, key: object, draw: Callable[[Sweep], None], *given: object) -> None:
    """Show the progress of `sweep_steps(*given)`, then draw its result."""

    def draw_result(steps: background.Updates) -> None:
        if steps and isinstance(steps[-1], dict):
            draw(steps[-1])

    def progress(steps: background.Updates) -> tuple[float, str]:
        shares_done = [step for step in steps if isinstance(step, float)]
        return max(shares_done, default=0), "Testing each fold"

    background.watch(name, background.start(name, key, sweep_steps, *given), draw_result, progress)


def smoothing(pipeline: Pipeline) -> None:
    recipe, rows = pipeline.recipe, pipeline.split.train
    if not recipe.kind.smoothed:
        show(notice("This model has no α to choose. Multinomial Naive Bayes has one."))
        return
    alphas = sorted({*ALPHAS, recipe.alpha})
    folds = min(FOLDS, different_texts(pipeline.corpus, rows))
    key = pipeline.but(alpha=1), alphas  # taking the best α does not start the work again
    given = pipeline.bag, recipe, rows, alphas, folds, recipe.seed
    _run("smoothing", key, partial(_sweep, pipeline, folds), *given)


def _sweep(pipeline: Pipeline, folds: int, sweep: Sweep) -> None:
    best, now = best_alpha(sweep), pipeline.recipe.alpha
    drawn = [alpha for alpha in sweep if alpha > 0]  # zero has no place on a log scale
    star = {"symbol": "star", "size": 18, "color": "#009e73"}
    ring = {"symbol": "circle-open", "size": 24, "color": "#cc79a7", "line": {"width": 3}}
    traces = [shares(drawn, [sweep[alpha].right for alpha in drawn], "Cross-validated")]
    for name, alpha, marker in (("Best", best, star), ("Yours", now, ring)):
        point = {"x": [alpha], "y": [sweep[alpha].accuracy], "hoverinfo": "skip"}
        traces += [point | {"name": name, "mode": "markers", "marker": marker}] * (alpha > 0)
    left, aside = st.columns([3, 2], gap="large")
    with left:
        axis = {"type": "log", "tickvals": drawn, "ticktext": [f"{alpha:g}" for alpha in drawn]}
        chart(traces, "Smoothing α", "Accuracy", "Accuracy against α", xaxis=axis, yaxis=PERCENT)
    with aside:
        low, _ = sweep[best].interval
        near = best != now and sweep[now].accuracy >= low
        show(
            div(b(f"Best: α = {best:g}"), ", with ", worked(sweep[best].right), css="sum"),
            div(f"Yours: α = {now:g}, with ", worked(sweep[now].right), css="sum"),
            p("Yours lies within the best one's 95% interval.") if near else None,
            small(
                f"Each α is judged by {folds}-fold cross-validation inside the "
                f"{plural(len(pipeline.split.train), 'training text')}. Choosing by held-out texts "
                "would fit the choice to them, and they would no longer be a fair test."
            ),
        )
        if best != now and not locked() and st.button(f"Use α = {best:g}", type="primary"):
            state.change(alpha=best)
            st.rerun()


def cross_validation(pipeline: Pipeline) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choosing = st.container(width="content")
        whole = pipeline.split.holds_out and st.toggle(
            "Include the held-out texts",
            help="For a final figure only. To choose a setting, leave them out.",
        )
    rows = np.arange(len(pipeline.corpus)) if whole else pipeline.split.train
    texts = different_texts(pipeline.corpus, rows)
    options: list[int | str] = [*(count for count in FOLD_COUNTS if count < texts), EACH_TEXT]
    usual = FOLDS if pipeline.split.holds_out and texts > FOLDS else EACH_TEXT
    folds = choosing.segmented_control("Folds", options, default=usual, required=True) or usual
    given = (
        pipeline.bag,
        pipeline.recipe,
        rows,
        [pipeline.recipe.alpha],
        folds,
        pipeline.recipe.seed,
    )
    _run("folds", (pipeline, whole, folds), partial(_validated, pipeline, folds), *given)


def _validated(pipeline: Pipeline, folds: int | str, sweep: Sweep) -> None:
    result = sweep[pipeline.recipe.alpha]
    left, aside = st.columns([5, 4], gap="large")
    copies = count_copies(pipeline.corpus)
    with left:
        total = f" (95% interval: {interval(result.right)})"
        show(div("Cross-validated accuracy = ", worked(result.right), total, css="sum"))
        if isinstance(folds, int):
            numbers = list(range(1, folds + 1))
            each = shares(numbers, result.folds, "Each fold") | {"mode": "markers"}
            traces = [each, guide([0.5, folds + 0.5], [result.accuracy] * 2, "All together")]
            axes = {"xaxis": {"tickvals": numbers}, "yaxis": PERCENT}
            chart(traces, "Fold", "Accuracy", "The accuracy of each fold", 260, **axes)
        else:
            how = "The model was really trained again for each."
            if can_subtract(pipeline.recipe):
                how = "Nothing was retrained: subtracting a text's counts gives exactly that model."
            show(p("Each text was judged by a model that learnt from all the others. ", how))
    with aside:
        picture("fold-figures", figures(result, pipeline.palette, picked("fold-figures")))
        if folds != EACH_TEXT:
            low, high = (percent(end(fold.value for fold in result.folds)) for end in (min, max))
            show(small(f"The folds range from {low} to {high}."))
        show(
            small(
                "The vocabulary and everything else are learnt afresh without each fold, and "
                "copies of a text stay in one fold.",
                f" This corpus has {copies:,}, exact or near." if copies else None,
            )
        )
