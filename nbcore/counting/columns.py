"""A vocabulary picked out of a bag, without counting again or spelling out millions of n-grams.

The corpus numbers every class and the bag every term. A model knows only its own; this translates.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import regex
from scipy.sparse import csr_array

from nbcore.corpus import Indices
from nbcore.counting.bag import UNKNOWN, Bag
from nbcore.errors import InputError
from nbcore.lazy import cached_property
from nbcore.recipe import Recipe
from nbcore.text.tokenizers import Tokens
from nbcore.tokens import glue

MAX_CELLS = 30_000_000  # classes × vocabulary


@dataclass(frozen=True, eq=False)
class Counts:
    bag: Bag
    recipe: Recipe
    rows: Indices  # the training texts, as rows of the corpus
    terms: Indices  # the vocabulary, as terms of the bag; a place in it is a "column"
    df: Indices  # how many training texts hold each column's term
    counts: csr_array  # training texts × vocabulary

    @classmethod
    def of(cls, bag: Bag, rows: Indices | None) -> Self:
        """The training texts' counts, still with a column for each term of the whole corpus."""
        counts = bag.counts if rows is None else bag.counts[rows]
        rows = np.arange(len(bag.corpus)) if rows is None else np.asarray(rows)
        df = np.bincount(counts.indices, minlength=len(bag.terms))
        return cls(bag, bag.terms.recipe, rows, np.arange(len(df)), df, counts)

    def only(self, terms: Indices, recipe: Recipe) -> Self:
        """Of all the bag's terms, those that the recipe chose."""
        classes = len(self.bag.corpus.classes)
        if len(terms) == 0:
            raise InputError(f"The vocabulary is empty: {_why_empty(self.df, recipe)}")
        if len(terms) * classes > MAX_CELLS:
            raise InputError(
                f"{len(terms):,} terms × {classes} classes is past the limit of "
                f"{MAX_CELLS:,} likelihoods. Cap the vocabulary, or use shorter n-grams."
            )
        counts = _only(self.counts, terms)
        return replace(self, recipe=recipe, terms=terms, df=self.df[terms], counts=counts)

    @cached_property
    def class_ids(self) -> Indices:
        """The corpus's classes that have training texts."""
        return np.flatnonzero(np.bincount(self.bag.corpus.class_ids[self.rows]))

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.bag.corpus.classes[index] for index in self.class_ids)

    @cached_property
    def labels(self) -> Indices:
        """Each training text's class, as a place in `classes`."""
        return np.searchsorted(self.class_ids, self.bag.corpus.class_ids[self.rows])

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
        found = self.columns(parts)
        whole = int(found[-1]) if found.size else UNKNOWN  # the longest run comes last
        return whole if whole != UNKNOWN and self.names([whole]) == [name] else None

    @cached_property
    def _column_of_term(self) -> Indices:
        columns = np.full(len(self.bag.terms) + 1, UNKNOWN)  # the spare last place is UNKNOWN's
        columns[self.terms] = np.arange(self.size)
        return columns

    def count(self, texts: Sequence[str]) -> csr_array:
        """New texts × vocabulary."""
        return _only(self.bag.terms.count(texts), self.terms)

    def count_rows(self, rows: Indices) -> csr_array:
        """The same for texts of the corpus, which are counted already."""
        return _only(self.bag.counts[rows], self.terms)

    def texts_with(self, column: int) -> Indices:
        """The training texts that hold a term, as places in `rows`."""
        texts, starts = self._by_column
        return texts[starts[column] : starts[column + 1]]

    @cached_property
    def _by_column(self) -> tuple[Indices, Indices]:
        by_column = self.counts.tocsc()
        return by_column.indices, by_column.indptr


def _why_empty(df: Indices, recipe: Recipe) -> str:
    """What left no term in the vocabulary, and what to do about it."""
    if df.any():
        return (
            f"no term is in at least {recipe.min_df:,} training texts (minimum document "
            f"frequency) and at most {recipe.max_df:.0%} of them (maximum). Widen these limits."
        )
    if recipe.ngram_range[0] > 1:
        return f"no training text has {recipe.ngram_range[0]} tokens. Use shorter n-grams."
    return "the texts hold no words, or cleaning and stop words removed them all."


def _only(counts: csr_array, columns: Indices) -> csr_array:
    return counts if len(columns) == counts.shape[1] else counts[:, columns]
