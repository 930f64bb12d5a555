"""Priors and likelihoods: what training counts."""

import streamlit as st

from nbcore.ui import controls
from nbcore.ui.display import heading, picked, picture, show
from nbcore.ui.experiments import try_this
from nbcore.ui.lab import Lab, current, previous
from nbcore.ui.sections import training
from nbcore.ui.sections.source_code import source_code
from nbcore.ui.trials import smoothing
from nbcore.ui.views import arithmetic
from nbcore.ui.views.changes import what_changed
from nbcore.ui.views.likelihoods import shown_classes, theorem
from nbcore.ui.views.prediction import Pair

TABS = {
    "Likelihoods": training.table,
    "Step by step": training.step_by_step,
    "Telling words": training.telling,
    "Word map": training.frequency_map,
}


def compared_classes(lab: Lab) -> Pair:
    """λ is a ratio of two classes, so with more the user chooses which."""
    names = lab.palette.order
    first, second = names[:2]
    if len(names) > 2:
        first = st.selectbox("λ compares", names)
        second = st.selectbox("with", [name for name in names if name != first])
    return lab.model.classes.index(first), lab.model.classes.index(second)


lab = current()
model, palette = lab.model, lab.palette
heading(
    "Priors and likelihoods",
    "Training is counting. The prior says how common each class is, "
    "and a likelihood how common a word is within a class.",
)
top = st.container()
*tabs, code = st.tabs([*TABS, "The code"], key="training-tab", on_change="rerun")
tab, draw = next(((t, d) for t, d in zip(tabs, TABS.values(), strict=True) if t.open), (code, None))
pair = model.classes.index(palette.order[0]), model.classes.index(palette.order[1])
with tab:
    if draw is None:
        source_code(lab)
    else:
        main, aside = st.columns([5, 2], gap="large")
        with aside:
            controls.alpha_slider()
            controls.variant_picker()
            pair = compared_classes(lab)
            try_this(*smoothing(pair))
            show(what_changed(previous(), lab))
        with main:
            draw(lab, pair)
with top:
    prior = arithmetic.prior(model, palette, pair) if picked("theorem") else None
    picture("theorem", theorem(model, palette, shown_classes(model, palette, pair)), prior)
