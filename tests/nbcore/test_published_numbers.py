"""The textbooks' worked examples, and the numbers that a lecture builds on them."""

from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from nbcore import Corpus, Recipe, load_sample, train
from nbcore.bayes import Linear
from nbcore.explain import contrast
from nbcore.model import Model

SENTENCE = "predictable with no fun"
CHINESE = "Chinese Chinese Chinese Tokyo Japan"


def corpus_of(example):
    return Corpus(*zip(*example["train"], strict=True))


def slp3(**settings):
    return train(load_sample("slp3"), Recipe(**settings))


@pytest.mark.parametrize(
    ("name", "classifier"),
    [("slp3", "multinomial"), ("iir_multinomial", "multinomial"), ("iir_bernoulli", "bernoulli")],
)
def test_worked_example(references, name, classifier):
    example = references[name]
    published, exact = example["published"], example["recomputed"]
    model = train(corpus_of(example), Recipe(classifier=classifier))
    why = model.explain(example["test"])
    assert why.label == published["predicted"]
    assert len(model.vocabulary) == exact["vocabulary_size"]
    assert why.probabilities == approx(exact["posterior"], abs=1e-12)
    for row, label in enumerate(model.classes):
        assert np.exp(why.log_scores[label]) == approx(Fraction(exact["joint_exact"][label]))
        if "prior" in published:
            assert np.exp(why.bias[row]) == approx(Fraction(published["prior"][label]))
        for word, fraction in published["likelihood"][label].items():
            column = model.vocabulary.index(word.lower())
            assert model.fractions.values[row, column] == approx(Fraction(fraction))


def test_samples_hold_the_textbooks_texts(references):
    assert load_sample("slp3").texts == corpus_of(references["slp3"]).texts
    assert load_sample("iir") == corpus_of(references["iir_multinomial"])


def test_binary_counts(references):
    example = references["slp3_binary_counts"]
    counts, binary = (
        train(corpus_of(example), Recipe(weighting=weighting)) for weighting in ("count", "binary")
    )
    table = np.vstack([counts.fractions.counts, binary.fractions.counts]).T.tolist()
    assert counts.classes == ("+", "-")
    assert dict(zip(counts.vocabulary, table, strict=True)) == example["published"]


@pytest.mark.parametrize(("form", "key"), [("sklearn", "True"), ("unsmoothed", "False")])
def test_scikit_learns_tfidf_guide(references, form, key):
    example = references["sklearn_tfidf"]
    texts = ["a " * a + "b " * b + "c " * c for a, b, c in example["counts"]]
    model = train(Corpus(texts, list("xyxyxy")), Recipe(weighting="tfidf", tfidf_form=form))
    expected = np.array(example["published"][f"smooth_idf={key}"])
    assert model.features.matrix.toarray() == approx(expected, abs=1e-8)


def test_textbook_tfidf():
    corpus = Corpus(["a a b", "a c"], ["x", "y"])
    model = train(corpus, Recipe(weighting="tfidf", tfidf_form="textbook"))
    expected = np.array([[0, np.log(2) / 3, 0], [0, 0, np.log(2) / 2]])
    assert model.features.matrix.toarray() == approx(expected)


def test_table_of_lambdas(references):
    example = references["lambda_table"]
    lambdas = {word.lower(): value for word, value in example["lambdas"].items()}
    corpus = Corpus([" ".join(lambdas)] * 2, ["negative", "positive"])
    fitted = train(corpus)
    weights = np.array([[0, lambdas[word]] for word in fitted.vocabulary]).T
    model = Model(Recipe(stemming="porter"), fitted.features, Linear(np.zeros(2), weights))
    why = model.explain(example["text"])
    assert why.trace.tokens == [token.lower() for token in example["tokens"]]
    assert contrast(why.scores, 1, 0) == approx(example["published"]["score"])
    assert why.label == example["published"]["predicted"]


def test_the_main_sentence():
    why = slp3().explain(SENTENCE)
    assert why.unknown == ["with"]
    assert why.model.fractions.totals.tolist() == [14, 9]
    assert why.model.fractions.denominators.tolist() == [34, 29]
    assert np.exp(why.scores) == approx([6.106e-5, 3.280e-5], rel=2e-4)
    assert why.probabilities["negative"] == approx(0.6505, abs=5e-5)


def test_without_smoothing_both_classes_are_zero():
    why = slp3(alpha=0).explain(SENTENCE)
    assert (why.label, why.outcome) == (None, "all_zero")
    assert why.zero_words == {"negative": ["fun"], "positive": ["predictable", "no"]}
    assert why.probabilities == {"negative": 0, "positive": 0}


def test_the_prior_outvotes_very():
    why = slp3().explain("very")
    assert contrast(why.word_scores, 1, 0) == approx([0.159], abs=5e-4)
    assert why.probabilities["negative"] == approx(0.561, abs=5e-4)


@pytest.mark.parametrize(("prior", "label"), [(0.553, "negative"), (0.554, "positive")])
def test_moving_the_prior(prior, label):
    assert slp3(prior_class="positive", prior=prior).explain(SENTENCE).label == label


def test_repetition_breeds_confidence():
    why = slp3().explain(" ".join([SENTENCE] * 5))
    assert why.probabilities["negative"] == approx(0.815, abs=5e-4)


@pytest.mark.parametrize(
    ("settings", "china"),
    [({}, 0.690), ({"weighting": "binary"}, 0.388), ({"classifier": "bernoulli"}, 0.191)],
)
def test_three_models_of_one_text(settings, china):
    why = train(load_sample("iir"), Recipe(**settings)).explain(CHINESE)
    assert why.probabilities["china"] == approx(china, abs=5e-4)
