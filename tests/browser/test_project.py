"""Labelling in a real browser: no press is lost, and none lands on another text."""

import pytest
from playwright.sync_api import expect

from nbcore.coding import project_file
from tests.support.browsing import SCROLLING, button, downloaded, press, settle, upload, visit
from tests.support.projects import survey
from tests.support.reading_cases import INPUTS
from tests.support.walking import bad_day

pytestmark = pytest.mark.long
TABLE, TRUTH = survey()
CLASSES = sorted(set(TRUTH.values()))


def begin(tab, address):
    visit(tab, f"{address}/project")
    upload(tab, "survey.csv", TABLE.encode())
    press(tab, "Start with")
    tab.get_by_label("Names, with commas").fill(", ".join(CLASSES))
    tab.keyboard.press("Enter")
    expect(tab.locator(".asked")).to_be_visible()
    settle(tab)


def label(tab, count):
    """As fast as keys can be sent. Returns the texts that were on the screen."""
    seen = []
    for _ in range(count):
        seen.append(tab.locator(".asked").text_content())
        tab.keyboard.press(str(CLASSES.index(TRUTH[seen[-1]]) + 1))
    return seen


def saved(tab):
    return project_file.read(downloaded(tab, "Save")[1]).project


def open_part(tab, name):
    tab.get_by_role("radio", name=name, exact=True).click()
    settle(tab)


def test_presses_outlast_a_dead_link_a_restart_and_a_reload(new_tab):
    with bad_day() as (link, restart):
        tab = new_tab()
        tab.on("dialog", lambda dialog: dialog.accept())
        begin(tab, link.address)
        seen = label(tab, 40)
        expect(tab.get_by_text("How good is the model?")).to_be_visible(timeout=90_000)
        tab.keyboard.press("x")
        tab.keyboard.press("z")
        tab.keyboard.press("z")
        expect(tab.locator(".asked")).to_have_text(seen.pop())
        link.drop()
        seen += label(tab, 15)
        restart()
        link.mend()
        expect(tab.locator(".curve")).to_contain_text("54 labels", timeout=90_000)
        settle(tab)
        seen += label(tab, 10)
        tab.reload()
        expect(tab.locator(".desk .count")).to_contain_text("64 labelled")
        settle(tab)
        seen += label(tab, 3)
        open_part(tab, "Take away")
        project = saved(tab)
    assert [(project.sheet.texts[row], each.name) for row, each in project.work.labels.items()] == [
        (text, TRUTH[text]) for text in seen
    ]
    assert project.origins["doubt"] >= 7
    assert len(project.sample) >= project.origins["random"] > 40


def test_a_phone_labels_corrects_and_is_warned_before_it_closes(server, new_tab, axe):
    tab, warnings = new_tab(390, 844, has_touch=True), []
    tab.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    begin(tab, server)
    for each in tab.locator(".desk button").all():
        expect(each).to_be_in_viewport(ratio=1)
        assert each.bounding_box()["height"] >= 44
    skipped = tab.locator(".asked").text_content()
    button(tab, "Skip").dblclick()  # one press
    label(tab, 35)
    press(tab, "Go back to 1 skipped text")
    expect(tab.locator(".asked")).to_have_text(skipped)
    label(tab, 1)
    expect(tab.locator(".desk .count")).to_have_text("36 labelled, 464 left")
    waiting = tab.locator(".asked").text_content()
    open_part(tab, "Table")
    tab.get_by_label("Search the rows").fill(waiting)
    expect(tab.locator(".row")).to_have_count(1)
    tab.locator(".row").click()
    tab.locator(".relabel button").first.click()
    expect(tab.locator('.row[aria-pressed="true"]')).to_contain_text(f"you: {CLASSES[0]}")
    open_part(tab, "Label")
    expect(tab.locator(".asked")).not_to_have_text(waiting)
    tab.evaluate(axe)
    for name in ("Label", "Table", "Improve", "Answer", "Take away"):
        open_part(tab, name)
        expect(tab.get_by_role("progressbar")).to_have_count(0, timeout=90_000)
        assert tab.evaluate(SCROLLING) == []
        faults = tab.evaluate("axe.run('.nb')")["violations"]
        assert [each["id"] for each in faults if each["impact"] in ("serious", "critical")] == []
    assert b"1 picked out by the user" in downloaded(tab, "Report")[1]
    assert downloaded(tab, "CSV")[1].count(b'"you, ') == 37
    tab.reload()
    assert warnings == ["beforeunload"]
    assert len(saved(tab).labelled) == 37
    settle(tab)
    tab.reload()
    assert warnings == ["beforeunload"]


def test_markup_in_texts_and_classes_stays_text(server, tab):
    visit(tab, f"{server}/project")
    content = (INPUTS / "markup.csv").read_bytes() + b"<img src=x> *new* text,\n"
    upload(tab, "<img src=x> *a*.csv", content)
    press(tab, "Start with")
    press(tab, "Yes, at random")
    page = tab.locator(".st-key-page")
    expect(tab.locator(".asked")).to_have_text("<img src=x> *new* text")
    for name in ("Label", "Table"):
        open_part(tab, name)
        for literal in ("<b>spam</b>", "**ham** $x$", "<img src=x> *a*.csv"):
            expect(page).to_contain_text(literal)
        expect(page.locator("img, .katex")).to_have_count(0)
