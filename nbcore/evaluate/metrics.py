"""How good a set of verdicts is. Every figure is a ratio of counts, and keeps them to be shown."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nbcore.corpus import Indices
from nbcore.errors import InputError
from nbcore.lazy import cached_property

Z_95 = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


@dataclass(frozen=True)
class Share:
    """part / whole. As in scikit-learn, 0/0 counts as zero."""

    part: int
    whole: int

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.value, self.whole) if self.whole else (0.0, 1.0)


def wilson(p: float, n: float) -> tuple[float, float]:
    """Wilson's 95% interval: unlike p ± 1.96·σ, it holds up near 100% and on few texts."""
    z2 = Z_95**2
    centre = (p + z2 / (2 * n)) / (1 + z2 / n)
    reach = Z_95 * math.sqrt(p * (1 - p) / n + z2 / (4 * n**2)) / (1 + z2 / n)
    return max(min(centre - reach, p), 0.0), min(max(centre + reach, p), 1.0)


@dataclass(frozen=True)
class ClassMetrics:
    """One class against the rest."""

    name: str
    hits: int  # true positives
    called: int  # texts given this verdict
    support: int  # texts that really are of this class

    @property
    def precision(self) -> Share:
        return Share(self.hits, self.called)

    @property
    def recall(self) -> Share:
        return Share(self.hits, self.support)

    @property
    def f1(self) -> Share:
        """2·P·R / (P + R), with the counts put in."""
        return Share(2 * self.hits, self.called + self.support)


@dataclass(frozen=True)
class Means:
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, eq=False)
class Metrics:
    """Verdicts against the truth, both as places in `classes`. NO_VERDICT is always wrong."""

    true_ids: Indices
    predicted_ids: Indices
    classes: tuple[str, ...]

    def __post_init__(self) -> None:
        for name in ("true_ids", "predicted_ids"):
            object.__setattr__(self, name, np.asarray(getattr(self, name), np.intp))
        if len(self.true_ids) != len(self.predicted_ids):
            raise InputError("Give exactly one verdict for each text.")

    def __repr__(self) -> str:
        return f"Metrics({self.right.part:,} of {self.right.whole:,} right)"

    @cached_property
    def is_right(self) -> NDArray[np.bool_]:
        return self.true_ids == self.predicted_ids

    @cached_property
    def right(self) -> Share:
        return Share(int(self.is_right.sum()), len(self.true_ids))

    @property
    def accuracy(self) -> float:
        return self.right.value

    @property
    def interval(self) -> tuple[float, float]:
        return self.right.interval

    @property
    def confusion(self) -> Indices:
        """True classes × verdicts. A class that no text has keeps its row and its column."""
        return self._table[:, :-1]

    @property
    def no_verdict(self) -> Indices:
        """How many texts of each true class got no verdict, and so are not in `confusion`."""
        return self._table[:, -1]

    @cached_property
    def _table(self) -> Indices:
        table = np.zeros((len(self.classes), len(self.classes) + 1), np.intp)
        np.add.at(table, (self.true_ids, self.predicted_ids), 1)  # NO_VERDICT is the last column
        return table

    def cell(self, true_id: int, predicted_id: int) -> Indices:
        """The texts in one cell of the confusion matrix, as places in `true_ids`."""
        return np.flatnonzero((self.true_ids == true_id) & (self.predicted_ids == predicted_id))

    @cached_property
    def per_class(self) -> tuple[ClassMetrics, ...]:
        counts = self.confusion.diagonal(), self.confusion.sum(axis=0), self._table.sum(axis=1)
        return tuple(map(ClassMetrics, self.classes, *(count.tolist() for count in counts)))

    @property
    def seen(self) -> list[ClassMetrics]:
        """The classes that occur, as a truth or as a verdict. Nothing is known of the others."""
        return [one for one in self.per_class if one.support or one.called]

    @property
    def macro(self) -> Means:
        """Each class counts the same."""
        return self._means([1] * len(self.seen))

    @property
    def weighted(self) -> Means:
        """Each class counts by its number of texts."""
        return self._means([one.support for one in self.seen])

    def _means(self, weights: list[int]) -> Means:
        if not weights:
            return Means(0.0, 0.0, 0.0)
        figures = [(one.precision.value, one.recall.value, one.f1.value) for one in self.seen]
        return Means(*np.average(figures, axis=0, weights=weights).tolist())
