"""The lessons, holding the answer, and the projector."""

import re

import pytest

from nbcore import Corpus, Recipe, load_sample, read_corpus, train
from nbcore.evaluate.metrics import Metrics
from nbcore.sources.public_corpora import PUBLIC_CORPORA
from nbcore.splitting import hold_out
from pages.common.shell.lessons import LESSONS, MISCONCEPTIONS
from tests.support.apps import labelled, open_page, press, words

FULL = LESSONS["90-minute"]
NUMBER = re.compile(r"\d+[./]\d+%?|\d+%|\d\d+")
# Quoted, but not on the step's own page. Each has a test below.
ELSEWHERE = {
    "Moving the prior": {"0.554"},
    "Saying it five times": {"65.05%"},
    "What accuracy hides": {"67%"},  # and 95%, which the page has by chance in "95% interval"
    "Too good to be true": {"99%", "75%"},
}


def said(step):
    return " ".join([step.point, step.question, step.answer])


def held_out(corpus, recipe):
    split = hold_out(corpus, 0)
    verdicts = train(corpus.subset(split.train), recipe).scores(corpus.subset(split.test).texts)
    return Metrics(corpus.class_ids[split.test], verdicts.argmax(axis=1), corpus.classes)


def test_the_lessons_take_their_time_and_meet_every_misconception():
    for name, steps in LESSONS.items():
        assert name == f"{sum(step.minutes for step in steps)}-minute"
        assert all(step in FULL for step in steps)
    assert {key for step in FULL for key in step.corrects} == set(MISCONCEPTIONS)


def test_each_step_opens_its_page_with_the_numbers_that_it_quotes():
    app = open_page("teach")
    app.session_state.inputs.kept["teach_tab"] = "90-minute lesson"
    app = press(app.run(), "Start the 90-minute lesson")
    for step in FULL:
        inputs = app.session_state.inputs
        assert (inputs.page, inputs.source.name, inputs.text) == (step.page, step.data, step.text)
        point = step.point.replace("*", "")
        if step.hold:
            assert point not in words(app)
            press(app, "Show the verdict")
        page = words(app)
        for line in (point, step.question, step.answer):
            assert line.replace("*", "") in page
            page = page.replace(line.replace("*", ""), "")
        titles = [part.label for part in (*app.tabs, *app.expander)]
        assert step.tab in [None, *titles, *(switch.value for switch in app.segmented_control)]
        missing = {number for number in NUMBER.findall(said(step)) if number not in page}
        assert missing == ELSEWHERE.get(step.title, set()), step.title
        if step is not FULL[-1]:
            press(app, "Next")
    assert labelled(app.button, "Next").disabled
    assert FULL[-1].title not in words(press(app, "End the lesson"))


def test_the_figures_quoted_from_other_steps():
    def explained(**settings):
        return train(load_sample("slp3"), Recipe(**settings)).explain("predictable with no fun")

    labels = [explained(prior_class="positive", prior=prior).label for prior in (0.553, 0.554)]
    assert labels == ["negative", "positive"]
    assert f"{explained().probabilities['negative']:.2%}" == "65.05%"


def test_the_figures_quoted_for_the_sms_corpus(real_data):
    metrics = held_out(read_corpus(real_data / "sms_spam.csv"), Recipe(weighting="tfidf"))
    assert f"{metrics.accuracy:.0%} {metrics.per_class[1].recall.value:.0%}" == "95% 67%"


def test_the_figures_quoted_for_the_tweets():
    if not PUBLIC_CORPORA["twitter_samples"].is_on_disk:
        pytest.skip("NLTK's twitter_samples is not on this computer")
    tweets = PUBLIC_CORPORA["twitter_samples"].load()
    bare = (re.sub(r"https?:\S+|@\w+|[:;=]-?\S|[^\w' ]", " ", text) for text in tweets.texts)
    assert held_out(tweets, Recipe()).accuracy == pytest.approx(0.99, abs=0.005)
    assert held_out(Corpus(bare, tweets.labels), Recipe()).accuracy == pytest.approx(0.75, abs=0.02)
