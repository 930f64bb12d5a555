from playwright.sync_api import expect

from pages.naive.what_if import FLIP, TEACHERS
from tests.support.browsing import settle, text_box, visit


def test_predict_links_to_both_answers(server, tab):
    for link, shown in ((FLIP, "The fewest words to remove"), (TEACHERS, "Exact for all 5")):
        visit(tab, f"{server}/predict?data=slp3")
        tab.get_by_role("button", name=link).click()
        expect(tab.get_by_text(shown)).to_be_visible()
        settle(tab)
    tab.locator(".teachers .bar", has_text="very powerful").click()
    expect(tab.locator(".card")).to_contain_text("It shares no term")
    tab.get_by_role("button", name="Remove it").click()
    expect(tab.locator(".verdict")).to_contain_text("from −0.621 to −1.077")  # ln((33/26)³ / 6)
    text_box(tab).fill("very")
    expect(tab.locator(".verdict .big")).to_contain_text("56.1% negative →")


def test_selecting_a_repair_changes_the_settings(server, tab):
    visit(tab, f"{server}/naive?data=tiny")
    tab.locator(".repairs .choice", has_text="Mark negation").click()
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("Mark negation: on")


def test_in_a_browser_both_joint_frequencies_can_be_seen(server, tab):
    visit(tab, f"{server}/naive?data=news")
    tab.get_by_text("Counted twice").click()
    for share in ("2.72%", "15.00%"):
        expect(tab.locator(".joint").get_by_text(share)).to_be_in_viewport(ratio=0.9)
