"""Pairs of words that keep company within one class, which Naive Bayes assumes none do."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, triu

from nbcore.corpus import Indices
from nbcore.features import Features
from nbcore.questions.inspection import largest
from nbcore.tokens import tokenize

MOST_WORDS = 2000
MOST_MEETINGS = 10_000_000  # of two words in one text, over the whole corpus


@dataclass(frozen=True, eq=False)
class WordPair:
    """Counts of one class's training texts."""

    place: int  # the class
    columns: tuple[int, int]
    each: tuple[int, int]  # texts with the first word, and with the second
    rows: Indices  # the texts with both, as rows of the corpus
    texts: int

    @property
    def both(self) -> int:
        return len(self.rows)

    @property
    def observed(self) -> float:
        return self.both / self.texts

    @property
    def assumed(self) -> float:
        """P(both | class) if the words were independent, given the class."""
        return self.each[0] * self.each[1] / self.texts**2


def correlated_pairs(features: Features, most: int, among: Indices | None = None) -> list[WordPair]:
    """The most strongly linked pairs of the commoner single words, or of the columns `among`."""
    everywhere = max(len(features.rows) / 4, 20)  # such words would crowd out all the others
    columns = np.flatnonzero(features.df <= everywhere) if among is None else among
    columns = columns[features.terms[columns] < len(features.bag.terms.tokens)]
    columns = columns[largest(features.df[columns], MOST_WORDS)]
    holds = features.counts[:, columns]
    while (np.diff(holds.indptr).astype(float) ** 2).sum() > MOST_MEETINGS:
        columns, holds = columns[: len(columns) // 2], holds[:, : len(columns) // 2]
    if len(columns) < 2:
        return []
    # Each class gets its own copy of the columns, so one product counts within every class.
    width = len(columns)
    own = holds.indices + width * np.repeat(features.labels, np.diff(holds.indptr))
    shape = (holds.shape[0], width * len(features.class_sizes))
    apart = csr_array((np.ones(len(own)), own, holds.indptr), shape)
    together = apart.T @ apart
    met, df = triu(together, k=1, format="coo"), together.diagonal()
    (first, second), both = met.coords, met.data
    texts = features.class_sizes[first // width]
    spread = np.sqrt(df[first] * (texts - df[first]) * df[second] * (texts - df[second]))
    phi = (both * texts - df[first] * df[second]) / np.maximum(spread, 1)  # Pearson's correlation
    # Any two rare words of one text correlate perfectly: it takes repeats to mean something.
    support = np.minimum(both, texts - df[first] - df[second] + both)  # texts with both, or neither
    strength = np.maximum(phi, 0) * support / (support + 10)
    return [
        _counted(features, int(first[i] // width), columns[[first[i] % width, second[i] % width]])
        for i in largest(strength, most)
        if strength[i] > 0
    ]


def _counted(features: Features, place: int, columns: Indices) -> WordPair:
    """The pair, in the order in which the first text with both has them."""
    holders = {column: features.texts_with(column) for column in columns.tolist()}
    holders = {column: texts[features.labels[texts] == place] for column, texts in holders.items()}
    rows = features.rows[np.intersect1d(holders[columns[0]], holders[columns[1]])]
    found = features.columns(tokenize(features.bag.corpus.texts[rows[0]], features.recipe))
    first, second = sorted(holders, key=found.tolist().index)
    each = len(holders[first]), len(holders[second])
    return WordPair(place, (first, second), each, rows, int(features.class_sizes[place]))
