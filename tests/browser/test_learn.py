import re

import pytest
from playwright.sync_api import expect

from nbcore.story.script import steps
from tests.support.browsing import button, go_to, press, settle, text_box, visit

OVERFLOW = "(e) => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
LIT = """() => [...document.querySelectorAll(".message")]
    .filter((each) => getComputedStyle(each).opacity === "1").length"""


def title(tab):
    return tab.get_by_role("heading", level=1)


def turn(tab, name):
    tab.get_by_role("link", name=name, exact=True).click()
    settle(tab)


def test_back_a_reload_and_going_deeper_lose_nothing(server, tab):
    visit(tab, f"{server}/learn")
    press(tab, "1 in 2")
    turn(tab, "Next")
    turn(tab, "Next")
    expect(tab).to_have_url(f"{server}/learn?step=3")
    tab.go_back()
    expect(title(tab)).to_have_text(steps()[1].title)
    tab.go_back()
    expect(title(tab)).to_have_text(steps()[0].title)
    tab.reload()
    expect(button(tab, "1 in 2")).to_have_attribute("aria-pressed", "true")
    visit(tab, f"{server}/learn?step=10")
    press(tab, "Go deeper")
    expect(tab.locator(".verdict")).to_contain_text("90.8% spam")
    tab.go_back()
    expect(title(tab)).to_have_text(steps()[9].title)
    tab.go_forward()
    press(tab, "Undo")
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("Everyday reviews")


def test_the_same_icons_move_and_a_formula_lights_them(server, tab):
    visit(tab, f"{server}/learn?step=2")
    icon = tab.locator(".message.spam.w0").last.element_handle()
    press(tab, "Just show me")
    assert icon.evaluate("(e) => e.isConnected && getComputedStyle(e).transitionDuration") != "0s"
    tab.locator(".part").first.hover()
    tab.wait_for_function(f"({LIT})() === 15")
    tab.locator(".part").last.hover()
    tab.wait_for_function(f"({LIT})() === 25")
    icon.click()
    expect(tab.locator(".reading")).to_contain_text(re.compile("spam “.*free", re.IGNORECASE))


def test_the_story_by_keyboard_alone(server, tab):
    def reach(name):
        for _ in range(60):
            tab.keyboard.press("Tab")
            if (
                tab.evaluate(
                    "document.activeElement.ariaLabel ?? document.activeElement.textContent"
                )
                == name
            ):
                tab.keyboard.press("Enter")
                return settle(tab)
        raise AssertionError(f"{name} cannot be reached")

    visit(tab, f"{server}/learn?step=2")
    reach("Next")
    expect(title(tab)).to_be_focused()
    reach("80%")
    reach("More spam")
    expect(tab.locator(".gauge")).to_contain_text("53%")
    tab.get_by_role("slider").focus()
    tab.keyboard.press("End")
    expect(tab.locator(".gauge")).to_contain_text("96%")
    reach("likelihood")
    expect(tab.get_by_role("dialog")).to_contain_text("How common a word is inside one class")
    tab.keyboard.press("Escape")
    expect(button(tab, "likelihood")).to_be_focused()


def test_a_term_anywhere_leads_to_its_step(server, tab):
    visit(tab, f"{server}/training")
    tab.wait_for_function("CSS.highlights.get('term')?.size")
    tab.get_by_text("Smoothing α").click(position={"x": 10, "y": 10})  # on a control's label
    expect(tab.get_by_role("dialog")).to_contain_text("so that no likelihood is zero")
    turn(tab, "Learn it: step 9")
    expect(title(tab)).to_have_text(steps()[8].title)


PROMISED = {
    "likelihood": "40.0%",
    "theorem": "40.0%",
    "naive": "80.0%",
    "bags": "15/100",
    "zero": "never saw friend",
    "smoothing": "Smoothing α",
    "baseline": "Mum, I need money please",
    "count": "What is P(",
}


@pytest.mark.long
def test_going_deeper_finds_the_storys_own_numbers(server, tab):
    visit(tab, f"{server}/learn")
    for step in steps():
        tab.get_by_role("link", name=f"Step {step.number}:").click()
        settle(tab)
        press(tab, "Go deeper")
        expect(tab).to_have_url(f"{server}/{step.deeper['page']}")
        expect(tab.locator(".st-key-page")).to_contain_text(PROMISED.get(step.name, " "))
        expect(tab.get_by_test_id("stException")).to_have_count(0)
        go_to(tab, "Learn")


def test_the_rule_and_the_model_sort_the_same_new_messages(server, tab):
    visit(tab, f"{server}/learn?step=11")
    press(tab, "Just show me")
    expect(tab.locator(".cross")).to_have_count(5)
    press(tab, "Our model")
    expect(tab.locator(".cross")).to_have_count(2)


def test_a_typed_message_survives_a_reload(server, tab):
    visit(tab, f"{server}/learn?step=12")
    text_box(tab).fill("see you at home")
    expect(tab.locator(".verdict")).to_contain_text("normal")
    tab.reload()
    expect(text_box(tab)).to_have_value("see you at home")


@pytest.mark.parametrize(
    ("scheme", "width", "height"), [("light", 1366, 768), ("dark", 1280, 720), ("dark", 390, 740)]
)
@pytest.mark.long
def test_every_step_fits_and_is_accessible(server, new_tab, axe, scheme, width, height):
    tab, faults = new_tab(width, height, color_scheme=scheme, reduced_motion="reduce"), []

    def look(step):
        found = tab.evaluate("axe.run('.st-key-story')")["violations"]
        faults.extend((step.name, each["id"], each["nodes"][0]["html"][:150]) for each in found)
        sideways, down = tab.get_by_test_id("stMain").evaluate(OVERFLOW)
        if sideways > 0 or (down > 0 and width > 400):
            faults.append((step.name, "scrolls", sideways, down))

    visit(tab, f"{server}/learn")
    tab.evaluate(axe)
    assert (
        tab.locator(".message").first.evaluate("(e) => getComputedStyle(e).transitionDuration")
        == "0s"
    )
    for step in steps()[:-1]:
        for part in (".window", ".story-asks", ".bet" if step.choices else ".story-asks"):
            expect(tab.locator(part).first).to_be_in_viewport(ratio=0.99)
        look(step)
        if step.choices:
            tab.locator(".bet").nth(step.right - 1).click()  # a wrong bet has the most to say
            settle(tab)
        look(step)
        turn(tab, "Next")
    look(steps()[-1])
    assert not faults, "\n".join(map(str, faults))
