"""The classifiers that Naive Bayes is measured against.

Libraries train them. Each one then scores a text as bias + x · weights, so its numbers are read
out into a `Linear`, and the views that explain Naive Bayes explain it too.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from nbcore import bayes
from nbcore.bayes import Fractions, Linear, class_priors
from nbcore.counting.weights import presence, with_values
from nbcore.errors import InputError
from nbcore.features import Features, Matrix, Vector
from nbcore.lazy import cached_property
from nbcore.recipe import Recipe

# Sizes past which training takes too long to wait for. A "cell" is one term of one text.
NLTK_CELLS = 1_000_000
NLTK_WEIGHTS = 300_000  # classes × vocabulary
LINEAR_CELLS = 10_000_000  # counted once for each class, if there are more than two
LINEAR_WEIGHTS = 2_000_000

LOGISTIC_STEPS = 300
NBSVM_BETA = 0.25  # the SVM's share in the blend
NBSVM_LEAST_ALPHA = 0.001  # at α = 0, a word that one side lacks would weigh infinitely much


def tfidf_vote(features: Features, recipe: Recipe) -> Linear:
    """Each word of a text hands each class the TF-IDF weight it collected in that class."""
    votes = features.class_totals
    return Linear(np.zeros(len(votes)), votes, on_presence=True)


def logistic(features: Features, recipe: Recipe) -> Linear:
    """Learn the weights that make the training labels most probable."""
    from sklearn.linear_model import LogisticRegression

    require_size(features, "logistic regression")
    learner = LogisticRegression(C=recipe.penalty, max_iter=LOGISTIC_STEPS)
    learner.fit(for_sklearn(features.matrix), features.labels)
    return linear(learner.intercept_, learner.coef_)


def svm(features: Features, recipe: Recipe) -> Linear:
    """Learn the weights that leave the widest gap between the classes."""
    from sklearn.svm import LinearSVC

    require_size(features, "an SVM")
    learner = LinearSVC(C=recipe.penalty, random_state=recipe.seed)
    learner.fit(for_sklearn(features.matrix), features.labels)
    return linear(learner.intercept_, learner.coef_)


def nbsvm(features: Features, recipe: Recipe) -> Linear:
    """An SVM on Naive Bayes' log ratios, blended with Naive Bayes (Wang & Manning, 2012)."""
    from sklearn.svm import LinearSVC

    require_size(features, "an SVM")
    present, sizes = for_sklearn(presence(features.matrix)), features.class_sizes
    alpha, everywhere = max(recipe.alpha, NBSVM_LEAST_ALPHA), features.df
    biases, weights = [], []
    for place in [1] if len(sizes) == 2 else range(len(sizes)):  # each class against the rest
        inside = features.class_df[place]
        p, q = bayes.likelihoods(np.array([inside, everywhere - inside]), alpha).values
        ratios = np.log(p / q)
        scaled = with_values(present, ratios[present.indices])
        learner = LinearSVC(C=recipe.penalty, random_state=recipe.seed)
        learner.fit(scaled, features.labels == place)
        trust = (1 - NBSVM_BETA) * np.abs(learner.coef_).mean()
        log_prior = np.log(sizes[place] / (sizes.sum() - sizes[place]))
        biases.append(trust * log_prior + NBSVM_BETA * learner.intercept_[0])
        weights.append((trust + NBSVM_BETA * learner.coef_[0]) * ratios)
    return linear(np.array(biases), np.array(weights), on_presence=True)


def nltk_classifier(features: Features, recipe: Recipe) -> Any:
    """NLTK's Naive Bayes takes each text as a dictionary: {"great": True, "fun": True}."""
    from nltk import DictionaryProbDist, NaiveBayesClassifier

    most_terms = NLTK_WEIGHTS // len(features.classes)
    _require_within(features, "NLTK's classifier", NLTK_CELLS, most_terms)
    texts = as_dictionaries(features.counts, features.vocabulary)
    classifier = NaiveBayesClassifier.train(zip(texts, features.labels.tolist(), strict=True))
    if recipe.prior is None:
        return classifier
    priors = DictionaryProbDist(dict(enumerate(class_priors(features, recipe))))
    return NaiveBayesClassifier(priors, classifier._feature_probdist)


class NltkFractions(Fractions):
    """NLTK smooths over the values that it saw, and never saw a word of every text absent."""

    def outcomes_of(self, column: int) -> int:
        return 1 if self._in_every_text[column] else 2

    @cached_property
    def values(self) -> Matrix:
        usual = (self.counts + self.alpha) / self.denominators[:, None]
        return np.where(self._in_every_text, 1, usual)

    @cached_property
    def _in_every_text(self) -> Vector:
        return self.counts.sum(axis=0) == self.totals.sum()


def read_nltk(classifier: Any, features: Features) -> Linear:
    """NLTK has no public way to its tables; a test holds these numbers to its `prob_classify`."""
    places, tables = range(len(features.class_ids)), classifier._feature_probdist
    priors = np.array([classifier._label_probdist.prob(place) for place in places])
    present = [[tables[place, term].prob(True) for term in features.vocabulary] for place in places]
    fractions = NltkFractions(features.class_df, features.class_sizes.astype(float), 0.5, 2)
    return Linear(bayes.log(priors), np.log(present), fractions, on_presence=True)


def nltk(features: Features, recipe: Recipe) -> Linear:
    return read_nltk(nltk_classifier(features, recipe), features)


def require_size(features: Features, name: str) -> None:
    """For a solver, which has one problem for two classes, and otherwise one for each."""
    problems = 1 if len(features.classes) == 2 else len(features.classes)
    _require_within(features, name, LINEAR_CELLS // problems, LINEAR_WEIGHTS // problems)


def _require_within(features: Features, name: str, most_cells: int, most_terms: int) -> None:
    classes, cells = len(features.classes), features.counts.nnz
    if features.size > most_terms:
        raise InputError(
            f"With {classes} classes, {name} is limited to {most_terms:,} terms here, and the "
            f"vocabulary has {features.size:,}. Cap the vocabulary, or use multinomial Naive Bayes."
        )
    if cells > most_cells:
        raise InputError(
            f"With {classes} classes, {name} is limited to {most_cells:,} filled cells of the "
            f"document-term matrix here, and this one has {cells:,}. Use fewer texts or shorter "
            "n-grams, or use multinomial Naive Bayes."
        )


def linear(bias: Vector, weights: Matrix, on_presence: bool = False) -> Linear:
    """A library keeps one row for two classes. Half for the second, half against the first, gives
    the same gap between them, so the same margin and the same probability."""
    if len(weights) == 1:
        bias, weights = np.array([-bias[0], bias[0]]) / 2, np.vstack([-weights, weights]) / 2
    return Linear(bias, weights, on_presence=on_presence)


def for_sklearn(matrix: csr_array) -> csr_array:
    """A copy that scikit-learn may sort, with the 32-bit indices that its SVMs insist on."""
    indices, starts = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return csr_array((matrix.data.astype(float), indices, starts), matrix.shape)


def as_dictionaries(matrix: csr_array, vocabulary: tuple[str, ...]) -> Iterator[dict[str, bool]]:
    for columns in np.split(matrix.indices, matrix.indptr[1:-1]):
        yield {vocabulary[column]: True for column in columns.tolist()}
