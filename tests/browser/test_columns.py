"""On a phone, the pages that train and judge show the columns that matter, and fit."""

import pytest
from playwright.sync_api import expect

from nbcore import Recipe
from nbcore.serving import share
from nbcore.serving.link import Link
from tests.support.browsing import visit

# Whatever reaches past the edge of a box that would scroll.
SCROLLING = """() => [...document.querySelectorAll(".st-key-page *")]
    .filter((box) => /auto|scroll/.test(getComputedStyle(box).overflowX))
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.ariaLabel ?? box.className)"""
# The sample (news has four classes), the page and part, and a column that must be in sight.
MUST_SHOW = [
    ("reviews", "training", "Likelihoods", "λ"),
    ("news", "training", "Likelihoods", "λ"),
    ("news", "training", "The code", "Count"),
    ("news", "evaluate", "Calibration", "Right?"),
    ("news", "evaluate", "Threshold", "F1"),
    ("news", "evaluate", "Log of runs", "Cross-validated"),
    ("reviews", "naive", "Negation", "Held-out accuracy"),
    ("news", "naive", "Word order", "Verdict"),
    ("news", "naive", "Underflow", "Sums of logs"),
    ("reviews", "vader", "VADER, class by class", "Accuracy"),
]


@pytest.mark.parametrize(("sample", "page", "part", "column"), MUST_SHOW)
def test_nothing_scrolls_sideways(server, phone, sample, page, part, column):
    link = Link(sample, Recipe(), "the new technology was not wonderful", tab=part)
    visit(phone, f"{server}/{page}?{share.MARK}#{share.pack(link)}")
    expect(phone.get_by_role("columnheader", name=column).first).to_be_visible()
    assert phone.evaluate(SCROLLING) == []
