"""Data: the labelled texts that every other page learns from."""

import streamlit as st

from pages.common import tabs
from pages.common.controls import locked
from pages.common.display import heading, plain_errors, show
from pages.common.inputs import state
from pages.common.markup import small
from pages.common.pipeline import current
from pages.data.editor import editor
from pages.data.file import file_report
from pages.data.sources import pickers, public_corpora, way_back
from pages.data.texts import summary, texts

TABS = {"Texts": [], "File": ["Public corpora"], "Edit": []}

mine, pipeline = state.inputs(), current()
heading(
    "Data",
    "A model learns from texts that someone has labelled. "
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

names = ["File"] if mine.lost else ["Texts"] if locked() else TABS
name, tab = tabs.bar({name: TABS[name] for name in names})
with tab, plain_errors():
    if name == "Texts":
        texts(pipeline)
    elif name == "Edit":
        editor(pipeline)
    else:
        file_report()
        if fold := tabs.fold("Public corpora"):
            with fold, st.container(key="public"):
                public_corpora()
