"""A legible corner of the document-by-word table: the texts and words that matter to a sentence."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from nbcore.corpus import Indices
from nbcore.counting import weights
from nbcore.features import Features, Matrix, Vector
from nbcore.lazy import cached_property
from nbcore.questions.inspection import largest, search

MOST_TEXTS = 8
MOST_WORDS = 14
WHOLE_VOCABULARY = 21  # a vocabulary this small is shown whole


@dataclass(frozen=True)
class Working:
    """One cell, step by step, under one form of TF-IDF."""

    tf: float
    idf: float
    product: float
    row_length: float
    result: float


@dataclass(frozen=True, eq=False)
class Corner:
    """The first row is the user's text. Rows are whole, since TF-IDF depends on all of a text."""

    features: Features
    rows: Indices  # of the corpus
    columns: Indices
    counts: csr_array

    @cached_property
    def lengths(self) -> Vector:
        return weights.row_sums(self.counts)

    def values(self, view: str) -> Matrix:
        recipe, idf = self.features.recipe, self.features.idf
        if view == "idf":
            return idf[self.columns][None]
        if view == "tf":
            table = weights.term_frequency(self.counts, recipe)
        else:
            table = weights.weigh(self.counts, idf, recipe.but(weighting=view))
        return self._dense(table)

    def working(self, row: int, place: int, form: str) -> Working:
        features, counts = self.features, self.counts[[row]]
        recipe = features.recipe.but(weighting="tfidf", tfidf_form=form)
        idf = weights.inverse_document_frequency(features.df, len(features.rows), form)
        product = weights.tf_times_idf(counts, idf, recipe)
        return Working(
            tf=self._dense(weights.term_frequency(counts, recipe))[0, place],
            idf=idf[self.columns[place]],
            product=self._dense(product)[0, place],
            row_length=weights.row_lengths(product)[0],
            result=self._dense(weights.weigh(counts, idf, recipe))[0, place],
        )

    def _dense(self, table: csr_array) -> Matrix:
        return table[:, self.columns].toarray()


def corner(features: Features, columns: Indices, counts: Indices, query: str = "") -> Corner:
    """`columns` and `counts` are those of the user's text; a query chooses other words."""
    wanted = search(features, query) if query.strip() else columns
    if query.strip():
        wanted = wanted[largest(features.df[wanted], MOST_WORDS)]
    whole = features.size <= WHOLE_VOCABULARY
    most = WHOLE_VOCABULARY if whole else MOST_WORDS
    wanted = wanted[:most]
    places = np.arange(len(features.rows))
    if len(places) > MOST_TEXTS:
        places = _sharing_most(features, wanted)
    texts = features.counts[places]
    if not query.strip():
        totals = np.bincount(texts.indices, texts.data, features.size)
        totals[wanted] = 0
        others = np.flatnonzero(totals) if whole else largest(totals, MOST_WORDS)
        wanted = np.append(wanted, others[totals[others] > 0])[:most]
    mine = csr_array((counts, columns, [0, len(columns)]), (1, features.size))
    return Corner(features, features.rows[places], wanted, vstack([mine, texts], format="csr"))


def _sharing_most(features: Features, columns: Indices) -> Indices:
    """The training texts that share the most with these words; rare words count for more."""
    shared = np.zeros(len(features.rows))
    for column in columns:
        shared[features.texts_with(column)] += 1 / np.sqrt(features.df[column])
    return largest(shared, MOST_TEXTS)
