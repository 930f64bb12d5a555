import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from nbcore import Corpus, InputError, Recipe, cross_validate, load_sample, read_corpus, train
from nbcore.counting import count_terms
from nbcore.evaluate.cross_validation import ALPHAS, best_alpha, leave_one_out, sweep_alpha
from nbcore.evaluate.subtraction import Subtraction, can_subtract
from nbcore.features import fit_features
from tests.support.random_corpora import random_corpus

COUNTED = [
    Recipe(),
    Recipe(alpha=0),
    Recipe(alpha=0.1, ngram_range=(1, 2)),
    Recipe(weighting="binary"),
    Recipe(lowercase=False),
    Recipe(prior=0.7, prior_class="c0"),
    Recipe(prior=0.7, prior_class="rare"),
    Recipe(classifier="complement"),
    Recipe(classifier="complement", alpha=0),
    Recipe(classifier="bernoulli"),
    Recipe(classifier="bernoulli", alpha=0.01, lowercase=False),
    Recipe(classifier="bernoulli", alpha=0),
    Recipe(classifier="bernoulli", weighting="tfidf", tfidf_form="textbook"),
    Recipe(classifier="bernoulli", min_df=3),
    Recipe(classifier="complement", min_df=3),
    Recipe(min_df=3),
]
RETRAINED = [
    Recipe(weighting="tfidf"),
    Recipe(max_df=0.3),
    Recipe(max_features=6),
    Recipe(classifier="gaussian"),
    Recipe(classifier="tfidf_vote"),
]


def named(recipe):
    return str(recipe.changes())


def awkward_corpus(seed):
    """With copies (in capitals, or labelled otherwise), an empty text and a class of one."""
    plain = random_corpus(seed, texts=22, classes=3)
    texts = [*plain.texts, plain.texts[3], plain.texts[4].upper(), plain.texts[5], "", "wa lone"]
    return Corpus(texts, [*plain.labels, *plain.labels[3:5], "c1", "c0", "rare"])


def retrained(corpus, recipe, fold_ids):
    """Each text's explanation by a model trained from scratch on the other folds' texts."""
    models = {
        fold: train(
            rest := corpus.subset(np.flatnonzero(fold_ids != fold)),
            recipe
            if recipe.prior_class in (None, *rest.classes)
            else recipe.but(prior=None, prior_class=None),
        )
        for fold in set(fold_ids)
    }
    return [models[fold].explain(text) for fold, text in zip(fold_ids, corpus.texts, strict=True)]


def labels(result):
    return [[*result.classes, None][class_id] for class_id in result.predicted_ids]


@pytest.mark.parametrize("recipe", COUNTED + RETRAINED, ids=named)
@pytest.mark.parametrize("validate", [cross_validate, leave_one_out])
def test_verdicts_equal_those_of_really_retraining(validate, recipe):
    corpus = awkward_corpus(1)
    result = validate(corpus, recipe)
    assert labels(result) == [why.label for why in retrained(corpus, recipe, result.fold_ids)]
    assert (result.fold_ids == result.fold_ids[corpus.originals]).all()


@pytest.mark.parametrize("recipe", COUNTED, ids=named)
@pytest.mark.parametrize("folds", [3, 99])
def test_subtracted_scores_equal_those_of_really_retraining(recipe, folds):
    corpus = awkward_corpus(2)
    assert can_subtract(recipe)
    groups = np.unique(corpus.originals, return_inverse=True)[1] % folds
    features = fit_features(count_terms(corpus, recipe), recipe)
    expected = [
        [why.log_scores.get(name, -np.inf) for name in corpus.classes]
        for why in retrained(corpus, recipe, groups)
    ]
    without = Subtraction(features, recipe, groups)
    scores = [without.scores(place, recipe.alpha) for place in range(len(corpus.classes))]
    np.testing.assert_allclose(np.transpose(scores), expected, atol=1e-10)


@pytest.mark.parametrize(
    ("vectorizer", "weighting"), [(CountVectorizer, "count"), (TfidfVectorizer, "tfidf")]
)
def test_the_sweep_gives_the_scores_of_grid_search(vectorizer, weighting):
    corpus = random_corpus(3, texts=151, classes=3)
    sweep = sweep_alpha(corpus, Recipe(weighting=weighting), folds=4)
    pipeline = make_pipeline(vectorizer(), MultinomialNB())
    folds = PredefinedSplit(sweep[1].fold_ids)
    search = GridSearchCV(pipeline, {"multinomialnb__alpha": ALPHAS}, cv=folds, refit=False)
    theirs = search.fit(corpus.texts, corpus.labels).cv_results_
    for fold in range(4):
        ours = [result.folds[fold].value for result in sweep.values()]
        assert ours == pytest.approx(theirs[f"split{fold}_test_score"])
    assert sweep[best_alpha(sweep)].accuracy == max(one.accuracy for one in sweep.values())


@pytest.mark.parametrize("validate", [cross_validate, leave_one_out])
def test_doubled_random_texts_score_no_better_than_chance(validate):
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in rng.integers(5000, size=12)) for _ in range(600)]
    corpus = Corpus(texts * 2, rng.choice(["a", "b"], len(texts)).tolist() * 2)
    assert 0.43 < validate(corpus).accuracy < 0.57
    # Once the copies cannot be told for copies, they leak.
    disguised = Corpus(texts + [text + " more" for text in texts], corpus.labels)
    assert validate(disguised).accuracy > 0.85


def test_review_sentences_reach_82_per_cent(real_data):
    assert cross_validate(read_corpus(real_data / "review_sentences.csv")).accuracy >= 0.82


@pytest.mark.parametrize("recipe", [Recipe(), Recipe(alpha=0), Recipe(weighting="tfidf")])
def test_a_model_that_has_met_one_class_says_that_class(recipe):
    assert labels(leave_one_out(load_sample("iir"), recipe))[3] == "china"
    two = Corpus(["good", "bad"], ["pos", "neg"])
    assert labels(cross_validate(two, recipe, folds=2)) == ["neg", "pos"]


def test_the_seed_decides_the_folds():
    corpus = random_corpus(0)
    first, again, other = (cross_validate(corpus, seed=seed).fold_ids for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


@pytest.mark.parametrize("folds", [1, 0, -3, 6, 2.5, "ten", None, True])
def test_bad_folds_are_named(folds):
    with pytest.raises(InputError, match=r"from 2 to the number of different texts \(5\)"):
        cross_validate(load_sample("slp3"), folds=folds)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cross_validate(Corpus(["a", "b"], ["x", "x"])), "only one class"),
        (lambda: leave_one_out(Corpus(["a", "A"], ["x", "y"])), "copy of the same one"),
        (lambda: cross_validate(load_sample("spam"), seed=-1), "seed must be"),
        (lambda: sweep_alpha(load_sample("spam"), alphas=[1, -1]), "alpha must be"),
        (lambda: sweep_alpha(load_sample("spam"), alphas=[]), "at least one"),
        (lambda: leave_one_out(load_sample("reviews"), Recipe(max_df=0.5)), "the limit is 500"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
