"""Texts as rows of word numbers, which is what the LSTM and the convolutional network read."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from nbcore.corpus import Indices
from nbcore.neural.classifier import opening
from nbcore.recipe import Recipe
from nbcore.tokens import tokenize

PADDING, UNKNOWN = 0, 1
FIRST_WORD = 2
MAX_TOKENS = 256
MAX_VOCABULARY = 20_000
BATCH_SIZE = 32
WORD_DROPOUT = 0.2

Ids = NDArray[np.int64]
Batch = tuple[Ids, Ids]  # padded word numbers, and each row's class


def words(text: str) -> list[str]:
    """The tokens that a network reads."""
    return tokenize(opening(text), Recipe())[:MAX_TOKENS]


def characters_read(text: str) -> int | None:
    """Where the last token read ends, if the text goes on after it."""
    start = opening(text)
    tokens = tokenize(start, Recipe())
    if len(tokens) <= MAX_TOKENS:
        return len(start) if len(start) < len(text) else None
    # Tokens do not know their places, so look for the shortest opening that gives the same ones.
    kept = tokens[:MAX_TOKENS]
    return bisect_left(range(len(start)), True, key=lambda end: words(start[:end]) == kept)


def commonest_words(documents: Iterable[list[str]]) -> tuple[str, ...]:
    counts = Counter(word for document in documents for word in document)
    return tuple(word for word, _ in counts.most_common(MAX_VOCABULARY))


def encode(document: list[str], numbers: Mapping[str, int]) -> list[int]:
    """A text with no words at all counts as one unknown word."""
    return [numbers.get(word, UNKNOWN) for word in document] or [UNKNOWN]


def pad(rows: Sequence[list[int]]) -> Ids:
    ids = np.full((len(rows), max(map(len, rows))), PADDING, np.int64)
    for padded, row in zip(ids, rows, strict=True):
        padded[: len(row)] = row
    return ids


def training_batches(
    rows: Sequence[list[int]], class_ids: Indices, random: np.random.Generator
) -> Iterator[Batch]:
    """One epoch, in random order. A batch has texts of like length, to waste little on padding."""
    lengths = np.array([len(row) for row in rows]) * random.uniform(0.7, 1.3, len(rows))
    batches = np.array_split(lengths.argsort(), batches_per_epoch(len(rows)))
    for position in random.permutation(len(batches)):
        ids = pad([rows[row] for row in batches[position]])
        # Hiding some words curbs memorising, and teaches the network what "unknown" means.
        ids[(random.random(ids.shape) < WORD_DROPOUT) & (ids != PADDING)] = UNKNOWN
        yield ids, class_ids[batches[position]].astype(np.int64)


def batches_per_epoch(texts: int) -> int:
    """A small corpus gets smaller batches, so that an epoch still takes several steps."""
    return max(texts // BATCH_SIZE, min(texts, 8))
