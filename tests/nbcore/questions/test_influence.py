import numpy as np
import pytest

from nbcore import Corpus, InputError, Recipe, load_sample, train
from nbcore.questions.influence import (
    CANDIDATES,
    gap_between,
    has_closed_form,
    influences,
    retrained,
)
from nbcore.splitting import hold_out
from tests.support.models import app_model
from tests.support.random_corpora import random_corpus, random_texts

CLOSED = [
    {},
    {"alpha": 0},
    {"weighting": "binary", "alpha": 0.3},
    {"ngram_range": (1, 2), "min_df": 2},
    {"prior": 0.7, "prior_class": "c1"},
    {"classifier": "complement"},
    {"classifier": "complement", "alpha": 0},
    {"classifier": "bernoulli", "min_df": 2},
    {"classifier": "bernoulli", "alpha": 0},
    {"classifier": "bernoulli", "weighting": "tfidf", "tfidf_form": "textbook"},
]
RETRAINED = [
    {"weighting": "tfidf"},
    {"max_features": 6},
    {"max_df": 0.4},
    {"classifier": "svm"},
    {"classifier": "nltk"},
]


def gaps_from_scratch(corpus, recipe, texts):
    """Texts × training texts, from a new corpus each time: nothing is shared with the model."""
    model = train(corpus, recipe)
    pairs = [[model.classes[place] for place in model.explain(t).ranking[:2]] for t in texts]
    gaps = np.full((len(texts), len(corpus)), np.nan)
    for row in range(len(corpus)):
        try:
            without = train(corpus.subset(np.delete(np.arange(len(corpus)), row)), recipe)
        except InputError:
            continue
        gaps[:, row] = [
            gap_between(without.explain(text), *pair)
            for text, pair in zip(texts, pairs, strict=True)
        ]
    return gaps


@pytest.mark.parametrize(("size", "classes"), [(14, 2), (18, 3)])
@pytest.mark.parametrize("settings", CLOSED + RETRAINED, ids=str)
def test_influence_equals_really_retraining(settings, size, classes):
    corpus, recipe = random_corpus(size, size, classes), Recipe(**settings)
    texts = ["", *random_texts(np.random.default_rng(0), 3), *corpus.texts[:3]]
    model = train(corpus, recipe)
    assert has_closed_form(model) == (settings in CLOSED)
    for text, expected in zip(texts, gaps_from_scratch(corpus, recipe, texts), strict=True):
        *_, found = influences(model, text)
        np.testing.assert_allclose(found.gaps, expected, atol=1e-9, err_msg=text)


@pytest.mark.parametrize("classifier", ["multinomial", "bernoulli", "complement"])
@pytest.mark.parametrize(
    ("texts", "labels"),
    [(["a b", "b c"], "xy"), (["a b", "b c", "c", "d a"], "xyyz"), (["a b", "", "", ""], "xxyy")],
)
def test_a_text_that_is_all_of_a_class_or_of_the_vocabulary(classifier, texts, labels):
    corpus, recipe = Corpus(texts, list(labels)), Recipe(classifier=classifier)
    (found,) = influences(train(corpus, recipe), "a b b")
    np.testing.assert_allclose(
        found.gaps, gaps_from_scratch(corpus, recipe, ["a b b"])[0], 1e-9, 1e-9
    )
    assert not np.isnan(found.gaps[found.strongest(5)]).any()


def test_removing_or_relabelling_keeps_the_other_training_texts():
    corpus, text = load_sample("reviews"), "slow service but delicious food"
    model, rows = app_model(corpus, Recipe()), hold_out(corpus).train
    (found,) = influences(model, text)
    place = found.strongest(1)[0]
    row, pair = found.rows[place], [model.classes[i] for i in model.explain(text).ranking[:2]]
    promised = pytest.approx(found.gaps[place])
    assert gap_between(retrained(model, row).explain(text), *pair) == promised
    assert gap_between(train(corpus.subset(rows[rows != row])).explain(text), *pair) == promised
    other = next(name for name in corpus.classes if name != corpus.labels[row])
    labels = [other if each == row else corpus.labels[each] for each in rows]
    expected = train(Corpus(corpus.subset(rows).texts, labels)).explain(text).log_scores
    assert retrained(model, row, other).explain(text).log_scores == pytest.approx(expected)


def test_the_candidates_hold_the_texts_that_matter_most():
    corpus, text = load_sample("reviews"), "slow service but delicious food"
    corpus, recipe = corpus.subset(range(0, len(corpus), 11)), Recipe(weighting="tfidf")
    model = train(corpus, recipe)
    *_, found = influences(model, text)
    assert len(found.rows) == CANDIDATES < len(corpus)
    changes = np.abs(gaps_from_scratch(corpus, recipe, [text])[0] - found.gap)
    assert found.rows[found.strongest(5)].tolist() == np.argsort(-changes)[:5].tolist()
