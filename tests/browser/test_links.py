"""Sharing and opening links in the real app."""

import random
import re

from playwright.sync_api import expect

from nbcore import Corpus
from nbcore.export.tables import to_csv
from nbcore.serving import share
from tests.support.apps import open_page, press, type_text, words
from tests.support.browsing import settle, text_box, upload, verdict, visit
from tests.support.links import OTHER, SMALL, carrying, shared_url


def test_a_copied_link_reopens_the_page_and_its_text_is_in_no_request(server, new_tab):
    tab = new_tab()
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
    upload(tab, "corpus.csv", data)
    expect(verdict(tab)).to_have_text("98.8% yes")  # 81 to 1, from 80 training texts each


def test_widgets_that_load_late_do_not_undo_a_links_settings(server, new_tab):
    tab = new_tab()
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
