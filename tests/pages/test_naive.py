import re

import pytest

from nbcore import Corpus, read_corpus
from pages.naive.what_if import FLIP, TEACHERS
from tests.support.apps import (
    finished,
    labelled,
    markup,
    open_page,
    open_part,
    open_tab,
    pick,
    press,
    type_text,
    words,
)
from tests.support.random_corpora import random_corpus
from tests.support.servers import ROOT

PARTS = ["Negation", "Word order", "Counted twice", "Zero counts", "Underflow", FLIP, TEACHERS]
NOT_EXPERIMENTS = ("Reset", "Stop", "Search further")


def test_the_negated_sentence_fails_and_marking_repairs_it():
    app = press(open_page("naive", data="tiny"), "“I am not happy…”")
    assert labelled(app.text_input, "Your text").value == "I am not happy because she just left me"
    assert "Single words 67.7% positive" in words(app)
    assert "Training accuracy" in words(app)
    assert "Mark negation 50.7% negative" in words(app)


def test_repairs_show_the_held_out_score_of_the_real_setting():
    table = words(open_page("naive", data="reviews"))
    real = words(open_page("predict", data="reviews", ngram_range="1,2"))
    accuracy = re.search(r"Held-out accuracy ([\d.]+%)", real)[1]
    assert re.search(rf"Add bigrams [^B]* {accuracy} [+−][\d.]+ fixes \d+, breaks \d+", table)


def test_word_order_changes_nothing():
    page = words(open_part("naive", "Word order", data="slp3"))
    assert page.count("65.1% negative") == 4
    assert "24 orders" in page


def test_blood_pressure_and_repeats_are_counted_twice():
    page = words(open_part("naive", "Counted twice", data="news"))
    assert re.search(r"texts with blood, \d+ also had pressure: [\d.]+ times", page)
    assert "assumed 17/100 × 16/100 = 2.72%" in page
    assert "observed 15/100 = 15.00%" in page
    assert "×5: 81.5% negative" in words(open_part("naive", "Counted twice", data="slp3"))


def test_zero_counts_and_underflow():
    app = open_part("naive", "Zero counts", data="slp3")
    assert "α = 0: no verdict" in words(app)
    assert "negative never saw fun; positive never saw predictable no" in words(app)
    assert "0 + 0/14 + 0 × 20" in words(pick(app, "unsmoothed", "word:fun"))
    assert "243 0 : 0 no verdict −763.0 : −745.1 negative" in words(
        finished(open_tab(app, "naive", "Underflow"))
    )


def test_both_flips_do_what_they_promise():
    app = open_part("naive", FLIP, data="slp3")
    assert "2 words" in words(app)
    assert "65.1% negative → 61.0% positive" in words(app)
    assert "P(positive) = 0.554" in words(app)
    press(app, "Move the prior past it")
    assert app.session_state.inputs.recipe.prior == 0.554
    assert "50.0% positive →" in words(app)
    app = press(open_part("naive", FLIP, data="slp3"), "Remove them")
    assert labelled(app.text_input, "Your text").value == "with fun"


def test_with_many_classes_the_tipping_prior_shows_each_step():
    page = words(open_part("naive", FLIP, data="news"))
    assert "0.0368 × 0.333 ≈ 0.01227. The prior draws level at 0.01227/1 + 0.01227" in page


def test_a_search_that_was_cut_short_says_so_and_can_go_on():
    text = "great fun, I love this happy story, I loved this great cast, so slow"
    app = open_part("naive", FLIP, data="tiny", text=text, ngram_range="1,2")
    assert "The search was cut short" in words(app)
    assert "Exact: the model scored every" in words(finished(press(app, "Search further")))


@pytest.mark.parametrize("settings", [{}, {"weighting": "tfidf"}, {"classifier": "logistic"}])
def test_removing_a_teacher_gives_the_promised_total(settings):
    app = open_part("naive", TEACHERS, data="spam", **settings)
    promised = re.search(r"Without it, (the total goes from \S+ to \S+)\.", words(app))[1]
    assert ("Exact for all" in words(app)) == (not settings)
    assert f"Retrained: {promised}" in words(finished(press(app, "Remove it")))
    assert "Retrained" not in words(press(app, "Put it back"))


def test_relabelling_a_teacher_equals_a_corpus_labelled_that_way():
    app = press(open_part("naive", TEACHERS, data="slp3"), "Relabel it")
    corpus = app.session_state.inputs.source.corpus
    assert "the most fun film of the summer It shares fun" in words(app)
    edited = open_page("predict", Corpus(corpus.texts, [*corpus.labels[:4], "negative"]))
    verdict = re.search(r"[\d.]+% negative", words(type_text(edited, "predictable with no fun")))[0]
    assert f"65.1% negative → {verdict}" in words(app)


AWKWARD = {
    "two texts": (Corpus(["good", "bad"], ["pos", "neg"]), {}),
    "200 classes": (random_corpus(0, texts=600, classes=200), {}),
    "markup": (read_corpus(ROOT / "tests" / "inputs" / "markup.csv"), {}),
    "no smoothing": (None, {"data": "slp3", "alpha": 0, "classifier": "bernoulli"}),
    "a margin": (None, {"data": "iir", "classifier": "svm", "ngram_range": "2,2"}),
    "no text": (None, {"data": "tiny", "text": "", "prior": 1, "prior_class": "positive"}),
}


@pytest.mark.parametrize(("corpus", "query"), AWKWARD.values(), ids=AWKWARD)
def test_every_part_and_button_works_on_awkward_input(corpus, query):
    app = open_page("naive", corpus, **query)
    mine = app.session_state.inputs
    recipe, text = mine.recipe, mine.text
    for name in PARTS:
        mine.recipe, mine.text = recipe, text
        for label in [
            button.label for button in finished(open_tab(app, "naive", name)).main.button
        ]:
            enabled = [button.label for button in app.main.button if not button.disabled]
            if label in enabled and label not in NOT_EXPERIMENTS:
                finished(press(app, label))
            assert "notice error" not in markup(app) or label == "Remove it", (name, label)
            assert not re.search(r"<img|<b>spam|\bnan\b", markup(app)), (name, label)
