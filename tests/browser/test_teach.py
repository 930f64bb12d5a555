"""The lessons, holding the answer, and the projector."""

from playwright.sync_api import expect

from tests.support.browsing import settle, text_box, visit


def test_a_clicker_gives_a_lesson_on_the_projector_and_a_reload_keeps_the_place(server, tab):
    def click(then):
        tab.keyboard.press("PageDown")
        expect(tab.get_by_text(then).first).to_be_visible()
        settle(tab)

    visit(tab, f"{server}/teach?projector=on")
    tab.get_by_role("button", name="The prior decides").click()
    expect(tab.get_by_text("1 word to come")).to_be_visible()
    settle(tab)
    click("Add them up")
    click("The only word favours positive")
    click("No new evidence came")
    tab.reload()
    expect(tab.locator(".verdict .big")).to_have_text("81.5% negative")
    expect(tab.locator(".st-key-lesson")).to_contain_text("7/7")
    expect(tab.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    expect(tab.locator(".bar.total")).to_be_in_viewport()
    expect(tab.get_by_role("link", name="Teach", exact=True)).to_be_in_viewport()
    assert (
        tab.locator(".bar").first.evaluate("bar => parseFloat(getComputedStyle(bar).fontSize)") > 20
    )
    tab.get_by_role("button", name="Back").click()
    expect(text_box(tab)).to_have_value("very")
