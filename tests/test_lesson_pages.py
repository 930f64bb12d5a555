import pytest
from apps import labelled, open_page, pick, press, type_text, words

from nbcore import Corpus


def test_start_opens_on_a_prediction_that_follows_the_text():
    app = open_page("start")
    assert "reviews" in words(app)
    assert "% negative" in words(type_text(app, "terrible and boring"))
    assert "% positive" in words(type_text(app, "wonderful and delicious"))


def test_predict_writes_the_textbooks_calculation_three_ways():
    page = words(open_page("predict", data="slp3"))
    assert "3/5prior × 2/34predictable × 2/34no × 1/34fun = 6.106 × 10⁻⁵" in page
    assert "−0.916 − 3.367 − 3.367 − 2.674 = −10.325" in page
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
    assert "From 65.1% negative to 81.5% negative." in words(app)
