"""Three more kinds of Naive Bayes. Each is another story about P(text | class)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from nbcore.bayes import Fractions, Linear, class_priors, likelihoods, log, priors
from nbcore.corpus import Indices
from nbcore.counting.weights import presence, sum_by_class, with_values
from nbcore.features import Features, Matrix, Vector
from nbcore.recipe import Recipe


def complement(features: Features, recipe: Recipe) -> Linear:
    """Choose the class whose *other* classes fit the text worst. The prior plays no part."""
    counts = features.class_totals
    elsewhere = likelihoods(np.maximum(counts.sum(axis=0) - counts, 0), recipe.alpha)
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


def bernoulli(features: Features, recipe: Recipe) -> Bernoulli:
    """A coin for each word: P(present | class) = (texts with it + α) / (texts in class + 2α)."""
    sizes = features.class_sizes.astype(float)
    present = Fractions(features.class_df, totals=sizes, alpha=recipe.alpha, outcomes=2)
    log_prior = log(class_priors(features, recipe))
    return Bernoulli(bias=log_prior, absent=log(1 - present.values), fractions=present)


@dataclass(frozen=True, eq=False)
class Gaussian(WholeVocabulary):
    mean: Matrix
    variance: Matrix
    fractions: None = None

    def word_scores(self, columns: Indices, x: Vector) -> Matrix:
        return log_bell(x, self.mean[:, columns], self.variance[:, columns])

    def scores(self, texts: csr_array) -> Matrix:
        # Expanding (x − μ)² leaves a part that is the same for all texts, so zeros stay unstored.
        squares = with_values(texts, texts.data.astype(float) ** 2)
        change = texts @ (self.mean / self.variance).T - squares @ (0.5 / self.variance).T
        return self.bias + self.absent.sum(axis=1) + change


def gaussian(features: Features, recipe: Recipe) -> Gaussian:
    """Each word's value follows a bell curve in each class."""
    log_prior, shares = log(class_priors(features, recipe)), priors(features.class_sizes)
    mean = features.class_totals / features.class_sizes[:, None]
    variance = _variance(features, mean)
    overall = shares @ (variance + (mean - shares @ mean) ** 2)
    variance = variance + 1e-9 * (overall.max() or 1)  # as scikit-learn does, so none is zero
    return Gaussian(log_prior, absent=log_bell(0, mean, variance), mean=mean, variance=variance)


def log_bell(x: Vector | float, mean: Matrix, variance: Matrix) -> Matrix:
    return -0.5 * (np.log(2 * np.pi * variance) + (x - mean) ** 2 / variance)


Scorer = Linear | Bernoulli | Gaussian


def class_counts(features: Features, recipe: Recipe) -> Matrix:
    """Classes × vocabulary: what training adds up. Some models count texts, not tokens."""
    return features.class_df if recipe.kind.counts == "texts" else features.class_totals


def _variance(features: Features, mean: Matrix) -> Matrix:
    """The mean of (x − μ)², in which each zero that the sparse matrix leaves out adds μ²."""
    matrix, sizes = features.matrix, features.class_sizes[:, None]
    cell_classes = np.repeat(features.labels, np.diff(matrix.indptr))
    squares = (matrix.data - mean[cell_classes, matrix.indices]) ** 2
    filled = sum_by_class(matrix, features.labels, squares)
    return (filled + (sizes - features.class_df) * mean**2) / sizes
