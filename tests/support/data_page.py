"""Moves on the Data page, without a browser."""

from tests.support.apps import checked, labelled, open_tab, type_text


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
