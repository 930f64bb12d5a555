import csv
import json

import pytest
from playwright.sync_api import expect

from nbcore.exercises import draw
from pages.common.views.exercises import right_answer
from tests.support.browsing import SCROLLING, downloaded, open_tab, settle, upload, visit
from tests.support.servers import ROOT

STORED = ROOT / "tests" / "inputs" / "hand_in_v1.json"


def test_a_phones_menu_lists_practice_without_view_more(server, phone):
    tab = phone
    visit(tab, server)
    tab.get_by_test_id("stExpandSidebarButton").click()
    expect(tab.get_by_role("link", name="Practice", exact=True)).to_be_in_viewport()


@pytest.mark.long
def test_the_lab_on_a_phone_by_keyboard_survives_a_reload(server, phone, new_tab):
    tab = phone
    visit(tab, f"{server}/practice")
    box, keys = tab.get_by_label("Your seed", exact=True), tab.keyboard
    expect(box).not_to_have_value("0")
    seed = int(box.input_value())
    tab.reload()  # before any work: the seed may be on paper already
    expect(tab.locator(".specimen")).to_have_text(draw("tokens", seed).trace.text)
    expect(box).to_have_value(str(seed))
    settle(tab)
    box.focus()
    keys.press("Tab")
    for kind, onward in (("tokens", "Count a word"), ("count", "The vocabulary")):
        keys.type(right_answer(draw(kind, seed)) + "\n")
        expect(tab.locator(".notice.right")).to_be_visible()
        settle(tab)
        for key in ("Tab", "Tab", "Tab", "Enter"):
            keys.press(key)
        expect(tab.locator(f'.step[title*="{onward}"]')).to_have_attribute("aria-pressed", "true")
        settle(tab)
        for _ in range(3):
            keys.press("Shift+Tab")
    assert tab.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    open_tab(tab, "Challenges")
    tab.get_by_label("Your sentence").fill(draw("fool", seed).answer)
    expect(tab.locator(".conditions .met")).to_have_count(4)
    keys.press("Tab")
    keys.press("Enter")
    expect(tab.locator(".notice.right")).to_be_visible()
    settle(tab)

    tab.reload()
    expect(tab.locator(".step.solved")).to_have_count(1)  # Challenges is still open
    open_tab(tab, "Exercises")
    expect(tab.locator(".step.solved")).to_have_count(2)
    open_tab(tab, "Hand in")
    tab.get_by_label("Your name").fill("Student Ø")
    settle(tab)
    name, saved = downloaded(tab, "Download your hand-in")
    assert json.loads(saved)["name"] == "Student Ø"

    later = new_tab()
    visit(later, f"{server}/practice")
    open_tab(later, "Hand in")
    upload(later, name, saved)
    expect(later.get_by_text("3 of 18 solved")).to_be_visible()


def test_the_lecturer_marks_files_and_prints_worksheets(server, tab):
    name = "=1+1 <img src=x> **b** $x$"
    files = {"a.json": STORED.read_bytes().replace(b"Student A", name.encode()), "cut.json": b"{"}
    visit(tab, f"{server}/practice")
    open_tab(tab, "Lecturer")
    tab.locator("input[type=file]").set_input_files(
        [{"name": n, "mimeType": "application/json", "buffer": data} for n, data in files.items()]
    )
    expect(tab.get_by_role("rowheader", name=name)).to_be_visible(timeout=90_000)
    expect(tab.locator(".notice")).to_contain_text("cut.json: This file is not a hand-in")
    tab.set_viewport_size({"width": 390, "height": 844})
    tab.wait_for_function(f"!({SCROLLING})().length")
    tab.set_viewport_size({"width": 1366, "height": 768})
    open_tab(tab, "Exercises")
    tab.get_by_role("link", name="Back: Neural").click()
    tab.get_by_role("link", name="Next: Practice").click()
    open_tab(tab, "Lecturer")
    rows = list(csv.reader(downloaded(tab, "CSV")[1].decode("utf-8-sig").splitlines()))
    assert [row[:2] for row in rows[1:]] == [[f"'{name}", "15"], ["", ""]]
    tab.get_by_role("button", name="Make the worksheets").click()
    assert downloaded(tab, "Download 4 worksheets")[1].count(b"Answer key") == 4
    tab.get_by_role("button", name="Put these files away").click()
    expect(tab.get_by_role("rowheader", name=name)).to_have_count(0)


@pytest.mark.long
def test_homework_keeps_the_tabs_corpus_and_its_own_seed_when_the_link_is_opened_again(server, tab):
    visit(tab, f"{server}/predict?data=iir")
    expect(tab).to_have_url(f"{server}/predict")  # the tab has the link's inputs
    settle(tab)
    tables = []
    for _ in range(2):
        visit(tab, f"{server}/practice?homework=prior+recall")
        expect(tab.get_by_role("heading", name="Homework")).to_be_visible()
        tables.append(tab.get_by_role("region", name="Training texts").inner_text())
    assert tables[0] == tables[1]
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("China or not")
