"""Naive Bayes. This is the code that runs.

Bayes' theorem ranks the classes c for a text with words w1 ... wn:

    P(c | text) = P(c) · P(text | c) / P(text)

The naive step assumes that, once the class is known, the words are independent:

    P(text | c) = P(w1 | c) · ... · P(wn | c)

P(text) is the same for every class, and long products underflow, so we add logarithms:

    score(c) = ln P(c) + Σ count(w) · ln P(w | c)

Training is counting, then smoothing. `classifiers/variants.py` has other stories about P(text | c).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from nbcore.corpus import Indices
from nbcore.counting.weights import presence
from nbcore.errors import InputError
from nbcore.features import Features, Matrix, Vector
from nbcore.lazy import cached_property
from nbcore.recipe import Recipe


def log(x: NDArray) -> NDArray:
    """ln, with ln 0 = −∞: at α = 0 a probability of zero is a result, not an accident."""
    with np.errstate(divide="ignore"):
        return np.log(x)


def priors(class_sizes: NDArray) -> Vector:
    """P(class) = texts in the class / all texts."""
    return class_sizes / class_sizes.sum()


def class_priors(features: Features, recipe: Recipe, sizes: Indices | None = None) -> Vector:
    """The classes' shares of the training texts, unless the recipe sets one by hand."""
    shares = priors(features.class_sizes if sizes is None else sizes)
    if recipe.prior is None or recipe.prior_class is None:
        return shares
    if recipe.prior_class not in features.bag.corpus.classes:
        raise InputError(f"The prior is for the class {recipe.prior_class}, which is not here.")
    chosen = np.array([name == recipe.prior_class for name in features.classes])
    if not shares[chosen].any() or not shares[~chosen].any():  # a fold that lacks one side
        return shares
    return np.where(chosen, recipe.prior, shares / shares[~chosen].sum() * (1 - recipe.prior))


@dataclass(frozen=True, eq=False)
class Fractions:
    """(count + α) / (total + α · outcomes) for each class and word, kept in parts to be shown."""

    counts: Matrix
    totals: Vector
    alpha: float
    outcomes: int

    @cached_property
    def denominators(self) -> Vector:
        return self.totals + self.alpha * self.outcomes

    @cached_property
    def values(self) -> Matrix:
        # A class with no tokens, at α = 0, gives 0/0: call that zero.
        below = np.where(self.denominators > 0, self.denominators, 1)
        return (self.counts + self.alpha) / below[:, None]

    def outcomes_of(self, column: int) -> int:
        """The same for every word, except in NLTK's classifier."""
        return self.outcomes


def likelihoods(counts: Matrix, alpha: float) -> Fractions:
    """P(word | class) = (count + α) / (tokens in the class + α·|V|)."""
    return Fractions(counts, totals=counts.sum(axis=1), alpha=alpha, outcomes=counts.shape[1])


@dataclass(frozen=True, eq=False)
class Linear:
    """score = bias + x · weights. Logistic regression and SVMs have this shape too."""

    bias: Vector  # one for each class
    weights: Matrix  # classes × vocabulary
    fractions: Fractions | None = None
    on_presence: bool = False  # x is 1 for a word that occurs, however often

    def word_scores(self, columns: Indices, x: Vector) -> Matrix:
        """What each word of one text adds to each class."""
        return times(self.weights[:, columns], np.ones(len(x)) if self.on_presence else x)

    def absent_scores(self, columns: Indices) -> Vector | None:
        """What the words that are not in the text add: here, nothing."""
        return None

    def scores(self, texts: csr_array) -> Matrix:
        """Texts × classes."""
        if self.on_presence:
            texts = presence(texts)
        elif not texts.data.all():  # 0 · ln 0 must add nothing
            texts = texts.copy()
            texts.eliminate_zeros()
        return self.bias + np.column_stack([texts @ weights for weights in self.weights])


def multinomial(log_prior: Vector, counts: Matrix, alpha: float) -> Linear:
    """A text is a run of draws from its class's bag of words."""
    fractions = likelihoods(counts, alpha)
    return Linear(bias=log_prior, weights=log(fractions.values), fractions=fractions)


def times(weights: Matrix, x: Vector) -> Matrix:
    """weights · x, where 0 · ln 0 = 0."""
    return np.where(x == 0, 0, weights) * x


def posteriors(scores: Matrix) -> Matrix:
    """P(class | text) = e^score / Σ e^score. Taking the best score away first avoids underflow."""
    with np.errstate(invalid="ignore"):
        joint = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return _at_the_extremes(joint / joint.sum(axis=-1, keepdims=True), scores)


def _at_the_extremes(shares: Matrix, scores: Matrix) -> Matrix:
    # While a rival is still possible, rounding must not pass for certainty.
    in_doubt = (scores > -np.inf).sum(axis=-1, keepdims=True) > 1
    shares = np.minimum(shares, np.where(in_doubt, np.nextafter(1, 0), 1))
    if not np.isnan(shares).any():
        return shares
    # At α = 0, an infinite score wins if it is alone. 0/0 and ∞/∞ give nobody anything.
    endless = scores == np.inf
    return np.where(np.isnan(shares), endless & (endless.sum(axis=-1, keepdims=True) == 1), shares)


NO_VERDICT = -1
TIE_RTOL, TIE_ATOL = 1e-14, 1e-11


def rounding(score: NDArray | float) -> NDArray:
    """A lead no larger than this is a tie: equal products differ a little as sums of logs."""
    return TIE_ATOL + TIE_RTOL * np.where(np.isfinite(score), np.abs(score), 0)


def winners(scores: Matrix) -> Indices:
    """The best class for each text; NO_VERDICT on a tie, or if every class is impossible."""
    best = scores.max(axis=-1, keepdims=True)
    level = scores >= best - rounding(best)
    return np.where(level.sum(axis=-1) == 1, scores.argmax(axis=-1), NO_VERDICT)
