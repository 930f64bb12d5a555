"""Sharing and opening links in the real app."""

import re
from dataclasses import replace

from nbcore import Corpus, Recipe, load_sample, read_corpus
from nbcore.serving.link import Link, Named
from nbcore.sources.public_corpora import PublicCorpus
from pages.common.inputs import loading
from pages.common.inputs.state import Source
from tests.support.apps import (
    labelled,
    markup,
    open_page,
    open_tab,
    press,
    type_text,
    words,
)
from tests.support.links import OTHER, SMALL, carrying, follow, shared_url
from tests.support.servers import ROOT


def test_share_says_what_the_link_holds_and_the_link_reopens_it():
    app = open_page("training", data="slp3", alpha=2, seed=5)
    app = type_text(app, "very fun")
    app = press(open_tab(app, "training", "Telling words"), "Share")
    held = "Training, Telling words", "Martin, by name", "Smoothing α: 2", "Seed5", "“very fun”"
    assert all(part in words(app) for part in held)
    theirs = follow(open_page("training"), shared_url(app))
    inputs = theirs.session_state.inputs
    assert (inputs.source.name, inputs.text) == ("slp3", "very fun")
    assert inputs.recipe == Recipe(alpha=2, seed=5)
    assert "lead over the nearest other class" in words(theirs)


def test_markup_travels_as_text():
    corpus = read_corpus(ROOT / "tests" / "inputs" / "markup.csv")
    app = press(open_page("predict", corpus), "Share")
    assert "are in the link, for anyone who has it to read" in words(app)
    assert re.findall(r'<(?:img|script|a(?! class="inside))\b[^>]{10}', markup(app)) == [
        '<img class="qr'
    ]
    assert (
        follow(open_page("predict"), shared_url(app)).session_state.inputs.source.corpus == corpus
    )


def test_a_long_link_comes_without_a_qr_code():
    app = press(open_page("predict", load_sample("reviews").subset(range(0, 1700, 20))), "Share")
    assert "too long for a QR code" in words(app)
    assert 1200 < len(shared_url(app)) < 8000


def test_a_public_corpus_goes_by_name_and_starts_no_download(monkeypatch):
    monkeypatch.setattr(PublicCorpus, "is_on_disk", False)
    app = open_page("predict", SMALL)
    app.session_state.inputs.source = Source(SMALL, "Subjectivity", "public", origin="subjectivity")
    theirs = follow(open_page("predict"), shared_url(press(app, "Share")))
    assert "This link needs the public corpus Subjectivity" in words(theirs)
    assert theirs.session_state.arrival is None
    assert not theirs.text_input


def test_a_public_corpus_that_is_on_disk_opens(monkeypatch):
    monkeypatch.setattr(PublicCorpus, "is_on_disk", True)
    monkeypatch.setattr(PublicCorpus, "load", lambda *_, **__: SMALL)
    monkeypatch.setattr(loading, "_steps", lambda job: list(job.work(*job.arguments)))
    app = follow(open_page("predict"), Link(None, Recipe(), "good", public="subjectivity"))
    assert "66.7% yes" in words(app)


def test_a_link_costs_the_visitor_none_of_their_own_corpora():
    app = follow(open_page("predict", OTHER), carrying(SMALL))
    third = Corpus(["a", "b"], ["x", "y"])
    for corpus in (third, SMALL):
        follow(app, carrying(corpus))
    owned = {source.name: source.corpus for source in app.session_state.inputs.owned}
    assert owned == {"mine.csv": OTHER, "Mine": SMALL, "Mine 2": third}


def test_hidden_controls_come_back_by_a_button_or_another_link():
    app = press(open_page("predict", data="slp3", alpha=2), "Share")
    url = shared_url(labelled(app.toggle, "Hide the controls").set_value(True).run())
    theirs = follow(open_page("predict"), url)
    assert not theirs.selectbox
    assert "Reset" not in [button.label for button in theirs.button]
    assert press(theirs, "Show the controls").selectbox
    assert follow(follow(theirs, url), Link("tiny", Recipe())).selectbox


def test_a_tab_or_an_origin_that_this_app_lacks_is_passed_over():
    link = replace(carrying(SMALL), tab="Gone", origin="gone")
    assert "Showing 4 of 4 terms" in words(follow(open_page("training"), link))
    assert "good fun" in words(follow(open_page("data"), link))


def test_a_bad_link_changes_nothing():
    app = follow(open_page("predict", SMALL), "#9.abc")
    assert "could not be opened, so it was not used. It was made by a newer" in words(app)
    assert app.session_state.inputs.source.corpus == SMALL


def test_another_file_than_the_links_is_pointed_out():
    link = replace(carrying(SMALL), own=Named("big.csv", SMALL.digest))
    app = follow(open_page("predict"), link)
    inputs = app.session_state.inputs
    inputs.source, inputs.lost = Source(OTHER, "big.csv", "upload"), None
    assert "differ from those that the link was made with" in words(app.run())
