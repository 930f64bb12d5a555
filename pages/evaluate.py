"""Evaluate: how often the model is right on texts it never saw, and where it goes wrong."""

import streamlit as st

from nbcore.ui.display import heading, plain_errors
from nbcore.ui.experiments import try_this
from nbcore.ui.lab import current
from nbcore.ui.sections import evaluate_curves, evaluate_folds, evaluate_runs, evaluate_verdicts
from nbcore.ui.sections.evaluate_trials import experiments

TABS = {
    "Accuracy": evaluate_verdicts.steps,
    "Confusion matrix": evaluate_verdicts.mistakes,
    "Threshold": evaluate_curves.threshold,
    "Calibration": evaluate_curves.calibration,
    "Learning curve": evaluate_curves.learning,
    "Choosing α": evaluate_folds.smoothing,
    "Cross-validation": evaluate_folds.cross_validation,
    "Log of runs": evaluate_runs.log,
}

lab = current()
heading(
    "Evaluate",
    "A model is judged on texts that it never saw. "
    "Its accuracy means something only beside what guessing would score.",
)
evaluate_runs.record(lab)
main, aside = st.columns([5, 3], gap="large")
with main:
    evaluate_verdicts.headline(lab)
with aside:
    try_this(*experiments(lab))
with st.container(key="leaks"):  # always there, so that the tabs keep their place
    evaluate_verdicts.leaks(lab)
tabs = st.tabs(list(TABS), key="evaluate-tab", on_change="rerun")
for tab, draw in zip(tabs, TABS.values(), strict=True):
    if tab.open:
        with tab, plain_errors():
            draw(lab)
