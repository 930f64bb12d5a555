"""For every row of a sheet, honest probabilities of what its label is or would be.

Naive Bayes's own are far too sure, and starve a rare class. These come from complement Naive Bayes
on TF-IDF, which does not, and are calibrated on labels that it had not seen. A few hundred labels
teach little of praise and blame, so VADER's score is added where it plainly helps.
"""

from dataclasses import dataclass

import numpy as np

from nbcore import bayes, vader
from nbcore.coding.folds import NO_FOLD, Learner
from nbcore.coding.labelling import Labelling
from nbcore.corpus import Indices
from nbcore.features import Matrix, Vector

FOLDS = 20
SETTINGS = {"weighting": "tfidf", "sublinear_tf": True, "classifier": "complement", "alpha": 0.3}
LEAST_SAMPLE = 30  # with fewer random labels, the forecast cannot be judged, and is not believed
PENALTY = 0.05  # keeps the calibration finite when a class is absent, or no verdict is wrong
BY_CHANCE = 0.001  # how often VADER may get in without deserving it
VADER_CHARACTERS = 1000  # the end of a text; on much more, its score is nearly always ±1


@dataclass(frozen=True, eq=False)
class Forecast:
    probabilities: Matrix  # texts × classes
    uses_vader: bool = False


def make_forecast(learner: Learner) -> Forecast:
    """Every row is dealt into a fold, labelled or not, and scored by the other folds' labels.

    So the model errs on the sample just as it does elsewhere, even where a text has copies: the
    correction of the shares rests on that.
    """
    from scipy.special import chdtrc  # the χ² distribution, without loading scipy.stats

    labelling, rows = learner.labelling, np.arange(len(learner.labelling.texts))
    folds = np.full(len(learner.bag.corpus), NO_FOLD)
    folds[rows] = np.random.default_rng(learner.recipe.seed).permutation(len(rows)) % FOLDS
    recipe = learner.recipe.up_to("ngram_range").but(**SETTINGS)
    scores = _standardised(learner.out_of_fold(recipe, folds, rows))
    known, extras = labelling.sample, np.ones((len(rows), 1))
    if len(known) < LEAST_SAMPLE or len(labelling.classes) < 2:
        return Forecast(bayes.posteriors(scores))
    weights, loss = _calibration(scores[known], extras[known], labelling.ids[known])
    richer, less = _calibration(scores[known], _with_vader(labelling, known), labelling.ids[known])
    uses_vader = bool(chdtrc(len(labelling.classes) - 1, 2 * (loss - less)) < BY_CHANCE)
    if uses_vader:
        weights, extras = richer, _with_vader(labelling, rows)
    return Forecast(bayes.posteriors(_combined(weights, scores, extras)), uses_vader)


def _standardised(scores: Matrix) -> Matrix:
    """Around zero in each row, with a spread of 1. A class that was not taught is level last."""
    least = np.where(np.isfinite(scores), scores, np.inf).min(axis=1, keepdims=True)
    scores = np.maximum(scores, np.where(np.isfinite(least), least, 0))
    scores -= scores.mean(axis=1, keepdims=True)
    return scores / max(scores.std(), 1e-9)


def _with_vader(labelling: Labelling, rows: Indices) -> Matrix:
    return np.array([(1, vader.score(labelling.texts[row][-VADER_CHARACTERS:])) for row in rows])


def _combined(weights: Vector, scores: Matrix, extras: Matrix) -> Matrix:
    """One factor for all the scores; then for each class, a weight on each column of `extras`."""
    return weights[0] * scores + extras @ weights[1:].reshape(-1, scores.shape[1])


def _calibration(scores: Matrix, extras: Matrix, ids: Indices) -> tuple[Vector, float]:
    """The weights that make these labels likeliest, and −ln of that likelihood."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    truth = np.eye(scores.shape[1])[ids]

    def loss_and_slope(weights: Vector) -> tuple[float, Vector]:
        logs = log_softmax(_combined(weights, scores, extras), axis=1)
        errors = np.exp(logs) - truth
        slope = np.append((errors * scores).sum(), extras.T @ errors)
        return PENALTY * weights @ weights - (truth * logs).sum(), slope + 2 * PENALTY * weights

    bounds = [(0, None)] + [(None, None)] * (extras.shape[1] * scores.shape[1])
    best = minimize(loss_and_slope, np.zeros(len(bounds)), jac=True, bounds=bounds)
    return best.x, best.fun
