"""On a phone or a projector, these pages show the columns that matter, and fit."""

from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

from nbcore import Corpus, Recipe, load_sample
from nbcore.serving import share
from nbcore.serving.link import Link
from tests.support.browsing import SCROLLING, settle, visit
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
@pytest.mark.long
def test_nothing_scrolls_sideways(server, phone, page, part, column):
    link = Link("reviews", Recipe(), "") if page == "vader" else carrying(WIDE, WIDE.texts[0])
    visit(phone, f"{server}/{page}?{share.MARK}#{share.pack(replace(link, tab=part))}")
    expect(phone.get_by_role("columnheader", name=column).first).to_be_visible()
    assert phone.evaluate(SCROLLING) == []


@pytest.mark.long
def test_lambda_is_in_sight_with_four_classes_on_a_projector_too(server, tab):
    long_names = Corpus(NEWS.texts[:180], [f"{label} news desk" for label in NEWS.labels[:180]])
    for link in (Link("news", Recipe(), "blood"), carrying(long_names)):
        visit(tab, f"{server}/training?{share.MARK}#{share.pack(link)}")
        for _ in ("on", "off"):
            expect(tab.get_by_role("columnheader", name="λ")).to_be_visible()
            assert tab.evaluate(SCROLLING) == []
            tab.get_by_role("switch", name="Projector").first.dispatch_event("click")
            settle(tab)


@pytest.mark.long
def test_a_model_that_did_not_run_says_so(server, phone):
    visit(phone, f"{server}/compare?data=iir")
    expect(phone.get_by_role("row", name="VADER").get_by_text("not run: why?")).to_be_visible()


@pytest.mark.long
@pytest.mark.parametrize("sample", ["tiny", "reviews"])
def test_the_word_maps_labels_keep_apart(server, tab, sample):
    link = Link(sample, Recipe(), "", tab="Word map")
    for width in (1366, 390):
        tab.set_viewport_size({"width": width, "height": 768})
        visit(tab, f"{server}/training?{share.MARK}#{share.pack(link)}")
        labels = tab.locator(".textpoint text").filter(visible=True)
        expect(labels.first).to_be_visible()
        boxes = labels.evaluate_all("(all) => all.map((one) => one.getBoundingClientRect())")
        assert len(boxes) > 4
        for a, b in combinations(boxes, 2):
            beside = a["right"] <= b["left"] or b["right"] <= a["left"]
            assert beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
