"""Neural models: what word order and pretraining buy, on the same sentence and the same split."""

import streamlit as st

from nbcore import neural
from pages.common import networks
from pages.common.comparison import Comparison
from pages.common.display import heading, plain_errors, show
from pages.common.experiments import try_this
from pages.common.markup import notice, small
from pages.common.numbers import plural
from pages.common.pipeline import current
from pages.common.server import classroom
from pages.common.views.scoreboard import name_of
from pages.neural import probes as neural_trials
from pages.neural import reading, training

pipeline = current()
heading(
    "Neural models",
    "A neural network can read words in order, and can bring what it learnt elsewhere. "
    "What that buys is measured here.",
)
pipeline.corpus.require_two_classes()
with st.container(), plain_errors():
    if neural.is_installed():
        training.shelf(pipeline)
    elif classroom.may_download():  # the commands hold a path on the server
        show(
            notice(
                "The four neural models are an optional extra. Run these two commands in a "
                "terminal and restart the app. The models then join Naive Bayes in every tab "
                "below, and in the Compare table."
            )
        )
        st.code(neural.INSTALL_COMMAND, language=None, wrap_lines=True)
    else:
        show(notice("The four neural models are an optional extra, which this server lacks."))

titles = [neural_trials.FIRST_TAB, "Scores", "Probes", "Learning curve", "Inside the models"]
text, scores, probes, curve, inside = st.tabs(titles, key=neural_trials.TAB, on_change="rerun")
if text.open:
    with text:
        above = st.container()  # filled last, since its notes quote the readings
        reading.sentence(pipeline, reading.peers(pipeline))
        with above:
            try_this(*reading.experiments(pipeline))
if scores.open:
    with scores:
        keys = ("majority", "multinomial", "logistic", *["vader"] * pipeline.polarity.applies)
        Comparison("baselines", pipeline, keys, neural=True).watch(reference="multinomial")
        for key, scored in networks.scored(pipeline).items():
            if scored.cuts:
                cut = plural(len(scored.cuts), "test text")
                show(small(f"{name_of(key)} read only the start of {cut}."))
if probes.open:
    with probes:
        neural_trials.probes(pipeline, reading.peers(pipeline))
if curve.open:
    with curve:
        neural_trials.learning_curves(pipeline)
if inside.open:
    with inside:
        training.inside(pipeline)
