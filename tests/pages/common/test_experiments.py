"""An experiment is offered only where it can make its point."""

from streamlit.testing.v1 import AppTest

from pages.common.experiments import NO_POINT
from tests.support.apps import checked, press, words

PAGE = """
from nbcore.errors import InputError
from pages.common.experiments import Experiment, try_this

def no_model(_):
    raise InputError("There is no model.")

try_this(
    Experiment("Empty it", lambda was, _: was.text, rewrite=lambda _: "", needs=lambda m: m.text),
    Experiment("Never", lambda *_: "", needs=lambda _: False),
    Experiment("Broken", lambda *_: "", needs=no_model),
)
"""


def page(text):
    app = AppTest.from_string(PAGE, default_timeout=60).run()
    app.session_state.inputs.text = text
    return checked(app.run())


def test_only_an_experiment_with_a_point_is_offered():
    assert [button.label for button in page("fun").button] == ["Empty it"]
    assert not page("").button
    assert words(page("")) == ""


def test_a_note_keeps_its_button_once_the_point_is_made():
    app = press(page("my words"), "Empty it")
    assert "my words" in words(app)
    assert [(button.label, button.disabled) for button in app.button] == [("Empty it", True)]


def test_a_button_that_typing_has_outdated_says_so():
    app = page("fun")
    app.session_state.inputs.text = ""
    assert NO_POINT in words(press(app, "Empty it"))
