"""From counts to the numbers that a classifier sees: counts, presence or TF-IDF."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from nbcore.recipe import Recipe


def inverse_document_frequency(df: NDArray, texts: int, form: str) -> NDArray:
    """Textbook: ln(N / df). scikit-learn adds 1, and first pretends one more text has each word."""
    if form == "textbook":
        return np.log(texts / df)
    extra = 1 if form == "sklearn" else 0
    return np.log((texts + extra) / (df + extra)) + 1


def term_frequency(counts: csr_array, recipe: Recipe) -> csr_array:
    """Textbook: count / length of the text. scikit-learn: the count. Sublinear: 1 + ln(count)."""
    if recipe.sublinear_tf:
        return with_values(counts, 1 + np.log(counts.data))
    if recipe.tfidf_form == "textbook":
        return _rows_divided(counts, row_sums(counts))
    return counts


def tf_times_idf(counts: csr_array, idf: NDArray, recipe: Recipe) -> csr_array:
    tf = term_frequency(counts, recipe)
    return with_values(tf, tf.data * idf[tf.indices])


def row_sums(matrix: csr_array) -> NDArray:
    return matrix @ np.ones(matrix.shape[1])


def row_lengths(matrix: csr_array) -> NDArray:
    return np.sqrt(row_sums(with_values(matrix, matrix.data**2)))


def weigh(counts: csr_array, idf: NDArray, recipe: Recipe) -> csr_array:
    if recipe.weighting == "count":
        return counts
    if recipe.weighting == "binary":
        return presence(counts)
    tfidf = tf_times_idf(counts, idf, recipe)
    return tfidf if recipe.tfidf_form == "textbook" else _rows_divided(tfidf, row_lengths(tfidf))


def weigh_one(counts: NDArray, df: NDArray, texts: int, recipe: Recipe) -> NDArray:
    """`weigh`, for one text's counts of terms that are each in `df` of the training texts."""
    if recipe.weighting == "count":
        return counts.astype(float)
    row = csr_array((counts, np.arange(len(df)), [0, len(df)]), (1, len(df)))
    idf = inverse_document_frequency(df, texts, recipe.tfidf_form)
    return weigh(row, idf, recipe).data.astype(float)


def sum_by_class(matrix: csr_array, labels: NDArray, values: NDArray | None) -> NDArray:
    """`matrix[labels == c].sum(axis=0)` for every class c in one pass, with `values` in the filled
    cells; None counts those cells."""
    classes, size = labels.max() + 1, matrix.shape[1]
    cells = np.repeat(labels * size, np.diff(matrix.indptr)) + matrix.indices
    sums = np.bincount(cells, values, classes * size)
    return sums.astype(float, copy=False).reshape(classes, size)


def presence(matrix: csr_array) -> csr_array:
    return with_values(matrix, np.ones(matrix.nnz, np.int32))


def with_values(matrix: csr_array, values: NDArray) -> csr_array:
    """The same cells with other values. SciPy sorts indices in place, so they are not shared."""
    return csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)


def _rows_divided(matrix: csr_array, divisors: NDArray) -> csr_array:
    return with_values(matrix, matrix.data / np.repeat(divisors, np.diff(matrix.indptr)))
