"""What the training texts, and they alone, decide: the vocabulary, its IDF and the matrix."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from nbcore.corpus import Indices
from nbcore.counting.bag import Bag
from nbcore.counting.columns import Counts
from nbcore.counting.weights import inverse_document_frequency, sum_by_class, weigh
from nbcore.lazy import cached_property
from nbcore.recipe import Recipe

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Features(Counts):
    """`counts[row, column]` is how often the term `vocabulary[column]` is in a training text.

    `df[column]` is how many of those texts hold it, and `size` is |V|. The text's class is
    `classes[labels[row]]`.
    """

    @cached_property
    def idf(self) -> Vector:
        return inverse_document_frequency(self.df, len(self.rows), self.recipe.tfidf_form)

    def weighted(self, counts: csr_array) -> csr_array:
        """Texts as the classifier sees them: counts, presence or TF-IDF."""
        return counts if self.recipe.weighting == "count" else weigh(counts, self.idf, self.recipe)

    @cached_property
    def matrix(self) -> csr_array:
        return self.weighted(self.counts)

    def matrix_of_rows(self, rows: Indices) -> csr_array:
        return self.weighted(self.count_rows(rows))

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
    df, texts = every.df, len(every.rows)
    kept = np.flatnonzero((df >= recipe.min_df) & (df <= recipe.max_df * texts))
    if recipe.max_features and len(kept) > recipe.max_features:
        totals = (np.ones(texts, np.int32) @ every.counts)[kept]
        kept = np.sort(kept[np.argsort(-totals, kind="stable")[: recipe.max_features]])
    return every.only(kept, for_features(recipe))
