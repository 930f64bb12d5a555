"""VADER as a classifier of a corpus's texts, so that it can be judged beside a trained model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from nbcore import vader
from nbcore.bayes import NO_VERDICT
from nbcore.corpus import Indices
from nbcore.evaluate.metrics import Metrics, Share
from nbcore.vader.polarity import Polarity
from nbcore.weights import Vector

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


def vader_verdicts(
    texts: Sequence[str], classes: Sequence[str], sides: Polarity, cut: float = vader.CUT
) -> Indices:
    """VADER's class for each text, comparable with `corpus.class_ids`."""
    return as_classes([vader.score(text) for text in texts], classes, sides, cut)


@dataclass(frozen=True, eq=False)
class Agreement:
    """VADER and a trained model on the same texts. A "place" is a text's place among them."""

    vader: Metrics
    model: Metrics

    def cell(self, vader_id: int, model_id: int) -> Indices:
        """The places of the texts that got these two verdicts."""
        by_vader, by_model = self.vader.predicted_ids, self.model.predicted_ids
        return np.flatnonzero((by_vader == vader_id) & (by_model == model_id))

    def where(self, vader_right: bool, model_right: bool) -> Indices:
        by_vader, by_model = self.vader.is_right, self.model.is_right
        return np.flatnonzero((by_vader == vader_right) & (by_model == model_right))

    @property
    def same(self) -> Share:
        """Two refusals to give a verdict are not agreement."""
        ids = self.vader.predicted_ids
        return Share(int(((ids == self.model.predicted_ids) & (ids != NO_VERDICT)).sum()), len(ids))

    def right_when_vader_speaks(self, metrics: Metrics) -> Share:
        speaks = self.vader.predicted_ids != NO_VERDICT
        return Share(int(metrics.is_right[speaks].sum()), int(speaks.sum()))
