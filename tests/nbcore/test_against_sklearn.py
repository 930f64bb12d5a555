import tracemalloc

import numpy as np
import pytest
from pytest import approx
from sklearn import naive_bayes
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from nbcore import Corpus, Recipe, train
from nbcore.bayes import posteriors
from tests.support.random_corpora import WORDS, random_corpus, random_texts

ORACLES = {
    "multinomial": naive_bayes.MultinomialNB,
    "bernoulli": naive_bayes.BernoulliNB,
    "complement": naive_bayes.ComplementNB,
    "gaussian": lambda alpha: naive_bayes.GaussianNB(),
}
WEIGHTINGS = [
    ({"weighting": "count"}, CountVectorizer, {}),
    ({"weighting": "binary"}, CountVectorizer, {"binary": True}),
    ({"weighting": "tfidf"}, TfidfVectorizer, {}),
    ({"weighting": "tfidf", "sublinear_tf": True}, TfidfVectorizer, {"sublinear_tf": True}),
    ({"weighting": "tfidf", "tfidf_form": "unsmoothed"}, TfidfVectorizer, {"smooth_idf": False}),
]


@pytest.mark.parametrize("classifier", ORACLES)
@pytest.mark.parametrize(("ours", "vectorizer", "theirs"), WEIGHTINGS)
@pytest.mark.parametrize("seed", range(6))
def test_probabilities(classifier, ours, vectorizer, theirs, seed):
    corpus = random_corpus(seed, texts=60, classes=2 + seed % 3)
    shared = {
        "ngram_range": [(1, 1), (1, 2), (2, 3)][seed % 3],
        "min_df": 1 + seed % 2,
        "max_df": 0.5 if seed > 3 else 1.0,
    }
    alpha = [1, 0.1, 2.5][seed // 2]
    model = train(corpus, Recipe(classifier=classifier, alpha=alpha, **ours, **shared))
    vectorize = vectorizer(**theirs, **shared)
    matrix = vectorize.fit_transform(corpus.texts).toarray()
    oracle = ORACLES[classifier](alpha=alpha).fit(matrix, corpus.labels)
    texts = random_texts(np.random.default_rng(99), 20, ["unseen", *WORDS])
    tests = vectorize.transform(texts).toarray()
    expected = oracle.predict_joint_log_proba(tests)

    assert sorted(model.vocabulary) == vectorize.get_feature_names_out().tolist()
    explained = np.array([model.explain(text).scores for text in texts])
    for scores in (explained, model.scores(texts)):
        assert scores == approx(expected, rel=1e-9)
        # Gaussian scores reach 1e10, where a float's own spacing is 2e-6.
        tolerance = max(1e-9, np.abs(expected).max() * 1e-15)
        assert posteriors(scores) == approx(oracle.predict_proba(tests), abs=tolerance)


@pytest.mark.parametrize("classifier", ORACLES)
@pytest.mark.parametrize("weighting", ["count", "binary", "tfidf"])
@pytest.mark.parametrize("alpha", [0, 1])
def test_the_bars_add_up_to_the_score_that_predict_uses(classifier, weighting, alpha):
    corpus = random_corpus(1, texts=9, classes=3)
    corpus = Corpus([f"always {text}" for text in corpus.texts], corpus.labels)
    recipe = Recipe(classifier=classifier, weighting=weighting, alpha=alpha, tfidf_form="textbook")
    model = train(corpus, recipe)
    texts = [*corpus.texts, *random_texts(np.random.default_rng(2), 20), "", "unseen"]
    explanations = [model.explain(text) for text in texts]
    assert np.array([why.scores for why in explanations]) == approx(model.scores(texts), abs=1e-4)
    assert [why.label for why in explanations] == model.predict(texts)
    assert np.isfinite([list(why.probabilities.values()) for why in explanations]).all()


def test_vocabulary_cap_keeps_the_commonest():
    corpus = Corpus(["a a a b c", "b c c c d"], ["x", "y"])
    assert train(corpus, Recipe(max_features=2)).vocabulary == ("a", "c")


def test_character_ngrams():
    corpus = random_corpus(3)
    model = train(corpus, Recipe(tokenizer="characters", ngram_range=(2, 5)))
    vectorize = CountVectorizer(analyzer="char", ngram_range=(2, 5))
    oracle = naive_bayes.MultinomialNB().fit(vectorize.fit_transform(corpus.texts), corpus.labels)
    expected = oracle.predict_proba(vectorize.transform(["wa wq zz wb"]))[0]
    assert list(model.explain("wa wq zz wb").probabilities.values()) == approx(expected, abs=1e-9)


def test_gaussian_stays_sparse():
    texts = [f"a{row} b{row} common" for row in range(5000)]  # dense, this would take 400 MB
    corpus = Corpus(texts, ["x", "y"] * 2500)
    tracemalloc.start()
    predicted = train(corpus, Recipe(classifier="gaussian")).predict(texts)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert predicted == list(corpus.labels)
    assert peak < 20e6
