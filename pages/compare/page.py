"""Compare: every classifier on the same split, and which of the gaps are more than noise."""

import streamlit as st

from nbcore.evaluate.compare import suits_a_kernel
from nbcore.evaluate.compared_models import COMPARED_MODELS, OPTIONAL
from pages.common import networks
from pages.common.comparison import Comparison
from pages.common.display import heading, show
from pages.common.experiments import try_this
from pages.common.markup import notice
from pages.common.numbers import plural
from pages.common.pipeline import current
from pages.common.views.scoreboard import name_of
from pages.compare import parts

# A larger corpus takes a worker for minutes, so its comparison waits for a click.
USUAL_TEXTS, USUAL_CHARACTERS = 30_000, 10_000_000

pipeline = current()
heading(
    "Compare",
    "Every classifier gets the same training texts and the same test. "
    "A gap counts only if luck could not easily have made it.",
)
pipeline.corpus.require_two_classes()
table = st.container(key="status-below")
trained = list(networks.scored(pipeline))

with st.container(horizontal=True, vertical_alignment="bottom"):
    against = st.container()
    parts.classifier_picker()
    parts.penalty_picker()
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
comparison = Comparison("compare", pipeline, keys, neural=bool(trained))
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

try_this(*parts.experiments(comparison))
titles = ["Your text in each model", "How each one works"]
bars, code = st.tabs(titles, key="compare-tab", on_change="rerun")
if bars.open:
    with bars:
        parts.sentence(comparison)
if code.open:
    with code:
        parts.workings(comparison)
