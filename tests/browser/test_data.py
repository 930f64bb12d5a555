import json
import os
import time

import pytest
from playwright.sync_api import expect

from nbcore import read_corpus
from tests.support.browsing import (
    downloaded,
    go_to,
    open_tab,
    settle,
    text_box,
    upload,
    visit,
)
from tests.support.reading_cases import INPUTS, TABLE, as_csv, pairs
from tests.support.servers import ROOT, free_port, running, serve, streamlit_run

EXPECTED = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))
MESSAGES = {
    "one_class.csv": "only one class (pos): training needs two",
    "no_labels.txt": "No labels were found for the 5 texts",
    "empty.csv": "The file is empty",
}


def in_hand(tab):
    return tab.locator(".corpus")


def drop(tab, name, content=None):
    upload(tab, name, (INPUTS / name).read_bytes() if content is None else content.encode())


def use(tab, name, content=None):
    drop(tab, name, content)
    expect(in_hand(tab)).to_contain_text(name, timeout=90_000)
    settle(tab)


def kept_rows(tab):
    """The corpus that the server has sent the tab to keep."""
    kept = tab.evaluate(
        """() => {
            const read = (name) => JSON.parse(sessionStorage.getItem(`nblab.${name}`));
            return read(`corpus.${read("inputs").scene.source.corpus}`);
        }"""
    )
    return [[text, kept["classes"][i]] for text, i in zip(kept["texts"], kept["ids"], strict=True)]


def type_in_cell(tab, row, text):
    grid = tab.get_by_test_id("stDataFrame")
    grid.click(position={"x": 200, "y": 35 * row + 52})
    settle(tab)
    tab.keyboard.press("Enter")
    tab.locator(".gdg-input").fill(text)
    tab.keyboard.press("Enter")


@pytest.mark.long
def test_every_input_file_through_the_upload_box(server, tab):
    visit(tab, f"{server}/data")
    for box in (tab.get_by_test_id("stFileUploader"), tab.get_by_text("Choose a sample")):
        expect(box).to_be_in_viewport(ratio=1)
    for name, expected in EXPECTED.items():
        if name in MESSAGES:
            before = in_hand(tab).inner_text()
            drop(tab, name)
            expect(tab.get_by_text(MESSAGES[name])).to_be_visible()
            settle(tab)
            assert in_hand(tab).inner_text() == before
            continue
        use(tab, name)
        if name == "unquoted_comma.csv":
            assert "good, cheap" in [text for text, _ in kept_rows(tab)]
            expect(tab.locator(".account")).to_contain_text("line 8")
        else:
            assert kept_rows(tab) == expected["rows"], name
        if name == "blank_cells.csv":
            expect(tab.locator(".account")).to_contain_text("6 rows read, 2 left out")


def test_markup_is_literal_fetches_nothing_and_downloads_unchanged(server, tab):
    requests, rows = [], [tuple(row) for row in EXPECTED["markup.csv"]["rows"]]
    tab.on("request", lambda request: requests.append(request.url))
    visit(tab, f"{server}/data")
    use(tab, "![x](x.png) <img src=x> *a*.csv", (INPUTS / "markup.csv").read_text(encoding="utf-8"))
    page = tab.locator(".st-key-page")
    for name in ("File", "Texts", "Edit"):
        open_tab(tab, name)
        shown = [] if name == "Edit" else rows
        for literal in {"<b>spam</b>", "**ham** $x$", *(text for text, _ in shown)}:
            expect(page).to_contain_text(literal)
        expect(page.locator("img, .katex")).to_have_count(0)
    for kind in ("CSV", "Excel"):
        assert pairs(read_corpus(downloaded(tab, kind))) == rows
    ours = (server, "data:", "blob:")
    assert [url for url in requests if not url.startswith(ours) or "/x" in url[-6:]] == []


def test_two_users_files_of_one_name_stay_apart(server, tab, new_tab):
    tabs = {"apple": tab, "zebra": new_tab()}
    for word, tab in tabs.items():
        visit(tab, f"{server}/data")
        use(tab, "mine.csv", f"text,label\n{word} one,{word}\nplain two,other\n")
    for (word, tab), other in zip(tabs.items(), reversed(tabs), strict=True):
        go_to(tab, "Predict")
        expect(tab.locator(".verdict .big")).to_contain_text(word)
        assert other not in tab.content()


@pytest.mark.long
def test_edits_come_back_after_a_reload_and_a_restart(new_tab):
    tab = new_tab()
    port = free_port()
    with serve(port) as address:
        visit(tab, f"{address}/data?data=slp3")
        open_tab(tab, "Edit")
        type_in_cell(tab, 0, "no fun at all")
        expect(tab.get_by_text("What changed")).to_be_visible()
        use(tab, "other.csv", as_csv(TABLE))
        tab.reload()
        expect(tab.get_by_text("Drop it again to see or correct")).to_be_visible()
        tab.get_by_label("Go back to a corpus of yours").click()
        tab.get_by_role("option", name="Martin, edited").click()
        expect(in_hand(tab)).to_contain_text("Martin, edited")
        open_tab(tab, "Edit")
        type_in_cell(tab, 1, "second edit")
        expect(tab.get_by_text("What changed")).to_be_visible()
        settle(tab)
    expect(text_box(tab)).to_be_disabled()
    with serve(port):
        expect(text_box(tab)).to_be_enabled(timeout=90_000)
        settle(tab)
        assert read_corpus(downloaded(tab, "CSV")).texts[:2] == ("no fun at all", "second edit")
        assert tab.url == f"{address}/data"


@pytest.mark.long
def test_an_upload_too_large_to_keep_is_asked_for_again(server, tab):
    rows = [(f"{word} thing {n} " * 200, word) for n in range(400) for word in ("good", "bad")]
    visit(tab, f"{server}/data")
    use(tab, "large.csv", as_csv([("text", "label"), *rows]))
    for page in ("Data", "Predict"):
        go_to(tab, page)
        tab.reload()
        expect(tab.get_by_text("large.csv was too large for this browser to keep")).to_be_visible()
        expect(tab.locator(".corpus, .verdict")).to_have_count(0)


@pytest.mark.long
def test_an_upload_never_touches_the_disk_and_is_freed_when_its_user_leaves(new_tab, tmp_path):
    tab = new_tab()
    port, notes = free_port(), tmp_path
    command = streamlit_run(
        "tests/support/watched_app.py", port, "--server.disconnectedSessionTTL=2"
    )
    with running(command, port, env=os.environ | {"NOTES": str(notes), "PYTHONPATH": str(ROOT)}):
        visit(tab, f"http://127.0.0.1:{port}/data")
        drop(tab, "large.pdf", "%PDF-" + "x" * 3_000_000)
        expect(tab.get_by_text("This is a PDF")).to_be_visible(timeout=90_000)
        use(tab, "diary.csv", "text,label\ndear diary,private\nhello all,public\n")
        for name in ("Texts", "Edit"):
            open_tab(tab, name)
        type_in_cell(tab, 0, "a secret")
        expect(in_hand(tab)).to_contain_text("edited")
        downloaded(tab, "CSV")
        assert {note.name.split()[1] for note in notes.iterdir()} == {"Corpus", "Upload"}
        tab.close()
        deadline = time.monotonic() + 30
        while left := [note.name for note in notes.iterdir()]:
            assert time.monotonic() < deadline, left
            time.sleep(0.2)


def test_the_editor_fits_a_phone_with_its_labels_and_its_row_to_add(server, phone):
    tab = phone
    visit(tab, f"{server}/data?data=tiny")
    tab.get_by_role("tab", name="Edit").click()
    hidden = "grid => [grid.scrollWidth - grid.clientWidth, grid.scrollHeight - grid.clientHeight]"
    expect(tab.get_by_test_id("stDataFrame")).to_contain_text("I love this film")
    settle(tab)
    assert max(tab.locator(".dvn-scroller").evaluate(hidden)) <= 2
