"""What a network learnt: its epochs, its filters, and the code that runs."""

from collections.abc import Sequence

import streamlit as st

from nbcore import neural
from nbcore.neural.results import Epoch
from pages.common import charts, networks
from pages.common.display import show
from pages.common.markup import join, p, small, table, token
from pages.common.model_names import about, name_of
from pages.common.numbers import plural
from pages.common.palette import COLOURS, GREY
from pages.common.pipeline import Pipeline

MOST_FILTERS = 12


def epoch_curves(key: str, epochs: Sequence[Epoch]) -> None:
    kept = {"type": "line", "x0": epochs[-1].kept, "x1": epochs[-1].kept, "y0": 0, "y1": 1}
    kept |= {"yref": "paper", "line": {"dash": "dot", "color": GREY, "width": 1}}
    numbers = [epoch.number for epoch in epochs]
    is_validated = epochs[-1].validation_loss is not None
    for column, measure in zip(st.columns(2), ("loss", "accuracy"), strict=True):
        training = [getattr(epoch, measure) for epoch in epochs]
        validation = [getattr(epoch, f"validation_{measure}") for epoch in epochs]
        traces = [charts.line("Training", numbers, training, GREY, dots=True, dash="dash")]
        if is_validated:
            traces.append(charts.line("Validation", numbers, validation, COLOURS[2], dots=True))
        with column:
            charts.chart(
                traces,
                "Epoch",
                measure.title(),
                f"{name_of(key)}: {measure} after each epoch",
                height=230,
                shapes=[kept] * is_validated,
                showlegend=True,
                xaxis_dtick=1 + len(epochs) // 12,
                yaxis_tickformat=".0%" if measure == "accuracy" else "",
            )


def inside(pipeline: Pipeline) -> None:
    keys, steps = list(neural.all_models()), networks.last_steps(pipeline)
    first_trained = keys.index(next(iter(steps or keys)))
    key = st.selectbox("Model", keys, first_trained, name_of, key="inside", width=340)
    show(p(about(key)))
    step = steps.get(key)
    if step and step.epochs:
        epoch_curves(key, step.epochs)
        how = (
            f"The dotted line is the epoch that was kept, number {step.epochs[-1].kept}: it had "
            "the lowest loss on a tenth of the training texts, set aside for validation."
            if step.epochs[-1].validation_loss is not None
            else "There were too few texts to set any aside for validation, so every epoch ran."
        )
        hidden = " A fifth of the words are hidden while training, which lowers its accuracy."
        show(small(how, hidden))
    if step and step.result and step.result.filters:
        rows = [
            [
                f"{one.number + 1}, over {plural(one.width, 'word')}",
                pipeline.palette.chip(one.label),
                join(map(token, one.phrases), between=" "),
            ]
            for one in step.result.filters[:MOST_FILTERS]
        ]
        header = ["Filter", "Favours", "The training phrases that fire it most"]
        show(table(header, rows, "Filters and their phrases", css="prose"))
    show(p("The code that runs", css="label"))
    st.code(neural.source_code(key), wrap_lines=True)
