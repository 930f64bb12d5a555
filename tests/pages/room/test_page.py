"""The Room page, and asking from the others."""

import pytest
import streamlit as st

from nbcore import Corpus, load_sample, train
from nbcore.room import answering, rooms, steering
from nbcore.room.activities import Problem, Writing
from pages.common import hosting
from pages.common.inputs import saving
from pages.common.palette import Palette
from pages.common.server import classroom
from pages.common.views.reveal import sentence_vote
from tests.support.apps import (
    checked,
    labelled,
    markup,
    open_page,
    press,
    turn_to,
    type_text,
    words,
)
from tests.support.rooms import Lecturer, stored_bytes

KEY = "correct horse battery"
pytestmark = pytest.mark.usefixtures("own_rooms")


@pytest.fixture
def lecturer(own_rooms):
    return Lecturer()


def held(app):
    return app.session_state.inputs.kept.get("room")


def holding(lecturer, page, *arguments, **query):
    app = open_page("start", *arguments, **query)
    app.session_state.inputs.kept["room"] = lecturer.secret
    return turn_to(app, page)


def ask(app):
    app.session_state.ask = True
    return checked(app.run())


def test_the_serving_computer_opens_and_closes_a_room(own_rooms):
    app = press(open_page("room"), "Open a room")
    secret = held(app)
    code = hosting.as_host(secret, lambda db, _: db.execute("SELECT code FROM rooms").fetchone())[0]
    assert f"{code[:3]} {code[3:]}" in words(app)
    assert secret not in markup(app)
    press(app, "Close and erase")
    assert held(app) is None
    assert code.encode() not in stored_bytes(own_rooms)


@pytest.mark.parametrize("address", ["", "https://example.edu/lab"])
def test_anyone_else_needs_the_hosts_key(monkeypatch, address):
    monkeypatch.setenv("NBLAB_CLASSROOM", address)
    monkeypatch.setattr(hosting, "WRONG_KEY_SECONDS", 0)
    monkeypatch.delenv("NBLAB_HOST_KEY", raising=False)
    app = open_page("room")
    assert "This server has none" in words(app)
    assert "Open a room" not in [button.label for button in app.button]
    monkeypatch.setenv("NBLAB_HOST_KEY", KEY)
    for typed, refusal in {"": hosting.ASK_KEY, "wrong é": hosting.WRONG_KEY, KEY: ""}.items():
        labelled(app.run().text_input, "The host's key").set_value(typed)
        press(app, "Open a room")
        assert bool(held(app)) == (typed == KEY) == ("host's key." not in words(app))
        assert refusal in words(app)
    assert KEY not in markup(app) + repr(app.session_state.inputs.kept)


def test_behind_a_proxy_even_localhost_is_not_the_server(monkeypatch):
    own = {"Host": "localhost:8501", "Origin": "http://localhost:8501"}
    monkeypatch.setattr(type(st.context), "headers", own)
    assert classroom.is_at_the_server()
    monkeypatch.setattr(type(st.context), "headers", own | {"X-Forwarded-For": "127.0.0.1"})
    assert not classroom.is_at_the_server()


@pytest.mark.parametrize("secret", ["made up", 7, ["x"]])
def test_a_made_up_secret_holds_no_room(secret):
    Lecturer()
    app = open_page("room")
    app.session_state.inputs.kept["room"] = secret
    assert labelled(checked(app.run()).button, "Open a room")


def test_pages_touch_no_database_without_a_room(own_rooms):
    ask(type_text(open_page("predict"), "fine"))
    assert not own_rooms.exists()


@pytest.mark.parametrize("hold", [0, 1])
def test_predict_asks_its_sentence_and_stores_no_other(lecturer, own_rooms, hold):
    app = holding(lecturer, "predict", data="slp3", text="a mere draft", hold=hold)
    ask(type_text(app, "predictable with no fun"))
    vote = lecturer.room.activity.content
    assert vote.sentence == "predictable with no fun"
    assert vote.question.choices[vote.question.right] == "negative"
    assert b"mere draft" not in stored_bytes(own_rooms)
    assert "Type a text first" in words(ask(type_text(app, " ")))


@pytest.mark.parametrize("hold", [0, 1])
def test_a_verdict_that_the_page_reveals_ends_the_vote(lecturer, hold):
    app = ask(holding(lecturer, "predict", data="slp3", hold=hold))
    checked(app.run())
    assert not lecturer.room.activity.revealed
    if hold:
        press(app, "Show the verdict")
        assert lecturer.room.activity.is_answered


def test_many_classes_and_a_tie_can_be_asked():
    many = Corpus([f"w{n}" for n in range(30)], [f"c{n}" for n in range(30)])
    model, palette = train(many), Palette(many.classes)
    question = sentence_vote(model.explain("w29"), palette).question
    assert (len(question.choices), question.choices[question.right]) == (8, "c29")
    assert sentence_vote(model.explain("unknown"), palette).question.right is None


def test_practice_asks_its_kind_of_exercise(lecturer):
    ask(holding(lecturer, "practice"))
    assert lecturer.room.activity.content == Problem("tokens")


def test_a_question_can_be_written_on_the_spot(lecturer):
    app = holding(lecturer, "room")
    assert "Write the question first" in words(press(app, "Ask"))
    app.session_state.inputs.kept["room_question"] = "Which?\n\n this \n* that"
    press(app, "Ask")
    question = lecturer.room.activity.content.question
    assert (question.text, question.choices, question.right) == ("Which?", ("this", "that"), 1)
    assert [box.value for box in app.text_area] == [""]
    assert "Write the question first" not in words(app)


def test_the_classs_corpus_follows_the_approvals_into_the_app(lecturer):
    app = press(holding(lecturer, "room"), "Collect sentences")
    mine, student, writing = app.session_state.inputs, lecturer.student(), lecturer.room.writing

    def approve(text, label):
        student(answering.write, writing, text, label)
        lecturer.approve()
        checked(app.run())

    approve("fine", "positive")
    assert mine.source.kind == "sample"
    approve("dull", "negative")
    turn_to(app, "predict")
    approve("fine fun", "positive")
    assert (mine.source.name, len(mine.source.corpus)) == ("The class's corpus", 3)
    mine.source = open_page("start", data="tiny").session_state.inputs.source
    approve("slow", "negative")
    assert (mine.source.name, [len(each.corpus) for each in mine.owned]) == ("tiny", [4])
    press(turn_to(app, "room"), "Fool our model")
    assert lecturer.room.activity.content.texts == ("fine", "dull", "fine fun", "slow")


def test_other_labels_start_another_corpus(lecturer):
    app, student = holding(lecturer, "room"), lecturer.student()
    for labels in (("a", "b"), ("c", "d")):
        writing = lecturer.start(Writing(labels))
        for label in labels:
            student(answering.write, writing, f"about {label}", label)
        lecturer.approve()
        checked(app.run())
    owned = app.session_state.inputs.owned
    assert [each.corpus.classes for each in owned] == [("c", "d"), ("a", "b")]


@pytest.mark.parametrize("size", ["a sample", "small", "too large for a browser"])
def test_a_corpus_that_is_handed_out_opens_with_its_settings(lecturer, monkeypatch, size):
    monkeypatch.setattr(saving, "KEPT_TEXTS", 10)
    corpus = {"a sample": None, "small": load_sample("tiny")}.get(size, load_sample("spam"))
    app = press(holding(lecturer, "room", corpus, alpha=0.5, text="hello"), "Hand it out")
    theirs = open_page("room", handout=lecturer.room.ticket).session_state.inputs
    assert theirs.source.corpus == app.session_state.inputs.source.corpus
    assert (theirs.page, theirs.recipe.alpha, theirs.text) == ("predict", 0.5, "hello")
    assert "room" not in theirs.kept

    if size.startswith("too large"):
        reloaded = open_page("start")
        vars(reloaded.session_state.inputs).update(lost=theirs.source.name, kept=theirs.kept)
        assert turn_to(reloaded, "predict").session_state.inputs.source.corpus == corpus
    press(app, "Take it back")
    assert "taken the corpus back" in words(open_page("room", handout=lecturer.room.ticket))


def test_a_page_forgets_a_room_that_has_gone(lecturer):
    app = holding(lecturer, "predict")
    assert lecturer.room.cue == steering.Cue(can_ask=True)
    rooms.close(lecturer.secret)
    assert held(ask(app)) is None
