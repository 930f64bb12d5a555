"""On a phone, the pages that train and judge show the columns that matter, and fit."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from nbcore import Corpus, Recipe, load_sample
from nbcore.serving import share
from nbcore.serving.link import Link
from tests.support.browsing import SCROLLING, visit
from tests.support.links import carrying

NEWS = load_sample("news")
# Twelve classes with long names, and a long word.
WIDE = Corpus(
    [f"{text} internationalisations" for text in NEWS.texts[:180]],
    [f"{label} correspondence {row % 3}" for row, label in enumerate(NEWS.labels[:180])],
)
# The page and its part, and a column that must be in sight.
MUST_SHOW = [
    ("training", "Likelihoods", "λ"),
    ("training", "The code", "Count"),
    ("evaluate", "Calibration", "Right?"),
    ("evaluate", "Threshold", "F1"),
    ("evaluate", "Log of runs", "Cross-validated"),
    ("naive", "Negation", "Held-out accuracy"),
    ("naive", "Word order", "Verdict"),
    ("naive", "Underflow", "Sums of logs"),
    ("vader", "VADER, class by class", "Accuracy"),
]


@pytest.mark.parametrize(("page", "part", "column"), MUST_SHOW)
def test_nothing_scrolls_sideways(server, phone, page, part, column):
    link = Link("reviews", Recipe(), "") if page == "vader" else carrying(WIDE, WIDE.texts[0])
    visit(phone, f"{server}/{page}?{share.MARK}#{share.pack(replace(link, tab=part))}")
    expect(phone.get_by_role("columnheader", name=column).first).to_be_visible()
    assert phone.evaluate(SCROLLING) == []
