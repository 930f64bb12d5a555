import re

import pytest

from nbcore import Corpus, load_sample, train
from tests.support.apps import labelled, markup, open_page, pick, press, type_text, words


def test_predict_writes_the_textbooks_calculation_three_ways():
    page = words(open_page("predict", data="slp3"))
    assert "3/5prior × 2/34predictable × 2/34no × 1/34fun = 6.106 × 10⁻⁵" in page
    assert "−0.916 − 3.367 − 3.367 − 2.674 − 0.001 (rounding) = −10.325" in page
    assert "−0.405 − 0.534 − 0.534 + 0.852 = −0.621 < 0: negative" in page
    assert "65.05%" in page
    assert "VADER: −0.40" in page


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"alpha": 0}, "negative never saw fun; positive never saw predictable no"),
        ({"text": "zebra"}, "only the prior speaks"),
        ({"text": "", "prior": 0.5, "prior_class": "positive"}, "No verdict: a tie"),
        ({"min_df": 9}, "The vocabulary is empty"),
        ({"alpha": "lots"}, "alpha must be a number"),
        ({"ngram_range": "1,9"}, "at most 3"),
        ({"data": "nope"}, "no sample named 'nope'"),
        ({"text": "fun " * 60_000}, "the limit is 200,000"),
    ],
)
def test_predict_says_what_happened(query, message):
    assert message in words(open_page("predict", **({"data": "slp3"} | query)))


def test_one_class_is_named():
    corpus = Corpus(["a", "b"], ["pos", "pos"])
    assert "only one class (pos)" in words(open_page("predict", corpus))


@pytest.mark.parametrize(("variant", "china"), [("Binary", "38.8%"), ("Bernoulli", "19.1%")])
def test_a_new_variant_shows_what_moved(variant, china):
    app = open_page("predict", data="iir")
    labelled(app.selectbox, "Kind of Naive Bayes").select(variant).run()
    assert f"china {china}" in words(app)
    assert "Before your last change (dashed): 69.0% china" in words(app)
    assert "china 69.0%" in words(press(app, "Reset"))


def test_the_prior_slider_flips_the_verdict():
    app = open_page("predict", data="slp3")
    assert "50.1% positive" in words(labelled(app.slider, "Prior").set_value(0.555).run())


def test_absent_words_open():
    app = pick(open_page("predict", data="iir", classifier="bernoulli"), "predict", "absent")
    assert "beijing −0.105" in words(app)


def test_a_pinned_sentence_stays():
    app = type_text(press(open_page("predict", data="slp3"), "Pin to compare"), "very")
    assert "Pinned: “predictable with no fun” 65.1% negative" in words(app)
    assert "56.1% negative" in words(app)


def test_try_this_sets_the_real_text_and_computes_its_note():
    app = press(open_page("predict", data="slp3"), "Say it five times")
    assert labelled(app.text_input, "Your text").value.count("fun") == 5
    assert "goes from 65.1% negative to 81.5% negative." in words(app)


def test_repeats_are_shown_only_where_they_count():
    assert "chinese ×3" in words(open_page("predict", data="iir"))
    assert "×3" not in words(open_page("predict", data="iir", classifier="bernoulli"))


def test_predict_says_which_of_many_classes_the_bars_compare():
    assert "the two likeliest classes" in words(open_page("predict", data="news"))
    assert "the two likeliest classes" not in words(open_page("predict", data="tiny"))


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ({"data": "news"}, "25.0% for each of 4 classes. With no words at all: no verdict."),
        ({"data": "tiny"}, "62.5% positive. With no words at all: 62.5% positive."),
        ({"data": "tiny", "classifier": "bernoulli"}, "67.2% positive. In this model an absent"),
    ],
)
def test_saying_nothing_explains_a_verdict_that_is_not_the_prior(query, note):
    assert note in words(press(open_page("predict", **query), "Say nothing"))


@pytest.mark.parametrize("text", ["striker scores a goal", "new vaccine trial", "phone app update"])
def test_the_prior_slider_is_of_a_class_in_the_bars(text):
    app = open_page("predict", data="news", text=text)
    chances = train(load_sample("news")).explain(text).probabilities
    ends = re.search(r'class="ends".*?class="bar', markup(app))[0]
    assert max(chances, key=chances.get) in ends
    assert labelled(app.selectbox, "Prior of").value in ends
