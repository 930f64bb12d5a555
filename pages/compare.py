"""Compare: every classifier on the same split, and which of the gaps are more than noise."""

import streamlit as st

from nbcore.evaluate.compare import suits_a_kernel
from nbcore.evaluate.contenders import CONTENDERS, OPTIONAL
from nbcore.ui.display import heading, show
from nbcore.ui.experiments import try_this
from nbcore.ui.lab import current
from nbcore.ui.markup import notice
from nbcore.ui.numbers import plural
from nbcore.ui.sections import contest, networks
from nbcore.ui.sections.comparison import Comparison
from nbcore.ui.views.scoreboard import name_of

# A larger corpus takes a worker for minutes, so its comparison waits for a click.
USUAL_TEXTS, USUAL_CHARACTERS = 30_000, 10_000_000

lab = current()
heading(
    "Compare",
    "Every classifier gets the same training texts and the same test. "
    "A gap counts only if luck could not easily have made it.",
)
lab.corpus.require_two_classes()
table = st.container(key="status-below")
trained = list(networks.scored(lab))

with st.container(horizontal=True, vertical_alignment="bottom"):
    against = st.container()
    contest.classifier_picker()
    contest.penalty_picker()
    extras: list[str] = []
    if suits_a_kernel(lab.corpus):
        extras = st.pills(
            "Also run",
            OPTIONAL,
            selection_mode="multi",
            format_func=name_of,
            key="also-run",
            persist_state="session",
        )
    if trained and networks.is_sampled(lab, networks.timed_split(lab)):
        trained = trained if st.toggle("Neural models, on a sample", value=True) else []

keys = tuple(key for key in CONTENDERS if key not in OPTIONAL or key in extras)
comparison = Comparison("compare", lab, keys, neural=bool(trained))
reference = against.selectbox(
    "Measure gaps from",
    [*keys, *trained],
    index=keys.index("multinomial"),
    format_func=name_of,
    key="reference",
)

with table:
    usual = len(lab.corpus) <= USUAL_TEXTS and lab.corpus.characters <= USUAL_CHARACTERS
    if usual or comparison.find():
        comparison.watch(reference)
    else:
        work = f"{len(keys)} models on {plural(len(lab.corpus), 'text')}"
        show(notice(f"Comparing {work} can take minutes. You can stop it at any time."))
        if st.button("Run the comparison", type="primary"):
            comparison.start()
            st.rerun()

try_this(*contest.experiments(comparison))
titles = ["Your text in each model", "How each one works"]
bars, code = st.tabs(titles, key="compare-tab", on_change="rerun")
if bars.open:
    with bars:
        contest.sentence(comparison)
if code.open:
    with code:
        contest.workings(comparison)
