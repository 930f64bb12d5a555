"""Data: the labelled texts that every other page learns from."""

import streamlit as st

from pages.common.controls import locked
from pages.common.display import heading, plain_errors, show
from pages.common.inputs import state
from pages.common.inputs.binding import bind
from pages.common.markup import small
from pages.common.pipeline import current
from pages.data.editor import editor
from pages.data.file import file_report
from pages.data.labelling import labelling
from pages.data.sources import pickers, public_corpora, way_back
from pages.data.texts import summary, texts
from pages.data.unlabelled import classified, unlabelled_texts

TABS = ["Texts", "File", "Edit", "Classify", "Label", "Public corpora"]

mine, pipeline = state.inputs(), current()
heading(
    "Data",
    "A classifier learns from texts that someone has labelled. "
    "It will know their words and their mix of classes, and nothing else.",
)
in_hand, others = st.columns(2, gap="large")
with in_hand, plain_errors():
    if mine.lost:  # the sample that stands in for it is not the user's choice, so it is not shown
        show(small("There is no corpus in hand."))
    else:
        summary(pipeline)
    way_back()
with others:
    if mine.lost or not locked():
        pickers()

names = ["File", "Public corpora"] if mine.lost else TABS[:1] if locked() else TABS
wanted = mine.kept.get("data_tab")
name = wanted if wanted in names else names[0]
tabs = bind(
    st.tabs, f"tabs{len(names)}", name, lambda tab: mine.kept.update(data_tab=tab), tabs=names
)
with tabs[names.index(name)], plain_errors():
    if name == "Texts":
        texts(pipeline)
    elif name == "File":
        file_report()
    elif name == "Edit":
        editor(pipeline)
    elif name == "Public corpora":
        with st.container(key="public"):
            public_corpora()
    else:
        given, made = st.columns([2, 4], gap="large")
        with given:
            reading = unlabelled_texts()
        with made, plain_errors():
            (classified if name == "Classify" else labelling)(pipeline, reading)
