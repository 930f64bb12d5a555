"""What the training texts, and they alone, decide: the vocabulary, its IDF and the matrix."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray
from scipy.sparse import csr_array

from nbcore.bag import UNKNOWN, Bag
from nbcore.corpus import Indices
from nbcore.errors import InputError
from nbcore.lazy import cached_property
from nbcore.recipe import Recipe
from nbcore.tokenizers import Tokens
from nbcore.tokens import glue
from nbcore.weights import Vector, inverse_document_frequency, weigh

Matrix = NDArray[np.float64]

MAX_CELLS = 30_000_000  # classes × vocabulary


@dataclass(frozen=True, eq=False)
class Features:
    bag: Bag
    recipe: Recipe
    rows: Indices  # the training texts, as rows of the corpus
    terms: Indices  # the vocabulary, as terms of the bag; a place in it is a "column"
    df: Indices  # how many training texts hold each column's term
    counts: csr_array  # training texts × vocabulary

    @property
    def size(self) -> int:
        """|V|."""
        return len(self.terms)

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        return tuple(self.names(range(self.size)))

    def names(self, columns: Iterable[int]) -> Tokens:
        tokens, name = self.bag.terms.tokens, self.bag.terms.name
        terms = self.terms[list(columns)].tolist()
        return [tokens[term] if term < len(tokens) else name(term) for term in terms]

    def columns(self, tokens: Tokens) -> Indices:
        """The column of each term of one text, or UNKNOWN, in the order of `tokens.ngrams`."""
        return self._column_of_term[self.bag.terms.find(tokens)]

    def column(self, name: str) -> int | None:
        """Where a term is in the vocabulary, if it is."""
        parts = name.split(" ") if glue(self.recipe) else regex.findall(r"\X", name)
        found = self.columns(parts)[-1:]  # the longest run comes last
        return (
            int(found[0]) if found.size and found[0] >= 0 and self.names(found) == [name] else None
        )

    @cached_property
    def _column_of_term(self) -> Indices:
        columns = np.full(len(self.bag.terms) + 1, UNKNOWN)  # the spare last place is UNKNOWN's
        columns[self.terms] = np.arange(self.size)
        return columns

    @cached_property
    def idf(self) -> Vector:
        return inverse_document_frequency(self.df, len(self.rows), self.recipe.tfidf_form)

    @cached_property
    def matrix(self) -> csr_array:
        """The training texts as the classifier sees them."""
        return weigh(self.counts, self.idf, self.recipe)

    def transform(self, bag_counts: csr_array) -> csr_array:
        """Other texts, counted over the bag's terms, as the classifier sees them."""
        return weigh(_only(bag_counts, self.terms), self.idf, self.recipe)

    def weigh_one(self, columns: Indices, counts: Indices) -> Vector:
        """One text's counts of some columns, as the classifier sees them."""
        if self.recipe.weighting == "count":  # spares each keystroke the building of a matrix
            return counts.astype(float)
        row = csr_array((counts, columns, [0, len(columns)]), (1, self.size))
        return weigh(row, self.idf, self.recipe).data.astype(float)

    @cached_property
    def class_ids(self) -> Indices:
        """The corpus's classes that have training texts."""
        return np.flatnonzero(np.bincount(self.bag.corpus.class_ids[self.rows]))

    @cached_property
    def labels(self) -> Indices:
        """Each training text's class, as a place in `class_ids`."""
        return np.searchsorted(self.class_ids, self.bag.corpus.class_ids[self.rows])

    @cached_property
    def class_sizes(self) -> Indices:
        return np.bincount(self.labels)

    @cached_property
    def class_totals(self) -> Matrix:
        """Classes × vocabulary: the matrix added up over each class's texts."""
        return self.sum_by_class(self.matrix.data)

    @cached_property
    def class_df(self) -> Matrix:
        """Classes × vocabulary: how many of the class's texts hold the term."""
        return self.sum_by_class(None)

    def sum_by_class(self, values: NDArray | None) -> Matrix:
        """Add up one value for each filled cell of `matrix`; None counts the cells."""
        matrix, classes = self.matrix, len(self.class_ids)
        cells = np.repeat(self.labels * self.size, np.diff(matrix.indptr)) + matrix.indices
        sums = np.bincount(cells, values, classes * self.size)
        return sums.astype(float, copy=False).reshape(classes, self.size)

    def texts_with(self, column: int) -> Indices:
        """The training texts that hold a term, as places in `rows`."""
        texts, starts = self._by_column
        return texts[starts[column] : starts[column + 1]]

    @cached_property
    def _by_column(self) -> tuple[Indices, Indices]:
        by_column = self.counts.tocsc()
        return by_column.indices, by_column.indptr


def fit_features(bag: Bag, recipe: Recipe, rows: Indices | None = None) -> Features:
    return with_vocabulary(every_term(bag, rows), recipe)


def every_term(bag: Bag, rows: Indices | None) -> Features:
    """The training texts' counts, still with a column for each term of the whole corpus."""
    counts = bag.counts if rows is None else bag.counts[rows]
    rows = np.arange(len(bag.corpus)) if rows is None else np.asarray(rows)
    df = np.bincount(counts.indices, minlength=len(bag.terms))
    return Features(bag, bag.terms.recipe, rows, np.arange(len(df)), df, counts)


def with_vocabulary(every: Features, recipe: Recipe) -> Features:
    bag, rows, df, counts = every.bag, every.rows, every.df, every.counts
    terms = np.flatnonzero((df >= recipe.min_df) & (df <= recipe.max_df * len(rows)))
    if recipe.max_features and len(terms) > recipe.max_features:
        totals = (np.ones(len(rows), np.int32) @ counts)[terms]
        terms = np.sort(terms[np.argsort(-totals, kind="stable")[: recipe.max_features]])
    if len(terms) == 0:
        raise InputError(f"The vocabulary is empty: {_why_empty(df, recipe)}")
    if len(terms) * len(bag.corpus.classes) > MAX_CELLS:
        raise InputError(
            f"{len(terms):,} terms × {len(bag.corpus.classes)} classes is past the limit of "
            f"{MAX_CELLS:,} likelihoods. Cap the vocabulary, or use shorter n-grams."
        )
    kept = _only(counts, terms)
    return Features(bag, recipe.up_to("sublinear_tf"), rows, terms, df[terms], kept)


def _only(counts: csr_array, terms: Indices) -> csr_array:
    return counts if len(terms) == counts.shape[1] else counts[:, terms]


def _why_empty(df: Indices, recipe: Recipe) -> str:
    if df.any():
        return (
            f"no term is in at least {recipe.min_df:,} training texts (minimum document "
            f"frequency) and at most {recipe.max_df:.0%} of them (maximum). Widen these limits."
        )
    if recipe.ngram_range[0] > 1:
        return f"no training text has {recipe.ngram_range[0]} tokens. Use shorter n-grams."
    return "the texts hold no words, or cleaning and stop words removed them all."
