"""A stored link names its tab by the title that the tab had then."""

import pytest

from nbcore import Recipe
from nbcore.serving.link import Link
from tests.support.apps import finished, open_page, words
from tests.support.crawling import PAGES
from tests.support.links import follow

# Each title, and words that only it shows.
FORMER = {
    "data": {
        "Texts": "held out",
        "File": "Drop any of these",
        "Edit": "Type in any cell",
        "Classify": "Find out what your survey",
        "Label": "Find out what your survey",
        "Public corpora": "Nothing else goes online",
    },
    "tokens": {"Stage by stage": "Vocabulary size", "Tokenizers side by side": "word_tokenize"},
    "practice": {
        "Exercises": "Which tokens are left",
        "Challenges": "Add neutral words",
        "Hand in": "The file holds your name",
        "Lecturer": "Every answer is checked again",
    },
    "teach": {
        "20-minute lesson": "20 minutes",
        "90-minute lesson": "What is a word?",
        "Take it home": "None needs the app",
    },
    "training": {
        "Likelihoods": "Select a row to open it",
        "Step by step": "The vocabulary so far",
        "Telling words": "lead over the nearest other class",
        "Word map": "equally likely in both classes",
        "The code": "The same in scikit-learn",
    },
    "evaluate": {
        "Accuracy": "The mean of all",
        "Confusion matrix": "Label ↓ Verdict →",
        "Threshold": "ROC curve",
        "Calibration": "Under the dotted line",
        "Learning curve": "more labelled texts will help",
        "Choosing α": "Best: α =",
        "Cross-validation": "Cross-validated accuracy =",
        "Log of runs": "What differed from the run before",
    },
    "naive": {
        "Negation": "Select a repair",
        "Word order": "These words can stand in",
        "Counted twice": "said again and again",
        "Zero counts": "No smoothing, α = 0",
        "Underflow": "Sums of logs",
        "What would flip it?": "The fewest words to remove",
        "Who taught it that?": "Each bar is one text's part",
    },
    "vader": {"Your text": "compound =", "On the test set": "They agree on"},
}


@pytest.mark.parametrize("page", FORMER)
def test_each_former_title_opens_the_same_thing(page):
    for title, shown in FORMER[page].items():
        link = Link("reviews", Recipe(), "a great film", tab=title)
        assert shown in words(finished(follow(open_page(page), link))), title


def test_there_are_few_tabs():
    assert 0 < sum(len(finished(open_page(page, data="slp3")).tabs) for page in PAGES) <= 25
