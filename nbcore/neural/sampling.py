"""Smaller corpora in the same class proportions: for time, and for the learning curve."""

import numpy as np

from nbcore.corpus import Corpus, Indices
from nbcore.splitting import Split

MAX_TRAINING_TEXTS = 20_000
MAX_TEST_TEXTS = 5_000

# What `sample_for_time` leaves, as (texts, characters): a few minutes for the slowest model.
TRAINING_BUDGET = (MAX_TRAINING_TEXTS, 3_000_000)
TEST_BUDGET = (1_000, 300_000)
LONG_TEXT = 2_500  # characters; models read little further, so longer texts cost no more

SMALLEST_CURVE_SAMPLE = 20


def balanced_order(corpus: Corpus, seed: int) -> Indices:
    """The rows shuffled so that every prefix has the classes in proportion, one of each first."""
    shuffled = np.random.default_rng(seed).permutation(len(corpus))
    place = np.empty(len(corpus))
    for class_id in range(len(corpus.classes)):
        members = corpus.class_ids[shuffled] == class_id
        place[members] = np.linspace(0, 1, members.sum(), endpoint=False)
    return shuffled[place.argsort(kind="stable")]


def sample(corpus: Corpus, size: int, seed: int = 0) -> Corpus:
    return corpus if size >= len(corpus) else corpus.subset(sample_rows(corpus, size, seed))


def sample_rows(corpus: Corpus, size: int, seed: int) -> Indices:
    """That many rows, and at least one per class. A larger sample contains a smaller one."""
    return np.sort(balanced_order(corpus, seed)[: max(size, len(corpus.classes))])


def sample_for_time(corpus: Corpus, split: Split, seed: int = 0) -> Split:
    """A split that is small enough to wait for. Give it to every model, Naive Bayes included."""

    def within(rows: Indices, texts: int, characters: int) -> Indices:
        part = corpus.subset(rows.tolist())
        cost = sum(min(len(text), LONG_TEXT) for text in part.texts)
        size = min(texts, len(part) * characters // max(cost, 1))
        return rows if size >= len(rows) else rows[sample_rows(part, size, seed)]

    return Split(within(split.train, *TRAINING_BUDGET), within(split.test, *TEST_BUDGET))


def curve_samples(training: Corpus, seed: int = 0) -> list[Corpus]:
    """Nested samples, each a third of the next, ending with all of the training texts."""
    sizes = [len(training)]
    while sizes[0] // 3 >= max(SMALLEST_CURVE_SAMPLE, len(training.classes)):
        sizes.insert(0, sizes[0] // 3)
    return [sample(training, size, seed) for size in sizes]
