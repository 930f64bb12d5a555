import numpy as np
import pytest
from pytest import approx

from nbcore import Corpus, InputError, Recipe, load_sample, read_corpus, train
from nbcore.evaluate.predictions import predictions_on
from nbcore.neural.ablation import verdicts
from nbcore.neural.scorers import model_scorer
from nbcore.questions.flipping import fewest_words
from nbcore.recipe import CLASSIFIERS
from nbcore.splitting import fold_numbers, hold_out
from tests.support.models import app_model, trained_apart
from tests.support.random_corpora import random_corpus

EVEN = Corpus(["good", "bad"], ["pos", "neg"])


@pytest.mark.parametrize("text", ["good bad", "unseen", ""])
def test_a_tie_has_no_verdict(text):
    why = train(EVEN).explain(text)
    assert (why.label, why.outcome) == (None, "tie")
    assert why.probabilities == approx({"neg": 0.5, "pos": 0.5})
    assert train(EVEN).predict([text]) == [None]


def test_with_no_known_words_only_the_prior_speaks():
    why = train(load_sample("slp3")).explain("zebra")
    assert (why.label, why.outcome) == ("negative", "prior_only")
    assert why.probabilities["negative"] == approx(3 / 5)


def test_a_long_text_does_not_underflow():
    why = train(load_sample("slp3")).explain("predictable no fun fun " * 2500)
    assert why.log_scores["positive"] == approx(np.log(2 / 5) + 2500 * np.log(4 / 29**4))
    assert why.probabilities["positive"] == approx(1)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: train(Corpus(["a", "b"], ["pos", "pos"])), r"only one class \(pos\)"),
        (lambda: train(Corpus([], [])), "no texts"),
        (lambda: train(Corpus(["!", ""], ["a", "b"])), "vocabulary is empty"),
        (lambda: train(EVEN, Recipe(min_df=2)), "minimum document frequency"),
        (lambda: train(EVEN, Recipe(ngram_range=(2, 2))), "shorter n-grams"),
        (lambda: train(EVEN, Recipe(prior=0.5, prior_class="x")), "not here"),
        (lambda: train(EVEN).predict("good"), "not a single string"),
        (lambda: train(EVEN).predict([1]), "list of strings"),
        (lambda: Corpus(["a"], ["x", "y"]), "1 texts but 2 labels"),
        (lambda: Corpus([None], ["x"]), "not a string"),
        (lambda: Recipe(alpha=-1), "alpha must be a number from 0"),
        (lambda: Recipe(alpha=float("nan")), "alpha"),
        (lambda: Recipe(tokenizer="x"), "one of words, whitespace"),
        (lambda: Recipe(ngram_range=(1, 4)), "at most 3"),
        (lambda: Recipe(stemming="snowball", language="hindi"), "Hindi"),
        (lambda: load_sample("x"), "Choose tiny"),
    ],
)
def test_errors_name_their_cause(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()


def test_every_edit_changes_the_digest():
    variants = [(["ab", "c"], "xy"), (["a", "bc"], "xy"), (["ab", "c"], "yx"), (["ab", "d"], "xy")]
    assert len({Corpus(texts, list(labels)).digest for texts, labels in variants}) == 4


def test_held_out_texts_teach_nothing():
    corpus = random_corpus(0, texts=50)
    recipe = Recipe(weighting="tfidf", min_df=2, max_features=30, ngram_range=(1, 2))
    split, shared, apart = (
        hold_out(corpus),
        app_model(corpus, recipe),
        trained_apart(corpus, recipe),
    )
    assert shared.vocabulary == apart.vocabulary
    assert shared.score_rows(split.test) == approx(apart.scores(corpus.subset(split.test).texts))


def test_the_split_is_seeded_stratified_and_keeps_copies_together():
    texts = [f"text {row}" for row in range(100)]
    corpus = Corpus(texts + [text.upper() for text in texts], (["a"] * 80 + ["b"] * 20) * 2)
    split = hold_out(corpus, seed=1)
    assert corpus.subset(split.test).class_sizes == {"a": 32, "b": 8}
    assert not set(split.test % 100) & set(split.train % 100)
    assert split.test.tolist() == hold_out(corpus, seed=1).test.tolist()
    assert split.test.tolist() != hold_out(corpus, seed=2).test.tolist()
    assert np.bincount(fold_numbers(corpus, 10, 0)).tolist() == [20] * 10


@pytest.mark.parametrize(("texts", "held"), [(29, 0), (30, 6)])
def test_small_corpora_are_used_whole(texts, held):
    corpus = Corpus(map(str, range(texts)), [row % 2 for row in range(texts)])
    assert len(hold_out(corpus).test) == held


def test_a_class_of_one_stays_in_training():
    corpus = Corpus(map(str, range(40)), ["big"] * 30 + [f"lone {n}" for n in range(10)])
    assert corpus.subset(hold_out(corpus).train).classes == corpus.classes


def test_the_reviews_sample_carries_over_to_real_reviews(real_data):
    real = read_corpus(real_data / "review_sentences.csv")
    predicted = train(load_sample("reviews")).predict(real.texts)
    assert np.mean(np.array(predicted) == real.labels) >= 0.72


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_each_classifier_does_what_the_table_says(classifier):
    corpus, recipe = load_sample("slp3"), Recipe(classifier=classifier)

    def heeds(text="the fun", **settings):
        usual = train(corpus, recipe).explain("the fun").scores
        return not np.array_equal(train(corpus, recipe.but(**settings)).explain(text).scores, usual)

    assert heeds(alpha=3) == recipe.kind.smoothed
    assert heeds(prior=0.9, prior_class="positive") == recipe.kind.has_prior
    assert heeds(c=0.003) == recipe.kind.solved
    assert heeds("the fun fun") != recipe.kind.on_presence
    assert (train(corpus, recipe).fractions is None) == (recipe.kind.counts is None)


@pytest.mark.parametrize(("lead", "label"), [(5e-12, None), (3e-11, "pos")])
def test_a_tie_is_the_same_for_scores_probabilities_and_flips(lead, label):
    model = train(EVEN, Recipe(prior_class="pos", prior=0.5 + lead / 4))
    score, classes = model_scorer(model)
    assert model.predict(["unseen"]) == [label]
    assert verdicts(score(["unseen"]), classes) == (label,)
    both = Corpus(["good bad", "bad good"], ["pos", "neg"])
    judged = predictions_on(train(both, model.recipe), np.arange(2))
    assert (judged.lead(1) > 0).all() == bool(label)
    assert fewest_words(model, "bad").removal == (label and (0,))
