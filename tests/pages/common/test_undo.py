"""One Undo brings back whatever the app rewrote, also after a reload."""

import pytest

from nbcore import Recipe
from pages.common.inputs import state
from tests.support.apps import (
    checked,
    labelled,
    open_page,
    pick,
    press,
    turn_to,
    type_text,
    undo,
)
from tests.support.data_page import add, choose, drop, in_hand, on_tab, reloaded

FIRST = "text,label\nwarm tea,pos\ncold tea,neg\n"
SECOND = "text,label\nthe Alps,geography\na goal,sport\n"


def chosen(app):
    mine = app.session_state.inputs
    return mine.source, mine.recipe, mine.text


def open_a_text(app):
    return press(pick(turn_to(app, "data"), "texts", "text:0"), "Open on the Predict page")


def open_a_link(app):
    app.query_params.update({"data": "iir", "text": "Tokyo"})
    return checked(app.run())


REWRITES = {
    "a corpus text": open_a_text,
    "an experiment": lambda app: press(app, "Say nothing"),
    "Reset": lambda app: press(app, "Reset"),
    "a link": open_a_link,
    "a control": lambda app: choose(app, "Kind of Naive Bayes", "Bernoulli"),
    "an upload": lambda app: drop(turn_to(app, "data"), "first.csv", FIRST),
}


@pytest.mark.parametrize("reload", [False, True])
@pytest.mark.parametrize("cause", REWRITES)
def test_a_rewrite_is_one_step_back_and_one_forward(cause, reload):
    app = type_text(open_page("predict", data="slp3", alpha=2), "my own words")
    assert not app.session_state.inputs.undoable, "neither a first link nor typing is a step"
    before = chosen(app)
    after = chosen(REWRITES[cause](app))
    assert after != before
    app = reloaded(app, "predict") if reload else app
    assert chosen(app) == after
    assert chosen(undo(app)) == before
    assert app.button(key="undo-button").disabled
    assert chosen(press(app, "Redo")) == after


def test_what_was_typed_since_is_kept_or_comes_back_with_redo():
    app = press(type_text(open_page("predict", data="slp3", alpha=2), "first"), "Reset")
    assert chosen(undo(type_text(app, "second")))[1:] == (Recipe(alpha=2), "second")
    undo(type_text(press(app, "Say nothing"), "third"))
    assert labelled(app.text_input, "Your text").value == "second"
    assert labelled(press(app, "Redo").text_input, "Your text").value == "third"


def test_a_link_in_a_used_tab_leaves_what_was_there_one_step_back():
    app = type_text(open_page("predict", data="slp3", alpha=2), "my own words")
    before = chosen(app)
    app = reloaded(app, "predict", data="iir", text="Tokyo")
    assert (in_hand(app).name, *chosen(app)[1:]) == ("iir", Recipe(), "Tokyo")
    assert chosen(undo(app)) == before


def test_an_upload_comes_back_after_the_next():
    app = drop(open_page("data"), "first.csv", FIRST)
    first = in_hand(app)
    app = reloaded(drop(app, "second.csv", SECOND), "data")
    assert in_hand(undo(app)) == first


def test_an_edited_upload_can_be_reset_after_a_reload_and_another_upload():
    app = drop(open_page("data"), "first.csv", FIRST)
    first = in_hand(app)
    drop(add(app, "hot tea", "pos"), "second.csv", SECOND)
    app = on_tab(undo(reloaded(app, "data")), "Edit")
    assert len(in_hand(app).corpus) == 3
    assert in_hand(press(app, "Reset")) == first


def test_only_the_last_of_several_large_uploads_is_held_for_undo(monkeypatch):
    monkeypatch.setattr(state, "KEPT_CHARACTERS", 10)
    app = open_page("data")
    for number in range(4):
        drop(app, f"{number}.csv", f"{FIRST}tea {number},pos\n")
    assert in_hand(undo(app)).name == "2.csv"
    assert not app.session_state.inputs.undoable


@pytest.mark.parametrize("next_kind", ["Multinomial", "Complement"])
def test_tfidf_is_back_after_binary(next_kind):
    app = open_page("predict", data="slp3", weighting="tfidf")
    assert chosen(choose(app, "Kind of Naive Bayes", "Binary"))[1] == Recipe(weighting="binary")
    recipe = chosen(choose(app, "Kind of Naive Bayes", next_kind))[1]
    assert recipe == Recipe(weighting="tfidf", classifier=next_kind.lower())
