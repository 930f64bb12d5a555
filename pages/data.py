"""Data: the labelled texts that every other page learns from."""

import streamlit as st

from nbcore.reading import interpret, read_table
from nbcore.samples import SAMPLES
from nbcore.ui import controls, state
from nbcore.ui.display import heading, plain_errors, show
from nbcore.ui.lab import current
from nbcore.ui.markup import quote, table

heading("Data", "A classifier learns from texts that someone has labelled.")
main, aside = st.columns([5, 2], gap="large")
with aside, plain_errors():
    source = state.inputs().source
    now = source.name if source.kind == "sample" else None
    bound = controls.bound("sample", now, lambda name: state.use(state.sample(name)))
    st.selectbox("Sample", list(SAMPLES), **bound)
    file = st.file_uploader("Your own file")
    if file and st.session_state.get("uploaded") != file.file_id:
        corpus = interpret(read_table(file)).require_corpus()
        st.session_state.uploaded = file.file_id
        state.use(state.Source(corpus, file.name, "upload"))
        st.rerun()
with main:
    lab = current()
    corpus, chip = lab.corpus, lab.palette.chip
    sizes = [(chip(name), size) for name, size in corpus.class_sizes.items()]
    rows = zip(map(quote, corpus.texts[:20]), map(chip, corpus.labels), strict=False)
    show(table(["Class", "Texts"], sizes, "Class sizes"), table(["Text", "Class"], rows, "Texts"))
