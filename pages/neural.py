"""Neural models: what word order and pretraining buy, on the same sentence and the same split."""

import streamlit as st

from nbcore import neural
from nbcore.ui import classroom
from nbcore.ui.display import heading, plain_errors, show
from nbcore.ui.experiments import try_this
from nbcore.ui.lab import current
from nbcore.ui.markup import notice, small
from nbcore.ui.numbers import plural
from nbcore.ui.sections import networks, neural_reading, neural_training, neural_trials
from nbcore.ui.sections.comparison import Comparison
from nbcore.ui.views.scoreboard import name_of

lab = current()
heading(
    "Neural models",
    "A neural network can read words in order, and can bring what it learnt elsewhere. "
    "What that buys is measured here.",
)
lab.corpus.require_two_classes()
with st.container(), plain_errors():
    if neural.is_installed():
        neural_training.shelf(lab)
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
        neural_reading.sentence(lab, neural_reading.peers(lab))
        with above:
            try_this(*neural_reading.experiments(lab))
if scores.open:
    with scores:
        keys = ("majority", "multinomial", "logistic", *["vader"] * lab.polarity.applies)
        Comparison("baselines", lab, keys, neural=True).watch(reference="multinomial")
        for key, scored in networks.scored(lab).items():
            if scored.cuts:
                cut = plural(len(scored.cuts), "test text")
                show(small(f"{name_of(key)} read only the start of {cut}."))
if probes.open:
    with probes:
        neural_trials.probes(lab, neural_reading.peers(lab))
if curve.open:
    with curve:
        neural_trials.learning_curves(lab)
if inside.open:
    with inside:
        neural_training.inside(lab)
