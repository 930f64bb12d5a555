"""Compare: every classifier on the same split, and which of the gaps are more than noise."""

import streamlit as st

from nbcore.evaluate.compare import suits_a_kernel
from nbcore.evaluate.compared_models import COMPARED_MODELS, OPTIONAL
from pages.common import network_training, networks, tabs
from pages.common.display import heading, show
from pages.common.experiments import try_this
from pages.common.markup import notice
from pages.common.model_names import name_of
from pages.common.numbers import plural
from pages.common.pipeline import current
from pages.compare import classifiers, experiments, your_text
from pages.compare.comparison import Comparison

# A larger corpus takes a worker for minutes, so its comparison waits for a click.
USUAL_TEXTS, USUAL_CHARACTERS = 30_000, 10_000_000

pipeline = current()
heading(
    "Compare",
    "Every classifier gets the same training and held-out texts. "
    "A gap counts only if luck could not easily have made it.",
)
pipeline.corpus.require_two_classes()
pipeline.require_a_sample()
with st.container():
    network_training.follow(pipeline)
table = st.container(key="status-below")
trained = list(networks.scored(pipeline))

with st.container(horizontal=True, vertical_alignment="bottom"):
    against = st.container()
    classifiers.classifier_picker()
    classifiers.penalty_picker()
    extras: list[str] = []
    if suits_a_kernel(pipeline.corpus):
        extras = st.pills(
            "Also run",
            OPTIONAL,
            selection_mode="multi",
            format_func=name_of,
            key="also-run",
            persist_state="session",
        )
    if trained and networks.is_sampled(pipeline, networks.timed_split(pipeline)):
        trained = trained if st.toggle("Neural models, on a sample", value=True) else []

keys = tuple(key for key in COMPARED_MODELS if key not in OPTIONAL or key in extras)
comparison = Comparison(pipeline, keys, neural=bool(trained))
reference = against.selectbox(
    "Measure gaps from",
    [*keys, *trained],
    index=keys.index("multinomial"),
    format_func=name_of,
    key="reference",
)

with table:
    usual = len(pipeline.corpus) <= USUAL_TEXTS and pipeline.corpus.characters <= USUAL_CHARACTERS
    if usual or comparison.find():
        comparison.watch(reference)
    else:
        work = f"{len(keys)} models on {plural(len(pipeline.corpus), 'text')}"
        show(notice(f"Comparing {work} can take minutes. You can stop it at any time."))
        if st.button("Run the comparison", type="primary"):
            comparison.start()
            st.rerun()

try_this(*experiments.on_the_table(comparison))
with st.container(key="turned-to" if tabs.place() == "Your text" else None):
    st.subheader("Your text in each model", anchor=False)
    above = st.container()  # filled last, since its notes quote the readings
    your_text.in_each_model(comparison)
    with above:
        try_this(*experiments.on_the_text(comparison))
if fold := tabs.fold("How each one works"):
    with fold:
        classifiers.workings(comparison)
