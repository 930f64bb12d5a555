"""Neural models: fetching and training them, probing them, and looking inside."""

import streamlit as st

from nbcore import neural
from pages.common import tabs
from pages.common.display import heading, plain_errors, show
from pages.common.markup import notice
from pages.common.pipeline import current
from pages.common.server import classroom
from pages.neural import inside, probes, training

pipeline = current()
heading(
    "Neural models",
    "A neural network can read words in order, and can bring what it learnt elsewhere. "
    "Train one, and it joins Compare and Evaluate.",
)
pipeline.corpus.require_two_classes()
with st.container(), plain_errors():
    if neural.is_installed():
        training.shelf(pipeline)
    elif classroom.proves_to_be_at_the_server():  # the commands hold a path on the server
        show(
            notice(
                "The four neural models are an optional extra. Run these two commands in a "
                "terminal and restart the app. The models then join Naive Bayes below, on "
                "Compare and on Evaluate."
            )
        )
        st.code(neural.INSTALL_COMMAND, language=None, wrap_lines=True)
    else:
        show(notice("The four neural models are an optional extra, which this server lacks."))

name, tab = tabs.bar({"Probes": [], "Inside the models": []})
with tab:
    if name == "Probes":
        probes.probes(pipeline)
        show(training.not_run(pipeline))
    else:
        inside.inside(pipeline)
