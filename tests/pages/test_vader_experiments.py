"""Each experiment of the VADER page, against the library's numbers and the model's."""

import re

import numpy as np
import pytest
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from nbcore import Corpus, load_sample, train
from nbcore.samples import SAMPLES
from nbcore.splitting import hold_out
from pages.common.numbers import percent, signed
from tests.support.apps import labelled, open_page, open_part, press, words

LIBRARY = SentimentIntensityAnalyzer()
OF_FEELINGS = ["tiny", "slp3", "reviews"]
LONG = "The plot is good. The end is terrible. " * 100
LACKS, NO_ZONE, STRONG = "Words VADER lacks", "No neutral zone", "Only strong scores"


def compound(text):
    return LIBRARY.polarity_scores(text)["compound"]


def offered(app):
    return {button.label for button in app.button if not button.disabled}


def on_the_test_set(corpus=None, **query):
    return open_part("vader", "On the test set", corpus, **query)


@pytest.mark.parametrize("sample", sorted(SAMPLES.keys() - OF_FEELINGS))
def test_none_is_offered_where_vader_does_not_apply(sample):
    assert "Try this" not in words(open_page("vader", data=sample))


@pytest.mark.parametrize("text", ["fun", LONG], ids=["short", "long"])
@pytest.mark.parametrize("sample", OF_FEELINGS)
def test_the_experiments_on_a_text(sample, text):
    corpus = load_sample(sample)
    model = train(corpus.subset(hold_out(corpus).train))
    app = open_page("vader", data=sample, text=text)

    def verdict(text=None):
        why = model.explain(text or app.session_state.inputs.text)
        return f"{percent(why.probabilities[why.label])} {why.label}" if why.label else ""

    page = words(press(app, "Negation and “but”"))
    valences = re.findall(r"(\w+) goes from (\S+) to (\S+)\. ", page)
    assert valences == [("bad", "−2.5", "+0.925"), ("love", "+3.2", "−3.552")]
    assert f"= {signed(compound('It isnt bad, but I dont love it'), 4)}" in page
    assert f"only counts: {verdict()}" in page

    page = words(press(app, "Shout"))
    calm, loud = "the food was good", app.session_state.inputs.text
    assert 0 < compound(calm) < compound(loud)
    assert f"from {signed(compound(calm), 2)} to {signed(compound(loud), 2)}" in page
    moved = f"goes from {verdict(calm)} to" if verdict(calm) != verdict() else "stays at"
    assert f"The model {moved} {verdict()}" in page

    page, unlisted = words(press(app, LACKS)), app.session_state.inputs.text
    assert unlisted and LIBRARY.lexicon.keys().isdisjoint(unlisted.split())
    assert f"lacks {unlisted}, so VADER says {signed(compound(unlisted), 4)} neutral" in page
    assert f"your corpus: {verdict()}" in page
    assert verdict().endswith("negative")


@pytest.mark.parametrize(
    "settings",
    [{"stemming": "porter"}, {"tokenizer": "characters"}, {"prior_class": "positive", "prior": 1}],
)
def test_no_words_are_offered_that_would_not_make_the_point(settings):
    assert offered(open_page("vader", data="slp3", **settings)) & {LACKS, "Shout"} == {"Shout"}


def test_nor_where_the_lexicon_has_them_all():
    assert LACKS not in offered(open_page("vader", Corpus(["good", "bad"], ["pos", "neg"])))


@pytest.mark.parametrize("query", [{"alpha": 0}, {"classifier": "svm"}])
def test_the_notes_need_no_probabilities(query):
    app = open_page("vader", data="slp3", **query)
    assert "only counts" in words(press(app, "Negation and “but”"))
    assert "VADER goes from" in words(press(app, "Shout"))
    assert "The lexicon lacks" in words(press(app, LACKS))


@pytest.mark.parametrize(("label", "cut"), [(NO_ZONE, 0), (STRONG, 0.5)])
@pytest.mark.parametrize("sample", OF_FEELINGS)
def test_the_experiments_on_the_test_set(sample, label, cut):
    corpus, app = load_sample(sample), on_the_test_set(data=sample)
    held = corpus.subset(hold_out(corpus).test) or corpus
    scores = np.array([*map(compound, held.texts)])
    sizes, is_right = abs(scores), (scores > 0) == (np.array(held.labels) == "positive")
    speaks = (sizes >= cut) & (sizes > 0)
    has_a_point = (sizes < 0.05).any()
    if label == STRONG:
        has_a_point = 0 < speaks.sum() < (sizes >= 0.05).sum()
    assert (label in offered(app)) == has_a_point
    if has_a_point:
        page = words(press(app, label))
        assert labelled(app.slider, "Neutral within").value == cut
        assert f"At ±{cut:.2f}, VADER calls {percent((~speaks).mean())} of the texts" in page
        assert f"it is right {percent(is_right[speaks].mean())} of the time" in page
        assert ("are exactly 0" in page) == (cut == 0 and not speaks.all())
        assert label not in offered(app)


def test_neither_is_offered_where_the_cut_changes_nothing():
    corpus = Corpus(["I love it", "I hate it"], ["pos", "neg"])
    assert not offered(on_the_test_set(corpus)) & {NO_ZONE, STRONG}
