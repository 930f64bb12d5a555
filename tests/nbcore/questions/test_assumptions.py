import math
from itertools import permutations

import numpy as np
import pytest

from nbcore import Corpus, Recipe, load_sample, train
from nbcore.evaluate.portable import without_texts
from nbcore.questions.assumptions import NEGATED, REPAIRS, log_orders, long_product, repairs
from nbcore.questions.correlation import correlated_pairs
from nbcore.splitting import hold_out
from tests.support.random_corpora import random_corpus, random_texts


def test_each_repair_equals_training_with_its_settings():
    corpus = load_sample("reviews")
    split = hold_out(corpus)
    taught, held = corpus.subset(split.train), corpus.subset(split.test)
    tried = list(repairs(corpus, Recipe(alpha=0.5), split.train, split.test))
    for repair, settings in zip(tried, REPAIRS.values(), strict=True):
        model = train(taught, Recipe(alpha=0.5, **settings))
        right = np.array(model.predict(held.texts)) == held.labels
        assert repair.metrics.is_right.tolist() == right.tolist()
        assert repair.model.explain(NEGATED).scores == pytest.approx(model.explain(NEGATED).scores)


@pytest.mark.parametrize("settings", [{}, {"weighting": "tfidf", "ngram_range": (1, 2)}])
def test_a_model_without_its_texts_scores_alike(settings):
    model = train(random_corpus(0, classes=3), Recipe(**settings))
    light, texts = without_texts(model), random_texts(np.random.default_rng(0), 5)
    assert (light.classes, light.priors) == (model.classes, model.priors)
    np.testing.assert_array_equal(light.scores(texts), model.scores(texts))


def test_orders_are_counted_without_repeats():
    words = ["a", "b", "a", "c", "a"]
    assert math.exp(log_orders(words)) == pytest.approx(len(set(permutations(words))))


def test_the_product_underflows_where_pythons_own_floats_do():
    why = train(load_sample("slp3")).explain("predictable with no fun")
    run = long_product(why, [0, 1])
    product, length = 3 / 5, 0
    while product:
        product *= (2 / 34, 2 / 34, 1 / 34)[length % 3]
        length += 1
    assert run.zero_at[0] == length
    assert run.log_sums[:, 3] == pytest.approx(why.scores)
    assert np.isfinite(run.log_sums).all()


def test_blood_pressure_is_the_most_linked_pair_of_the_news():
    corpus = load_sample("news")
    model = train(corpus)
    (pair,) = correlated_pairs(model.features, 1)
    assert model.features.names(pair.columns) == ["blood", "pressure"]
    terms = [
        set(model.explain(text).terms)
        for text, label in zip(corpus.texts, corpus.labels, strict=True)
        if label == model.classes[pair.place]
    ]
    blood, pressure = (np.array([word in each for each in terms]) for word in ("blood", "pressure"))
    assert pair.observed == pytest.approx((blood & pressure).mean())
    assert pair.assumed == pytest.approx(blood.mean() * pressure.mean())


def test_words_that_only_share_a_class_are_not_linked():
    # Over the whole corpus a and b go together; within their class they are independent.
    corpus = Corpus(["a b", "a", "b", "", "c", "c", "c", "c"], list("xxxxyyyy"))
    assert correlated_pairs(train(corpus).features, 3) == []
