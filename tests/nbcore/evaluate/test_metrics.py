import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics as oracle
from sklearn.calibration import calibration_curve

from nbcore import Corpus, InputError, Recipe, bayes, load_sample, read_corpus
from nbcore.counting import count_terms
from nbcore.evaluate.curves import calibration, learning_steps, log_odds, rank
from nbcore.evaluate.leaks import find_leaks
from nbcore.evaluate.metrics import Metrics, Share
from nbcore.evaluate.predictions import predictions_on
from nbcore.splitting import hold_out
from tests.support.models import app_model
from tests.support.random_corpora import random_corpus


def judged(corpus, **settings):
    model = app_model(corpus, Recipe(**settings))
    return model, predictions_on(model, hold_out(corpus).test)


def leaks_of(corpus, **settings):
    return find_leaks(count_terms(corpus, Recipe(**settings)), np.arange(len(corpus)))


@pytest.mark.parametrize("seed", range(12))
def test_metrics_equal_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    truth, verdicts = rng.integers(4, size=9), rng.integers(-(seed % 2), 5, size=9)
    ours, everything = Metrics(truth, verdicts, tuple("abcdef")), range(6)
    assert ours.accuracy == oracle.accuracy_score(truth, verdicts)
    assert (ours.confusion == oracle.confusion_matrix(truth, verdicts, labels=everything)).all()
    assert ours.no_verdict.sum() == (verdicts == bayes.NO_VERDICT).sum()

    def theirs(**how):
        return oracle.precision_recall_fscore_support(truth, verdicts, zero_division=0, **how)

    each = [(c.precision.value, c.recall.value, c.f1.value, c.support) for c in ours.per_class]
    np.testing.assert_allclose(np.transpose(each), theirs(labels=everything))
    seen = sorted({*truth, *verdicts} - {bayes.NO_VERDICT})
    for name, means in (("macro", ours.macro), ("weighted", ours.weighted)):
        expected = theirs(labels=seen, average=name)[:3]
        assert (means.precision, means.recall, means.f1) == pytest.approx(expected)


@pytest.mark.parametrize(("part", "whole"), [(0, 1), (0, 20), (7, 9), (20, 20), (498, 600)])
def test_the_interval_is_wilsons(part, whole):
    expected = binomtest(part, whole).proportion_ci(method="wilson")
    assert Share(part, whole).interval == pytest.approx(tuple(expected))


@pytest.mark.parametrize("classes", [2, 4])
def test_curves_equal_scikit_learns(classes):
    _, judgement = judged(random_corpus(1, texts=300, classes=classes))
    truth = judgement.metrics.true_ids == 1
    chance = bayes.posteriors(judgement.scores)[:, 1].round(12)
    ours = rank(judgement.evidence(1), truth)
    alarms, recall, _ = oracle.roc_curve(truth, chance, drop_intermediate=False)
    np.testing.assert_allclose([ours.false_alarm_rate, ours.recall], [alarms, recall])
    np.testing.assert_allclose(
        ours.precision[::-1], oracle.precision_recall_curve(truth, chance)[0]
    )
    assert ours.area == pytest.approx(oracle.roc_auc_score(truth, chance))
    assert ours.average_precision == pytest.approx(oracle.average_precision_score(truth, chance))
    cut = ours.above(log_odds(0.3))
    assert (cut.hits, cut.called) == ((truth & (chance > 0.3)).sum(), (chance > 0.3).sum())

    right, sure = judgement.metrics.is_right, judgement.confidence
    claims = [(one.right.value, one.confidence) for one in calibration(sure, right)]
    np.testing.assert_allclose(np.transpose(claims), calibration_curve(right, sure, n_bins=10))


def test_infinite_scores_are_ranked_and_a_missing_class_has_no_curve():
    scores = np.array([np.inf, np.inf, 0, -np.inf])
    assert rank(scores, np.array([True, False, True, False])).area == 0.625
    with pytest.raises(InputError, match="None of these texts"):
        rank(scores, np.zeros(4, bool))


@pytest.mark.parametrize("settings", [{}, {"alpha": 0}, {"classifier": "complement", "alpha": 0}])
def test_a_judgement_agrees_with_the_model(settings):
    corpus = load_sample("news")
    model, judgement = judged(corpus, **settings)
    metrics, trained = judgement.metrics, model.features.rows
    assert (metrics.predicted_ids == model.predict_rows(judgement.rows)).all()
    assert ((judgement.lead(metrics.true_ids) > 0) == metrics.is_right).all()
    assert (
        judgement.training.part == (model.predict_rows(trained) == corpus.class_ids[trained]).sum()
    )
    whys = [model.explain(corpus.texts[row]) for row in judgement.rows[judgement.mistakes]]
    sure = [why.probabilities.get(why.label, 0) for why in whys]
    assert len(sure) == metrics.right.whole - metrics.right.part
    assert (np.diff(sure) < 1e-9).all()


def test_the_learning_curve_ends_at_the_real_model():
    corpus, recipe = load_sample("spam"), Recipe(min_df=9)
    split, (_, whole) = hold_out(corpus), judged(corpus, min_df=9)
    points = list(learning_steps(count_terms(corpus, recipe), recipe, split.train, split.test))
    assert (points[-1].training, points[-1].held_out) == (whole.training, whole.metrics.right)
    assert points[0].training.whole > 10  # the cut-off leaves ten texts no words
    assert points[0].held_out.value < points[-1].held_out.value


def test_the_emoticons_that_made_the_labels_are_found():
    plain = random_corpus(0, texts=400)
    faces = {"c0": [":)"] * 7 + [":-)"] * 3, "c1": [":("] * 10}
    texts = [f"{t} {faces[plain.labels[n]][n % 10]}" for n, t in enumerate(plain.texts)]
    corpus = Corpus(texts, plain.labels)
    found = [(leak.token, leak.label) for leak in leaks_of(corpus, ngram_range=(1, 2))]
    assert found == [(":(", "c1"), (":)", "c0"), (":-)", "c0")]
    assert leaks_of(corpus, dropped=[token for token, _ in found]) == []


def test_copies_and_chance_are_not_leaks():
    plain = random_corpus(0)
    assert leaks_of(Corpus([*plain.texts, *["sorry"] * 90], [*plain.labels, *["c0"] * 90])) == []
    assert leaks_of(Corpus([f"the w{n}" for n in range(30)] + ["x"], ["a"] * 30 + ["b"])) == []


@pytest.mark.parametrize("name", ["reviews", "news", "tiny"])
def test_plain_samples_have_no_leaks(name):
    assert leaks_of(load_sample(name)) == []


@pytest.mark.parametrize("name", ["review_sentences", "news_headlines", "rated_tweets"])
def test_honest_clues_are_not_leaks(real_data, name):
    assert leaks_of(read_corpus(real_data / f"{name}.csv")) == []
