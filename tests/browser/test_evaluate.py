import pytest
from playwright.sync_api import expect

from tests.support.browsing import open_tab, settle, text_box, visit


def test_the_curves_are_drawn_and_follow_the_slider(server, tab):
    visit(tab, f"{server}/evaluate?data=news")
    open_tab(tab, "Where wrong?")
    tab.get_by_text("Threshold", exact=True).click()
    expect(tab.locator(".scatterlayer .point")).to_have_count(2)
    called = tab.locator("p", has_text="called").inner_text()
    tab.get_by_role("slider").press("End")
    expect(tab.locator("p", has_text="called")).not_to_have_text(called)


def test_from_a_cell_to_a_text_to_the_predict_page(server, tab):
    visit(tab, f"{server}/evaluate?data=news")
    tab.get_by_role("tab", name="Where wrong?").click()
    tab.locator('.confusion [data-pick="0:0"]').click()
    expect(tab.locator('.confusion [data-pick="0:0"]')).to_have_attribute("aria-pressed", "true")
    settle(tab)  # until then, the list is that of the cell which was open at first
    text = tab.locator(".text-line bdi").first.inner_text()
    tab.locator(".text-line").first.press("Enter")
    expect(tab.locator(".opened .bar.total")).to_be_visible()
    tab.get_by_role("button", name="Open on the Predict page").click()
    expect(text_box(tab)).to_have_value(text)


@pytest.mark.long
def test_the_log_survives_a_reload_and_downloads(server, tab):
    visit(tab, f"{server}/evaluate?data=news")
    tab.get_by_role("button", name="Split again").click()
    expect(tab.get_by_text("With other texts held out")).to_be_visible()
    settle(tab)
    tab.reload()
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("Seed of the split")
    open_tab(tab, "How to improve?")
    tab.get_by_text("Log of runs").click()
    expect(tab.locator("table.prose tbody b", has_text="%")).to_have_count(2)
    settle(tab)
    with tab.expect_download() as download:
        tab.get_by_role("button", name="CSV").click()
    _, first, second = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert first.startswith('1,"News headlines","Default settings","Defaults",0.')
    assert second.startswith('2,"News headlines","Seed of the split: 0 → 1"')
