"""Evaluate: how often the model is right on texts it never saw, and where it goes wrong."""

import streamlit as st

from pages.common.display import heading, plain_errors
from pages.common.experiments import try_this
from pages.common.pipeline import current
from pages.evaluate import curves, folds, runs, verdicts
from pages.evaluate.experiments import experiments

TABS = {
    "Accuracy": verdicts.steps,
    "Confusion matrix": verdicts.mistakes,
    "Threshold": curves.threshold,
    "Calibration": curves.calibration,
    "Learning curve": curves.learning,
    "Choosing α": folds.smoothing,
    "Cross-validation": folds.cross_validation,
    "Log of runs": runs.log,
}

pipeline = current()
heading(
    "Evaluate",
    "A model is judged on texts that it never saw. "
    "Its accuracy means something only beside what guessing would score.",
)
runs.record(pipeline)
main, aside = st.columns([5, 3], gap="large")
with main:
    verdicts.headline(pipeline)
with aside:
    try_this(*experiments(pipeline))
with st.container(key="leaks"):  # always there, so that the tabs keep their place
    verdicts.leaks(pipeline)
tabs = st.tabs(list(TABS), key="evaluate-tab", on_change="rerun")
for tab, draw in zip(tabs, TABS.values(), strict=True):
    if tab.open:
        with tab, plain_errors():
            draw(pipeline)
