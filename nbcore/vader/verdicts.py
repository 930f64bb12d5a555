"""VADER as a classifier of a corpus's texts, so that it can be judged beside a trained model."""

from collections.abc import Iterator, Sequence

import numpy as np

from nbcore import vader
from nbcore.bayes import NO_VERDICT
from nbcore.corpus import Indices
from nbcore.features import Vector
from nbcore.vader.polarity import Polarity

BATCH = 100_000  # characters scored between two reports of progress


def compounds(texts: Sequence[str]) -> Iterator[list[float]]:
    """The compound scores, a batch at a time."""
    batch, size = [], 0
    for text in texts:
        batch.append(vader.score(text))
        size += len(text)
        if size >= BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def as_classes(
    scores: Vector | Sequence[float],
    classes: Sequence[str],
    sides: Polarity,
    cut: float = vader.CUT,
) -> Indices:
    """Compound scores as places in `classes`. With no neutral class, neutral is NO_VERDICT."""
    names = {"positive": sides.positive, "negative": sides.negative, "neutral": sides.neutral}
    place = {key: NO_VERDICT if n is None else classes.index(n) for key, n in names.items()}
    return np.array([place[vader.verdict(score, cut)] for score in scores], np.intp)
