"""Naive Bayes. This is the code that runs.

Bayes' theorem ranks the classes c for a text with words w1 ... wn:

    P(c | text) = P(c) · P(text | c) / P(text)

The naive step assumes that, once the class is known, the words are independent:

    P(text | c) = P(w1 | c) · ... · P(wn | c)

P(text) is the same for every class, and long products underflow, so we add logarithms:

    score(c) = ln P(c) + Σ count(w) · ln P(w | c)

Training is counting, then smoothing. Each variant below is another story about P(text | c).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from nbcore.corpus import Indices
from nbcore.features import Matrix
from nbcore.lazy import cached_property
from nbcore.weights import Vector, presence, with_values


def log(x: NDArray) -> NDArray:
    """ln, with ln 0 = −∞: at α = 0 a probability of zero is a result, not an accident."""
    with np.errstate(divide="ignore"):
        return np.log(x)


def priors(class_sizes: NDArray) -> Vector:
    """P(class) = texts in the class / all texts."""
    return class_sizes / class_sizes.sum()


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


def complement(counts: Matrix, alpha: float) -> Linear:
    """Choose the class whose *other* classes fit the text worst. The prior plays no part."""
    elsewhere = likelihoods(np.maximum(counts.sum(axis=0) - counts, 0), alpha)
    return Linear(bias=np.zeros(len(counts)), weights=-log(elsewhere.values), fractions=elsewhere)


@dataclass(frozen=True, eq=False)
class WholeVocabulary:
    """For the variants in which every word has a say, even by being absent."""

    bias: Vector
    absent: Matrix  # ln P(the word is absent | class)

    def absent_scores(self, columns: Indices) -> Vector:
        missing = np.ones(self.absent.shape[1], bool)
        missing[columns] = False
        return self.absent.sum(axis=1, where=missing)


@dataclass(frozen=True, eq=False)
class Bernoulli(WholeVocabulary):
    fractions: Fractions

    def word_scores(self, columns: Indices, x: Vector) -> Matrix:
        return log(self.fractions.values[:, columns])

    def scores(self, texts: csr_array) -> Matrix:
        # Start as if every word were absent, then swap in the words that are present.
        x = presence(texts)
        required = np.isinf(self.absent)  # at α = 0, a word in all of a class's texts
        absent = np.where(required, 0, self.absent)
        scores = self.bias + absent.sum(axis=1) + x @ (log(self.fractions.values) - absent).T
        return np.where(x @ required.T < required.sum(axis=1), -np.inf, scores)


def bernoulli(log_prior: Vector, texts_with: Matrix, sizes: NDArray, alpha: float) -> Bernoulli:
    """A coin for each word: P(present | class) = (texts with it + α) / (texts in class + 2α)."""
    present = Fractions(texts_with, totals=sizes, alpha=alpha, outcomes=2)
    return Bernoulli(bias=log_prior, absent=log(1 - present.values), fractions=present)


@dataclass(frozen=True, eq=False)
class Gaussian(WholeVocabulary):
    mean: Matrix
    variance: Matrix

    def word_scores(self, columns: Indices, x: Vector) -> Matrix:
        return log_bell(x, self.mean[:, columns], self.variance[:, columns])

    def scores(self, texts: csr_array) -> Matrix:
        # Expanding (x − μ)² leaves a part that is the same for all texts, so zeros stay unstored.
        squares = with_values(texts, texts.data.astype(float) ** 2)
        change = texts @ (self.mean / self.variance).T - squares @ (0.5 / self.variance).T
        return self.bias + self.absent.sum(axis=1) + change


def gaussian(log_prior: Vector, mean: Matrix, variance: Matrix, shares: Vector) -> Gaussian:
    """Each word's value follows a bell curve in each class."""
    overall = shares @ (variance + (mean - shares @ mean) ** 2)
    variance = variance + 1e-9 * (overall.max() or 1)  # as scikit-learn does, so none is zero
    return Gaussian(log_prior, absent=log_bell(0, mean, variance), mean=mean, variance=variance)


def log_bell(x: Vector | float, mean: Matrix, variance: Matrix) -> Matrix:
    return -0.5 * (np.log(2 * np.pi * variance) + (x - mean) ** 2 / variance)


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


Scorer = Linear | Bernoulli | Gaussian
