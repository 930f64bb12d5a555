"""Smaller corpora in the same class proportions: for time, and for the learning curve."""

import numpy as np

from nbcore.corpus import Corpus, Indices
from nbcore.evaluate.curves import balanced_order, learning_samples
from nbcore.splitting import Split

MAX_TRAINING_TEXTS = 20_000
MAX_TEST_TEXTS = 5_000

# What `sample_for_time` leaves, as (texts, characters): a few minutes for the slowest model.
TRAINING_BUDGET = (MAX_TRAINING_TEXTS, 3_000_000)
TEST_BUDGET = (1_000, 300_000)
LONG_TEXT = 2_500  # characters; models read little further, so longer texts cost no more


def sample(corpus: Corpus, rows: Indices, size: int, seed: int = 0) -> Indices:
    """That many of the rows, and at least one of each class."""
    return np.sort(balanced_order(corpus, rows, seed)[: max(size, len(corpus.classes))])


def sample_for_time(corpus: Corpus, split: Split, seed: int = 0) -> Split:
    """A split that is small enough to wait for. Give it to every model, Naive Bayes included."""

    def within(rows: Indices, texts: int, characters: int) -> Indices:
        cost = sum(min(len(corpus.texts[row]), LONG_TEXT) for row in rows)
        size = min(texts, len(rows) * characters // max(cost, 1))
        return rows if size >= len(rows) else sample(corpus, rows, size, seed)

    return Split(within(split.train, *TRAINING_BUDGET), within(split.test, *TEST_BUDGET))


def curve_samples(training: Corpus, seed: int) -> list[Indices]:
    """Every third of a learning curve's samples, ending with the last: training is slow."""
    return learning_samples(training, np.arange(len(training)), seed)[::-3][::-1]
