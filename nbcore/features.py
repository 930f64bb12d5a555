"""What the training texts, and they alone, decide: the vocabulary, its IDF and the matrix."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from nbcore.corpus import Indices
from nbcore.counting.bag import Bag
from nbcore.counting.columns import Counts, why_empty
from nbcore.counting.weights import inverse_document_frequency, sum_by_class, weigh
from nbcore.errors import InputError
from nbcore.lazy import cached_property
from nbcore.recipe import Recipe

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Flags = NDArray[np.bool_]

MAX_CELLS = 30_000_000  # classes × vocabulary


class Features(Counts):
    """`counts[row, column]` is how often the term `vocabulary[column]` is in a training text.

    `df[column]` is how many of those texts hold it, and `size` is |V|. The text's class is
    `classes[labels[row]]`.
    """

    @cached_property
    def idf(self) -> Vector:
        return inverse_document_frequency(self.df, len(self.rows), self.recipe.tfidf_form)

    @cached_property
    def matrix(self) -> csr_array:
        """The training texts as the classifier sees them: counts, presence or TF-IDF."""
        return weigh(self.counts, self.idf, self.recipe)

    def matrix_of(self, texts: Sequence[str]) -> csr_array:
        return weigh(self.count(texts), self.idf, self.recipe)

    def matrix_of_rows(self, rows: Indices) -> csr_array:
        return weigh(self.count_rows(rows), self.idf, self.recipe)

    @cached_property
    def class_sizes(self) -> Indices:
        return np.bincount(self.labels)

    @cached_property
    def class_totals(self) -> Matrix:
        """Classes × vocabulary: count(word, class), which is `matrix[labels == c].sum(axis=0)`."""
        return sum_by_class(self.matrix, self.labels, self.matrix.data)

    @cached_property
    def class_df(self) -> Matrix:
        """Classes × vocabulary: how many of the class's texts hold the term."""
        return sum_by_class(self.counts, self.labels, None)


def for_features(recipe: Recipe) -> Recipe:
    """The settings that decide the matrix. The TF-IDF vote brings its own weighting."""
    return (recipe.but(weighting="tfidf") if recipe.kind.votes else recipe).up_to("sublinear_tf")


def fit_features(bag: Bag, recipe: Recipe, rows: Indices | None = None) -> Features:
    """Learn from these rows of the corpus, or from all."""
    return with_vocabulary(Features.of(bag, rows), recipe)


def with_vocabulary(every: Features, recipe: Recipe) -> Features:
    """Keep the terms that are neither too rare nor too common."""
    df, classes = every.df, len(every.bag.corpus.classes)
    kept = np.flatnonzero((df >= recipe.min_df) & (df <= recipe.max_df * len(every.rows)))
    if recipe.max_features and len(kept) > recipe.max_features:
        totals = (np.ones(len(every.rows), np.int32) @ every.counts)[kept]
        kept = np.sort(kept[np.argsort(-totals, kind="stable")[: recipe.max_features]])
    if len(kept) == 0:
        raise InputError(f"The vocabulary is empty: {why_empty(df, recipe)}")
    if len(kept) * classes > MAX_CELLS:
        raise InputError(
            f"{len(kept):,} terms × {classes} classes is past the limit of "
            f"{MAX_CELLS:,} likelihoods. Cap the vocabulary, or use shorter n-grams."
        )
    return every.only(kept, for_features(recipe))
