"""Moves on the Data page, without a browser."""

import json

from streamlit.testing.v1 import AppTest

from pages.common.inputs import saving
from tests.support.apps import checked, labelled, open_page, open_tab, type_text


def in_hand(app):
    return app.session_state.inputs.source


def on_tab(app, name):
    return open_tab(app, "data", name)


def drop(app, name, content, box=0):
    content = content.encode() if isinstance(content, str) else content
    return checked(app.file_uploader[box].upload(name, content).run())


def choose(app, label, value):
    return checked(labelled(app.selectbox, label).set_value(value).run())


def add(app, text, label):
    return choose(type_text(on_tab(app, "Edit"), text), "Add your text to the corpus as", label)


def reloaded(app, page, **link):
    """A new session, to which the tab hands what it kept."""
    mine = app.session_state.inputs
    corpora = {key: saving.packed(each) for key, each in saving.corpora_to_keep(mine).items()}
    recall = {"inputs": saving.saved(mine), "typed": {}, "corpora": corpora, "link": None}
    app = open_page(page, **link)
    hello = AppTest.from_string(
        "import streamlit as st; from pages.common.inputs import browser_storage\n"
        "browser_storage.take_back(st.session_state.recall)"
    )
    hello.session_state.inputs = app.session_state.inputs
    hello.session_state.recall = json.loads(json.dumps(recall))
    checked(hello.run())
    assert "problem" not in hello.session_state
    return checked(app.run())
