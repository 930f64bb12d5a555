"""A model's scores on some texts of its corpus, and what follows from them."""

from dataclasses import dataclass

import numpy as np

from nbcore import bayes
from nbcore.corpus import Indices
from nbcore.evaluate.metrics import Metrics, Share
from nbcore.explain import minus
from nbcore.features import Matrix, Vector
from nbcore.lazy import cached_property
from nbcore.model import Model

CELLS_AT_ONCE = 2_000_000  # texts × classes
DECIMALS = 10  # texts whose evidence differs only beyond this share a point of a curve


@dataclass(frozen=True, eq=False)
class Predictions:
    rows: Indices
    scores: Matrix  # texts × the corpus's classes
    is_margin: bool
    metrics: Metrics
    training: Share  # right, of the texts that the model learnt from
    commonest: int  # the largest class of the training part

    @property
    def baseline(self) -> Share:
        """Right, for a model that always says the commonest class."""
        return Share(self.metrics.per_class[self.commonest].support, len(self.rows))

    def lead(self, class_ids: Indices | int) -> Vector:
        """How far a class's score is above its best rival's. Above zero, it is the verdict."""
        own, others = self._apart(class_ids)
        lead = minus(own, others.max(axis=1))
        return np.where(np.abs(lead) <= bayes.rounding(own), 0, lead)

    def evidence(self, class_ids: Indices | int) -> Vector:
        """A class's log odds, or its lead if the scores are margins.

        Log odds rank texts as the probability does, and still do where that rounds to 1.
        """
        if self.is_margin:
            return self.lead(class_ids).round(DECIMALS)
        own, others = self._apart(class_ids)
        odds = minus(own, np.logaddexp.reduce(others, axis=1)).round(DECIMALS)
        return np.where(own == -np.inf, -np.inf, odds)

    @cached_property
    def confidence(self) -> Vector:
        """The probability of each text's leading class. Margins have none."""
        return bayes.posteriors(self.scores).max(axis=1)

    @cached_property
    def sureness(self) -> Vector:
        """What ranks the verdicts: the leading class's log odds, or its margin."""
        undecided = self.metrics.predicted_ids == bayes.NO_VERDICT
        return np.where(undecided, -np.inf, self.evidence(self.scores.argmax(axis=1)))

    def surest_first(self, places: Indices) -> Indices:
        return places[np.argsort(-self.sureness[places], kind="stable")]

    @property
    def mistakes(self) -> Indices:
        """As places in `rows`, the most confident first."""
        return self.surest_first(np.flatnonzero(~self.metrics.is_right))

    def place(self, row: int) -> int:
        return int(np.searchsorted(self.rows, row))

    def _apart(self, class_ids: Indices | int) -> tuple[Vector, Matrix]:
        chosen = np.arange(len(self.rows)), class_ids
        others = self.scores.copy()
        others[chosen] = -np.inf
        return self.scores[chosen], others


def predictions_on(model: Model, rows: Indices) -> Predictions:
    features, corpus = model.features, model.features.bag.corpus
    rows = np.sort(rows)
    scores = np.full((len(rows), len(corpus.classes)), -np.inf)
    scores[:, features.class_ids] = model.score_rows(rows)
    metrics = Metrics(corpus.true_ids[rows], bayes.winners(scores), corpus.classes)
    pieces = np.array_split(features.rows, 1 + features.rows.size * len(scores.T) // CELLS_AT_ONCE)
    right = sum(int((model.predict_rows(some) == corpus.class_ids[some]).sum()) for some in pieces)
    commonest = int(features.class_ids[features.class_sizes.argmax()])
    training = Share(right, len(features.rows))
    return Predictions(rows, scores, model.is_margin, metrics, training, commonest)
