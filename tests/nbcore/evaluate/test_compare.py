import pickle

import numpy as np
import pytest
from pytest import approx
from scipy.stats import binomtest
from sklearn import naive_bayes
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.svm import SVC

from nbcore import Corpus, Recipe, load_sample, train
from nbcore.classifiers import TRAINERS, baselines
from nbcore.evaluate.compare import Refusal, Result, code_of, compare
from nbcore.evaluate.compared_models import COMPARED_MODELS, RECIPES, key_of, recipe_of
from nbcore.evaluate.cross_validation import leave_one_out
from nbcore.evaluate.mcnemar import Gap, gap
from nbcore.evaluate.metrics import Metrics
from nbcore.splitting import hold_out
from nbcore.vader.polarity import polarity
from tests.support.models import parts
from tests.support.random_corpora import random_corpus


def run(corpus, keys=COMPARED_MODELS, **settings):
    updates = compare(corpus, Recipe(**settings), hold_out(corpus), list(keys), polarity(corpus))
    return {update.key: update for update in updates}


@pytest.mark.parametrize("settings", [{}, {"alpha": 0, "weighting": "tfidf", "min_df": 2}])
def test_a_row_is_what_that_classifier_gives_on_every_other_page(settings):
    corpus = random_corpus(0, 120, classes=3)
    training, test = parts(corpus)
    for key, result in run(corpus, RECIPES, **settings).items():
        recipe = recipe_of(key, Recipe(**settings))
        verdicts = [[*corpus.classes, None][place] for place in result.metrics.predicted_ids]
        assert verdicts == train(training, recipe).predict(test.texts), key
        assert key_of(recipe) == key


@pytest.mark.parametrize(
    ("key", "theirs"),
    [
        ("majority", DummyClassifier()),
        ("binary", naive_bayes.MultinomialNB()),
        ("sgd", SGDClassifier(random_state=0)),
        ("kernel", SVC()),
    ],
)
def test_verdicts_are_scikit_learns(key, theirs):
    corpus, vectorizer = random_corpus(1, 150, classes=3), CountVectorizer(binary=key == "binary")
    training, test = parts(corpus)
    theirs.fit(vectorizer.fit_transform(training.texts).sorted_indices(), training.class_ids)
    expected = theirs.predict(vectorizer.transform(test.texts))
    assert run(corpus, [key])[key].metrics.predicted_ids.tolist() == expected.tolist()


def test_a_refusal_or_a_librarys_failure_stops_no_other_model(monkeypatch):
    def fails(features, recipe):
        raise ValueError("a user's text")

    monkeypatch.setattr(baselines, "NLTK_CELLS", 10)
    monkeypatch.setitem(TRAINERS, "logistic", fails)
    results = run(load_sample("spam"))
    refused = {key: one.reason for key, one in results.items() if isinstance(one, Refusal)}
    assert list(results) == list(COMPARED_MODELS)
    assert list(refused) == ["nltk", "logistic", "vader"]
    assert "limited to 10" in refused["nltk"]
    assert "user's text" not in refused["logistic"]


@pytest.mark.parametrize("name", ["tiny", "slp3", "iir"])
def test_a_small_corpus_is_cross_validated(name):
    for key, result in run(load_sample(name), RECIPES).items():
        expected = leave_one_out(load_sample(name), recipe_of(key, Recipe())).predicted_ids
        assert result.metrics.predicted_ids.tolist() == expected.tolist(), key


def test_copies_of_one_text_are_refused():
    refusal = run(Corpus(["same", "same"], ["a", "b"]))["multinomial"]
    assert "a copy of the same one" in refusal.reason


def test_no_text_is_sent_back():
    corpus = Corpus([f"secret{row % 7} hidden" for row in range(40)], ["pos", "neg"] * 20)
    results = run(corpus, [key for key in COMPARED_MODELS if key != "nltk"])
    assert all(isinstance(result, Result) for result in results.values())
    assert b"secret" not in pickle.dumps(results)


def test_vaders_neutral_is_no_verdict():
    corpus = Corpus(["lovely", "awful", "a table"], ["pos", "neg", "pos"])
    assert run(corpus, ["vader"])["vader"].metrics.predicted_ids.tolist() == [1, 0, -1]


def test_the_informative_features_are_those_that_nltk_prints(capsys):
    from nltk import NaiveBayesClassifier

    corpus = random_corpus(2, 200, classes=3)
    training, _ = parts(corpus)
    bags = [dict.fromkeys(text.split(), True) for text in training.texts]
    theirs = NaiveBayesClassifier.train(list(zip(bags, training.labels, strict=True)))
    theirs.show_most_informative_features(12)
    printed = [line.split() for line in capsys.readouterr().out.splitlines()[1:]]
    ours = run(corpus, ["nltk"])["nltk"].informative
    assert [(one.term, one.likeliest, one.rarest, f"{one.ratio:.1f}") for one in ours] == [
        (line[0], line[3], line[5], line[7]) for line in printed
    ]


def test_every_model_shows_its_code():
    assert all(code_of(key).startswith("def ") for key in COMPARED_MODELS)
    assert "NaiveBayesClassifier.train(" in code_of("nltk")


@pytest.mark.parametrize(("first", "second"), [(0, 1), (6, 16), (5, 5), (0, 6), (4000, 4200)])
def test_mcnemars_p_is_the_exact_binomial(first, second):
    assert Gap(9, first, second, 3).p_value == approx(binomtest(first, first + second).pvalue)


def test_a_gap_counts_who_got_what_right():
    truth = np.zeros(6)
    first, second = (
        Metrics(truth, v, ("a", "b")) for v in ([0, 0, 0, 1, -1, 1], [0, 1, -1, 0, 1, 1])
    )
    assert gap(first, second) == Gap(both=1, only_first=2, only_second=1, neither=2)
    assert gap(first, second).lead == approx(first.accuracy - second.accuracy)
    assert gap(first, first).p_value == 1
