import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import go_to, settle, text_box, verdict, visit
from tests.support.servers import free_port, serve


def test_a_deep_link_to_a_fresh_server(new_tab):
    tab = new_tab()
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    with serve() as address:
        visit(tab, f"{address}/predict?data=slp3&text=very")
        expect(verdict(tab)).to_have_text("56.1% negative")
        expect(tab.get_by_role("link", name="Bag of words").first).to_be_visible()
    assert requests
    assert [url for url in requests if not url.startswith((address, "data:", "blob:"))] == []


def test_each_keystroke_is_answered_and_none_is_lost(server, tab):
    visit(tab, f"{server}/predict?data=slp3&text=")
    text_box(tab).press_sequentially("predictable with no fun", delay=5)
    expect(verdict(tab)).to_have_text("65.1% negative")
    expect(text_box(tab)).to_have_value("predictable with no fun")


def test_a_bar_opens_into_its_fraction_by_keyboard(server, tab):
    visit(tab, f"{server}/predict?data=slp3")
    tab.locator(".bar", has_text="fun").press("Enter")
    expect(tab.locator(".opened")).to_contain_text("1 + 1/9 + 1 × 20 = 2/29")
    expect(tab.locator(".opened mark")).to_have_text("fun")


def test_the_sentence_travels_through_the_lesson(server, tab):
    visit(tab, server)
    text_box(tab).fill("a slow film")
    expect(tab.locator(".bar", has_text="film")).to_be_visible()
    tab.get_by_role("link", name="Explore Open every stage").click()
    expect(tab).to_have_url(re.compile("/data$"))
    settle(tab)
    for title in ("Tokens", "Bag of words", "Training", "Predict", "Start"):
        go_to(tab, title)
        expect(text_box(tab)).to_have_value("a slow film")


def test_a_reload_keeps_the_inputs_out_of_the_address_bar(server, tab):
    visit(tab, f"{server}/predict?data=iir&text=old")
    tab.get_by_label("Kind of Naive Bayes").click()
    tab.get_by_role("option", name="Bernoulli").click()
    settle(tab)
    text_box(tab).fill("Chinese Tokyo Japan")
    expect(verdict(tab)).to_have_text("80.9% other")
    tab.reload()
    expect(verdict(tab)).to_have_text("80.9% other")
    expect(text_box(tab)).to_have_value("Chinese Tokyo Japan")
    assert tab.url == f"{server}/predict"


@pytest.mark.long
def test_students_carry_on_after_the_server_restarts(new_tab):
    tab = new_tab()
    port = free_port()
    with serve(port) as address:
        visit(tab, f"{address}/predict?data=slp3&alpha=2")
        text_box(tab).fill("very powerful")
        expect(tab.locator(".bar", has_text="powerful")).to_be_visible()
        before = verdict(tab).inner_text()
    expect(text_box(tab)).to_be_disabled()
    with serve(port):
        expect(text_box(tab)).to_be_enabled(timeout=90_000)
        settle(tab)
        expect(text_box(tab)).to_have_value("very powerful")
        expect(verdict(tab)).to_have_text(before)
        text_box(tab).fill("zebra")
        expect(verdict(tab)).to_have_text("60.0% negative")


@pytest.mark.long
def test_the_prior_slider_follows_the_bars_as_the_text_is_typed(server, tab):
    visit(tab, f"{server}/predict?data=news")
    seen = set()
    for text in ("striker scores a goal", "new vaccine trial", "phone app update", "bank shares"):
        text_box(tab).fill(text)
        settle(tab)
        seen.add(moved := tab.get_by_role("combobox", name="Prior of").input_value())
        expect(tab.locator(".bars .ends")).to_contain_text(moved)
    assert len(seen) > 1 and "" not in seen
