"""The menu, the pipeline's strip and Undo share the top of the window."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.browsing import go_to, settle, text_box, visit

pytestmark = pytest.mark.long

SCREENS = [
    (800, 600),
    (1024, 768),
    (1241, 1024),
    (1280, 720),
    (1366, 600),
    (1920, 1080),
    (3440, 1440),
]
PARTS = """async () => {
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    await Promise.allSettled(document.getAnimations().map((each) => each.finished));
    return [...document.querySelectorAll("header :is(a, button), .strip, .st-key-undo")]
        .filter((part) => part.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
        .map((part) => ({ name: part.innerText, ...part.getBoundingClientRect().toJSON() }));
}"""


def overlap(one, other):
    sides = [("left", "right"), ("top", "bottom")]
    return all(
        min(one[end], other[end]) - max(one[start], other[start]) > 1 for start, end in sides
    )


@pytest.mark.parametrize("projector", ["on", "off"])
def test_nothing_at_the_top_covers_anything_else(server, tab, projector):
    visit(tab, f"{server}/predict?projector={projector}")
    text_box(tab).fill("so that there is something to undo")
    settle(tab)
    strips = 0
    for _ in ("the sidebar as it comes", "and the other way"):
        for width, height in SCREENS:
            tab.set_viewport_size({"width": width, "height": height})
            parts = tab.evaluate(PARTS)
            covered = [(a["name"], b["name"]) for a, b in combinations(parts, 2) if overlap(a, b)]
            assert covered == [], (width, height)
            strips += any("Bag of words" in part["name"] for part in parts)
        folds = "[data-testid=stExpandSidebarButton], [data-testid=stSidebarCollapseButton] button"
        tab.locator(folds).last.dispatch_event("click")
    assert strips >= 5


def test_the_sidebar_folds_for_the_projector_and_comes_back(server, tab):
    visit(tab, f"{server}/predict")
    for folded, page in (("true", "Training"), ("false", "Tokens")):
        tab.get_by_role("switch", name="Projector", include_hidden=True).dispatch_event("click")
        expect(tab.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", folded)
        go_to(tab, page)
    expect(tab.locator(".strip [aria-current]")).to_have_text("Tokens")


def test_one_term_after_another_can_be_opened(server, tab):
    visit(tab, f"{server}/training")
    for term in tab.locator("[data-term]").all()[:3] * 2:
        term.click()
        expect(tab.get_by_role("dialog", name=term.get_attribute("data-term"))).to_be_visible()
        tab.keyboard.press("Escape")
        expect(term).to_be_focused()
