"""Seeded, stratified splits in which copies of a text (see `text/copies.py`) stay together.

A copy on each side of a split would let a model be tested on what it has memorised.
scikit-learn's StratifiedGroupKFold does this job too, but visits each group in a Python loop.
"""

from dataclasses import dataclass

import numpy as np

from nbcore.corpus import Corpus, Indices

SMALLEST_TO_SPLIT = 30
HELD_OUT_FOLDS = 5  # one fold in five is 20%


@dataclass(frozen=True, eq=False)
class Split:
    """Rows of a corpus."""

    train: Indices
    test: Indices

    @property
    def holds_out(self) -> bool:
        return len(self.test) > 0

    @property
    def judged(self) -> Indices:
        """The rows that a model is scored on: those held out, or all of a small corpus."""
        return self.test if self.holds_out else self.train


def hold_out(corpus: Corpus, seed: int = 0) -> Split:
    """Hold out 20%. A small corpus is used whole, and no class loses all its training texts."""
    held = np.zeros(len(corpus), bool)
    rows = np.flatnonzero(~np.isin(corpus.originals, corpus.originals[corpus.unscored]))
    if len(corpus) >= SMALLEST_TO_SPLIT:
        # Where only some rows may be scored, up to half of those make up the 20%.
        folds = max(2, HELD_OUT_FOLDS * len(rows) // len(corpus))
        held[rows] = fold_numbers(corpus, folds, seed, rows) == folds - 1
        taught = np.bincount(corpus.class_ids[~held], minlength=len(corpus.classes))
        needed = corpus.originals[taught[corpus.class_ids] == 0]
        held &= ~np.isin(corpus.originals, needed)
    return Split(np.flatnonzero(~held), np.flatnonzero(held))


def fold_numbers(corpus: Corpus, folds: int, seed: int, rows: Indices | None = None) -> Indices:
    """The fold of each of `rows` (all by default): groups of copies are dealt out like cards."""
    rows = np.arange(len(corpus)) if rows is None else rows
    _, first, group, sizes = np.unique(
        corpus.originals[rows], return_index=True, return_inverse=True, return_counts=True
    )
    shuffled = np.random.default_rng(seed).permutation(len(first))
    # Class by class and large groups first, so that each fold gets its share of both.
    order = np.lexsort((shuffled, -sizes, corpus.class_ids[rows][first]))
    dealt = np.empty(len(first), np.intp)
    dealt[order] = np.arange(len(first)) % folds
    return dealt[group]


def count_copies(corpus: Corpus) -> int:
    """How many texts repeat an earlier one, exactly or nearly."""
    return int(np.count_nonzero(corpus.originals != np.arange(len(corpus))))
