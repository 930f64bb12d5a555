"""Sharing and opening links in the real app."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path

from apps import checked, labelled, markup, open_page, press, type_text, words
from playwright.sync_api import expect
from servers import settle, text_box, visit

from nbcore import Corpus, Recipe, load_sample, read_corpus
from nbcore.export.tables import to_csv
from nbcore.serving import share
from nbcore.serving.link import Link, Named
from nbcore.sources.public_corpora import PublicCorpus
from nbcore.ui import arrivals
from nbcore.ui.state import Source

SMALL = Corpus(["good fun", "dull mess"], ["yes", "no"])
OTHER = Corpus(["tasty soup", "cold soup"], ["yes", "no"])


def shared_url(app):
    data = (json.loads(element.proto.json or "{}") for element in app.get("bidi_component"))
    return next(each["url"] for each in data if "url" in each)


def follow(app, link):
    """As when the browser hands over what follows the #."""
    app.session_state.payload = (
        link.partition("#")[2] if isinstance(link, str) else share.pack(link)
    )
    return checked(app.run())


def carrying(corpus, text="good"):
    return Link(None, Recipe(), text, own=Named("Mine", corpus.digest, corpus))


def test_share_says_what_the_link_holds_and_the_link_reopens_it():
    app = open_page("training", data="slp3", alpha=2, seed=5)
    app = type_text(app, "very fun")
    app.session_state["training-tab"] = "Telling words"
    app = press(app, "Share")
    held = "Training, Telling words", "slp3, by name", "Smoothing α: 2", "Seed5", "“very fun”"
    assert all(part in words(app) for part in held)
    theirs = follow(open_page("training"), shared_url(app))
    inputs = theirs.session_state.inputs
    assert (inputs.source.name, inputs.text) == ("slp3", "very fun")
    assert inputs.recipe == Recipe(alpha=2, seed=5)
    assert "lead over the nearest other class" in words(theirs)


def test_markup_travels_as_text():
    corpus = read_corpus(Path(__file__).parent / "inputs" / "markup.csv")
    app = press(open_page("predict", corpus), "Share")
    assert "are in the link, for anyone who has it to read" in words(app)
    assert re.findall(r"<(?:img|script|a)\b[^>]{10}", markup(app)) == ['<img class="qr']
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
    monkeypatch.setattr(arrivals, "_from_pool", lambda job: list(job.work(*job.arguments)))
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


def verdict(tab):
    return tab.locator(".verdict .big").first


def test_a_copied_link_reopens_the_page_and_its_text_is_in_no_request(server, tab, new_tab):
    tab.add_init_script("Object.defineProperty(navigator, 'clipboard', {})")  # as on plain http
    visit(tab, f"{server}/predict?data=slp3&text=")
    text_box(tab).press_sequentially("very")
    tab.get_by_role("button", name="Share").click()
    tab.get_by_role("button", name="Copy link").click()
    tab.keyboard.press("Escape")
    settle(tab)
    text_box(tab).fill("")
    text_box(tab).press("Control+V")
    url = text_box(tab).input_value()

    student, requests = new_tab(390, 844), []
    student.on("request", lambda request: requests.append(request.url.partition("#")[0]))
    visit(student, url)
    expect(verdict(student)).to_have_text("56.1% negative")
    assert student.url == f"{server}/predict"
    assert requests[0] == f"{server}/predict?shared"
    student.reload()
    expect(verdict(student)).to_have_text("56.1% negative")
    visit(student, f"{server}/predict?shared")
    expect(student.get_by_role("alert")).to_contain_text("damaged")


def test_a_link_opened_in_a_used_tab_keeps_what_was_there(server, tab):
    def saved():
        return tab.evaluate("JSON.parse(sessionStorage.getItem('nblab.inputs'))")

    visit(tab, share.url(server, "practice", share.pack(carrying(OTHER))))
    tab.get_by_label("Your answer").fill("my first try")
    tab.get_by_role("button", name="Check").click()
    tab.wait_for_function("sessionStorage.getItem('nblab.inputs').includes('my first try')")
    settle(tab)
    progress = {key: value for key, value in saved()["kept"].items() if "practice" in key}
    visit(tab, share.url(server, "predict", share.pack(carrying(SMALL))))
    expect(verdict(tab)).to_have_text("66.7% yes")
    settle(tab)
    assert progress
    assert progress.items() <= saved()["kept"].items()
    assert [each["corpus"] for each in saved()["scene"]["owned"]] == [SMALL.digest, OTHER.digest]


def test_a_large_corpus_is_offered_as_a_file_and_asked_for(server, tab):
    noise = random.Random(0)
    texts = [f"{word} {noise.randbytes(40).hex()}" for word in ["good", "dull"] * 100]
    corpus = Corpus(texts, ["yes", "no"] * 100)
    sender = press(type_text(open_page("predict", corpus), "good"), "Share")
    assert "too large to travel in a link" in words(sender)
    assert len(sender.get("download_button")) == 2

    visit(tab, shared_url(sender).replace("http://localhost:8501", server))
    expect(tab.get_by_text("Ask the sender for the file")).to_be_visible()
    expect(verdict(tab)).to_have_count(0)
    tab.reload()
    tab.get_by_role("button", name="Go to the Data page").click()
    data = to_csv(["text", "label"], zip(corpus.texts, corpus.labels, strict=True))
    file = {"name": "corpus.csv", "mimeType": "text/csv", "buffer": data}
    tab.locator("input[type=file]").first.set_input_files(file)
    expect(verdict(tab)).to_have_text("98.8% yes")  # 81 to 1, from 80 training texts each


def test_another_file_than_the_links_is_pointed_out():
    link = replace(carrying(SMALL), own=Named("big.csv", SMALL.digest))
    app = follow(open_page("predict"), link)
    inputs = app.session_state.inputs
    inputs.source, inputs.lost = Source(OTHER, "big.csv", "upload"), None
    assert "differ from those that the link was made with" in words(app.run())


def test_widgets_that_load_late_do_not_undo_a_links_settings(server, tab):
    late = []
    tab.route(re.compile("static/js/(Selectbox|Slider)"), lambda route: late.append(route))
    visit(tab, f"{server}/training?data=iir&classifier=bernoulli&alpha=2")
    tab.get_by_text("Projector").click()  # a second run, before the widgets are there
    settle(tab)
    assert late
    for route in late:
        route.continue_()
    expect(tab.get_by_role("slider")).to_be_attached()
    tab.get_by_role("tab", name="Telling words").click()
    expect(tab.get_by_text("lead over the nearest")).to_be_visible()
    settle(tab)
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("BernoulliSmoothing α: 2")
