import subprocess
import sys

import numpy as np
import pytest
from nltk import NaiveBayesClassifier
from pytest import approx
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from nbcore import Corpus, InputError, Recipe, load_sample, train
from tests.support.random_corpora import random_corpus, random_texts
from tests.support.servers import ROOT

TEXTS = [*random_texts(np.random.default_rng(9), 15), "", "unheard of"]
EACH = pytest.mark.parametrize("classifier", ["nltk", "logistic", "svm", "nbsvm", "tfidf_vote"])
CLASSES = pytest.mark.parametrize("classes", [2, 4])


def probabilities(model):
    return np.array([list(model.explain(text).probabilities.values()) for text in TEXTS])


@CLASSES
@pytest.mark.parametrize("in_every_text", ["", " wz"])
def test_nltk_probabilities_are_its_own(classes, in_every_text):
    corpus = random_corpus(1, classes=classes)
    corpus = Corpus([text + in_every_text for text in corpus.texts], corpus.labels)
    bags = [dict.fromkeys(text.split(), True) for text in corpus.texts]
    theirs = NaiveBayesClassifier.train(list(zip(bags, corpus.labels, strict=True)))
    model = train(corpus, Recipe(classifier="nltk"))
    for text in [*TEXTS, "wz wa wa"]:
        answer = theirs.prob_classify(dict.fromkeys(text.split(), True))
        assert model.explain(text).probabilities == approx(
            {c: answer.prob(c) for c in corpus.classes}
        )
    assert np.log(model.fractions.values) == approx(model.scorer.weights)


def test_nltk_takes_a_prior_set_by_hand():
    model = train(load_sample("slp3"), Recipe(classifier="nltk", prior_class="positive", prior=0.9))
    assert model.explain("zebra").probabilities["positive"] == approx(0.9)


@CLASSES
@pytest.mark.parametrize(("c", "weighting"), [(None, "count"), (5, "tfidf")])
def test_logistic_probabilities_are_scikit_learns(classes, c, weighting):
    corpus = random_corpus(2, classes=classes)
    vectorizer = CountVectorizer() if weighting == "count" else TfidfVectorizer()
    theirs = make_pipeline(vectorizer, LogisticRegression(C=c or 1)).fit(
        corpus.texts, corpus.labels
    )
    model = train(corpus, Recipe(classifier="logistic", c=c, weighting=weighting))
    assert probabilities(model) == approx(theirs.predict_proba(TEXTS), abs=1e-6)


@CLASSES
def test_svm_margins_are_scikit_learns(classes):
    corpus = random_corpus(3, classes=classes)
    theirs = make_pipeline(CountVectorizer(), LinearSVC(C=0.1)).fit(corpus.texts, corpus.labels)
    scores = train(corpus, Recipe(classifier="svm")).scores(TEXTS)
    margins = scores[:, 1] - scores[:, 0] if classes == 2 else scores
    assert margins == approx(theirs.decision_function(TEXTS), abs=1e-3)


def test_nbsvm_follows_the_paper_for_each_class_against_the_rest():
    corpus = random_corpus(4, classes=3)
    x = CountVectorizer(binary=True).fit_transform(corpus.texts).toarray()
    weights = train(corpus, Recipe(classifier="nbsvm")).scorer.weights
    for place, row in enumerate(weights):
        y = corpus.class_ids == place
        p, q = 1 + x[y].sum(axis=0), 1 + x[~y].sum(axis=0)
        r = np.log((p / p.sum()) / (q / q.sum()))
        w = LinearSVC(C=1).fit(x * r, y).coef_[0]
        assert row == approx((0.75 * np.abs(w).mean() + 0.25 * w) * r, abs=1e-3)


def test_the_vote_adds_up_each_classes_tfidf():
    corpus, vectorizer = random_corpus(5), TfidfVectorizer()
    weights = vectorizer.fit_transform(corpus.texts).toarray()
    mine = [vectorizer.vocabulary_[word] for word in ("wa", "wc")]
    votes = {c: weights[np.array(corpus.labels) == c][:, mine].sum() for c in corpus.classes}
    why = train(corpus, Recipe(classifier="tfidf_vote")).explain("wa wc wa")
    assert why.log_scores == approx(votes)


@EACH
@pytest.mark.parametrize(
    "settings", [{"alpha": 0}, {"weighting": "tfidf", "tfidf_form": "textbook"}]
)
def test_explanations_add_up_and_training_repeats(classifier, settings):
    corpus, recipe = random_corpus(6, 20, 3), Recipe(classifier=classifier, **settings)
    model = train(corpus, recipe)
    assert np.isfinite(model.scores(TEXTS)).all()
    assert np.array([model.explain(text).scores for text in TEXTS]) == approx(model.scores(TEXTS))
    assert (train(corpus, recipe).scores(TEXTS) == model.scores(TEXTS)).all()
    assert bool(model.explain("wa").probabilities) == (classifier in ("nltk", "logistic"))


@EACH
def test_two_texts_are_enough(classifier):
    model = train(Corpus(["good", "bad"], ["+", "-"]), Recipe(classifier=classifier))
    assert model.predict(["bad", "good"]) == ["-", "+"]


@pytest.mark.parametrize(("classifier", "most"), [("nltk", "1,500"), ("svm", "10,000")])
def test_too_many_weights_are_refused(classifier, most):
    corpus = Corpus([f"w{row}" for row in range(10_200)], [row % 200 for row in range(10_200)])
    with pytest.raises(InputError, match=f"limited to {most} terms"):
        train(corpus, Recipe(classifier=classifier))


def test_too_many_cells_are_refused():
    text = " ".join(f"w{word}" for word in range(600))
    with pytest.raises(InputError, match=r"50,000 filled cells.*120,000"):
        train(Corpus([text] * 200, range(200)), Recipe(classifier="logistic"))


def test_wang_and_mannings_six_results_are_reproduced(real_data, references):
    command = [sys.executable, ROOT / "benchmarks" / "wang_manning.py", real_data]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    measured = {line.split()[0]: float(line.split()[2]) for line in lines[1:7]}
    assert measured == approx(references["wang_manning"]["published"], abs=0.8)
