"""The Compare and Neural models pages."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import text_box, visit


@pytest.mark.long
def test_in_a_browser_the_table_fills_in_and_the_sentence_travels(server, tab):
    visit(tab, f"{server}/compare?data=slp3&text=")
    expect(tab.locator(".rivals > .card")).to_have_count(10, timeout=180_000)
    text_box(tab).press_sequentially("predictable with no fun", delay=5)
    multinomial = tab.locator(".rivals > .card", has_text="Multinomial")
    expect(multinomial).to_contain_text("65.1% negative")
    tab.locator('[data-pick="majority accuracy"]').press("Enter")
    expect(tab.locator(".opened")).to_contain_text("3/5 = 60.0%")
    tab.get_by_role("link", name="Next: Neural").click()
    expect(tab.locator(".untrained")).to_contain_text("LSTM (Keras)")
    tab.get_by_role("button", name="It was good, not bad.").click()
    expect(text_box(tab)).to_have_value("It was good, not bad.")
    expect(text_box(tab)).to_be_in_viewport()
