import re

import numpy as np
import pytest
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from nbcore import Corpus, load_sample
from nbcore.samples import SAMPLES
from nbcore.splitting import hold_out
from nbcore.vader.verdicts import BATCH
from pages.common.numbers import percent, signed
from tests.support.apps import (
    checked,
    labelled,
    open_page,
    open_part,
    pick,
    press,
    type_text,
    words,
)
from tests.support.models import trained_apart

LIBRARY = SentimentIntensityAnalyzer()
OF_FEELINGS = ["tiny", "slp3", "reviews"]
LONG = "The plot is good. The end is terrible. " * 100
LACKS, NO_ZONE, STRONG = "Words VADER lacks", "No neutral zone", "Only strong scores"


def compound(text):
    return LIBRARY.polarity_scores(text)["compound"]


def offered(app):
    return {button.label for button in app.button if not button.disabled}


def on_the_test_set(corpus=None, **query):
    return open_part("vader", "On held-out texts", corpus, **query)


def test_the_bars_name_their_rules_and_add_up_to_the_librarys_score():
    app = open_page("vader", data="tiny", text="It isn’t bad, but very GOOD!!")
    page = words(app)
    assert "badnegation, but +0.925" in page
    assert "GOODcapitals, booster, but +4.389" in page
    assert "! and ?emphasis +0.584 total+5.898" in page
    expected = compound("It isn't bad, but very GOOD!!")
    assert f"5.898/√(5.898² + 15) = {signed(expected, 4)}" in page
    assert "negation isn't A negation up to three words" in words(pick(app, "vader", "valence:2"))
    assert "Each “!” adds 0.292" in words(pick(app, "vader", "emphasis"))


def test_long_text_is_shown_by_sentence():
    sentences = ["I love this film.", "The end is not good.", "Oh."] * 20
    app = open_page("vader", data="tiny", text=" ".join(sentences))
    assert f"whole text {signed(compound(' '.join(sentences)), 4)}" in words(app)
    assert f"Mean of its sentences {signed(np.mean([*map(compound, sentences)]), 4)}" in words(app)
    assert "The mean of 60 sentences" in words(app)
    assert "Sentence 2: “The end is not good.”" in words(pick(app, "sentences", "1"))
    assert "goodnegation −1.406" in words(app)


@pytest.mark.parametrize("times", [50, 51])
def test_one_long_sentence_is_read_whole(times):
    text = "nice poor " * times
    page = words(open_page("vader", data="tiny", text=text))
    assert f"VADER {signed(compound(text), 4)}" in page
    assert "Mean" not in page


def test_what_is_said_of_a_word_fits_its_numbers():
    app = open_page("vader", data="tiny", text="it was kind of bad")
    assert "gets stronger, not weaker. −2.793" in words(pick(app, "vader", "valence:4"))
    assert "kind is in the lexicon, but" in words(pick(app, "vader", "valence:2"))
    page = words(type_text(app, "not good but it is not but"))
    assert (page.count("rule: negation"), page.count("rule: but")) == (1, 1)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"data": "spam"}, "not spam"),
        ({"data": "news"}, "knows nothing of topics"),
        ({"data": "tiny", "text": "Das ist sehr gut und ich bin nicht traurig"}, "not in English"),
    ],
)
def test_where_vader_does_not_apply_nothing_is_scored(query, reason):
    page = words(open_page("vader", **query))
    assert reason in page
    assert "compound =" not in page


def test_unclear_names_are_asked_about_and_the_answer_is_kept():
    corpus = Corpus(["I love it", "I hate it"], ["<b>0</b>", "<b>1</b>"])
    app = open_page("vader", corpus)
    assert "compound =" not in words(app)
    checked(labelled(app.selectbox, "Which class is positive?").select("<b>0</b>").run())
    assert "VADER +0.6369 <b>0</b>" in words(app)
    mine = app.session_state.inputs
    assert mine.source.positive == mine.owned[0].positive == "<b>0</b>"
    checked(labelled(app.selectbox, "Which class is positive?").select("<b>1</b>").run())
    assert "VADER +0.6369 <b>1</b>" in words(app)


def test_the_test_set_equals_the_library_and_the_model_at_any_cut():
    corpus = load_sample("reviews")
    split = hold_out(corpus)
    held, app = corpus.subset(split.test), on_the_test_set(data="reviews")
    scores, truth = np.array([*map(compound, held.texts)]), np.array(held.labels)
    by_model = np.array(trained_apart(corpus).predict(held.texts))
    for cut in (0.05, 0.5):
        checked(labelled(app.slider, "Neutral within").set_value(cut).run())
        by_vader = np.select([scores >= cut, scores <= -cut], ["positive", "negative"], "neutral")
        assert f"VADER {(by_vader == truth).sum()}/{len(held)}" in words(app)
        assert f"neutral: {(by_vader == 'neutral').sum()} texts" in words(app)
        alone = (by_vader == truth) & (by_model != truth)
        assert f"Only VADER is right: {alone.sum()}" in words(app)
    row = split.test[(by_vader == "positive") & (by_model == "negative")][0]
    pick(pick(app, "agreement", "1:0"), "disputed", f"text:{row}")
    assert f"= {signed(compound(corpus.texts[row]), 4)}" in words(app)
    assert re.search(r"Naive Bayes [\d.]+% negative", words(app))


def test_a_neutral_class_takes_vaders_neutral():
    corpus = Corpus(["I love it", "I hate it", "It is a table"], ["pos", "neg", "neutral"])
    page = words(on_the_test_set(corpus))
    assert "VADER 3/3" in page
    assert "That counts as the verdict neutral" in page
    assert "too few to hold any out" in page


def test_a_large_test_set_is_scored_in_the_pool():
    texts = [
        f"{'I love it.' if n % 2 else 'I hate it.'} {'and so on ' * 40}{n}" for n in range(1500)
    ]
    assert sum(map(len, texts)) / 5 > BATCH
    app = on_the_test_set(Corpus(texts, ["neg", "pos"] * 750))
    assert "vader" in app.session_state.shelf.jobs
    assert "VADER 300/300" in words(app)


@pytest.mark.parametrize("sample", sorted(SAMPLES.keys() - OF_FEELINGS))
def test_none_is_offered_where_vader_does_not_apply(sample):
    assert "Try this" not in words(open_page("vader", data=sample))


@pytest.mark.parametrize("text", ["fun", LONG], ids=["short", "long"])
@pytest.mark.parametrize("sample", OF_FEELINGS)
def test_the_experiments_on_a_text(sample, text):
    model = trained_apart(load_sample(sample))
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
