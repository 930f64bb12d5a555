"""Evaluate: how often the model is right on texts it never saw, and where it goes wrong."""

import streamlit as st

from pages.common import tabs
from pages.common.display import heading, plain_errors
from pages.common.experiments import try_this
from pages.common.pipeline import current
from pages.evaluate import curves, folds, learning, runs, verdicts
from pages.evaluate.experiments import experiments

# A tab shows its first part, and has the others as folds.
TABS = {
    "How good?": {
        "Accuracy": verdicts.steps,
        "Cross-validation": folds.cross_validation,
        "Calibration": curves.calibration,
    },
    "Where wrong?": {"Confusion matrix": verdicts.mistakes, "Threshold": curves.threshold},
    "How to improve?": {
        "Learning curve": learning.curve,
        "Choosing α": folds.smoothing,
        "Log of runs": runs.log,
    },
}

pipeline = current()
heading(
    "Evaluate",
    "A model is judged on texts that it never saw. "
    "Its accuracy means something only beside what guessing would score.",
)
pipeline.require_a_sample()
runs.record(pipeline)
main, aside = st.columns([5, 3], gap="large")
with main:
    verdicts.headline(pipeline)
with aside:
    try_this(*experiments(pipeline))
with st.container(key="leaks"):  # always there, so that the tabs keep their place
    verdicts.leaks(pipeline)
name, tab = tabs.bar({title: list(parts) for title, parts in TABS.items()})
first, *others = parts = TABS[name]
with tab:
    if name == "How to improve?":  # each part starts a job, so only the one that is asked for runs
        titles = [first, *others] if pipeline.split.holds_out else [*others, first]
        first, others = tabs.choice("Way to improve", titles), []
    with st.container(), plain_errors():
        parts[first](pipeline)
    for title in others:
        if fold := tabs.fold(title):
            with fold, plain_errors():
                parts[title](pipeline)
