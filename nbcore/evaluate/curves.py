"""Curves that judge a model: ROC, precision against recall, calibration and learning."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from nbcore.corpus import Corpus, Indices
from nbcore.counting.bag import Bag
from nbcore.errors import InputError
from nbcore.evaluate.metrics import ClassMetrics, Share
from nbcore.evaluate.predictions import predictions_on
from nbcore.features import Flags, Vector, fit_features
from nbcore.model import fit
from nbcore.recipe import Recipe

Update = TypeVar("Update")

BINS = 10
LEARNING_POINTS = 10
FEWEST_TO_LEARN_FROM = 10


@dataclass(frozen=True, eq=False)
class Ranking:
    """One class against the rest, as the threshold comes down past each distinct score."""

    thresholds: Vector  # from the highest
    hits: Indices  # texts of the class that score at least that; a zero comes first
    alarms: Indices  # other texts that do

    @property
    def recall(self) -> Vector:
        return self.hits / self.hits[-1]

    @property
    def false_alarm_rate(self) -> Vector:
        return self.alarms / self.alarms[-1]

    @property
    def precision(self) -> Vector:
        """By convention it starts at 1, where no text is called yet."""
        return np.append(1, self.hits[1:] / (self.hits + self.alarms)[1:])

    @property
    def area(self) -> float:
        """Under the ROC curve: the chance that a text of the class outscores another text."""
        heights = (self.recall[1:] + self.recall[:-1]) / 2
        return float(np.diff(self.false_alarm_rate) @ heights)

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recall) @ self.precision[1:])

    def above(self, threshold: float, name: str = "") -> ClassMetrics:
        """The counts if texts that score above the threshold are called the class."""
        place = int((self.thresholds > threshold).sum())
        hits, alarms = int(self.hits[place]), int(self.alarms[place])
        return ClassMetrics(name, hits, hits + alarms, int(self.hits[-1]))


def rank(scores: Vector, in_class: Flags) -> Ranking:
    if in_class.all() or not in_class.any():
        which = "Every one" if in_class.any() else "None"
        raise InputError(f"{which} of these texts is of this class, so it has no curve.")
    lowered, steps = np.unique(-scores, return_inverse=True)
    hits, alarms = (
        np.append(0, np.bincount(steps[side], minlength=len(lowered)).cumsum())
        for side in (in_class, ~in_class)
    )
    return Ranking(-lowered, hits, alarms)


def log_odds(probability: float) -> float:
    return float(np.log(probability / (1 - probability)))


@dataclass(frozen=True)
class Claim:
    """Some verdicts: how sure the model was on average, and how often it was right."""

    confidence: float
    right: Share


def claim(confidence: Vector, is_right: Flags) -> Claim:
    mean = float(confidence.mean()) if len(confidence) else 0.0
    return Claim(mean, Share(int(is_right.sum()), len(is_right)))


def calibration(confidence: Vector, is_right: Flags) -> list[Claim]:
    """A claim for each tenth of the scale that holds any verdicts."""
    bins = np.searchsorted(np.linspace(0, 1, BINS + 1)[1:-1], confidence)
    return [claim(confidence[bins == one], is_right[bins == one]) for one in np.unique(bins)]


@dataclass(frozen=True)
class LearningPoint:
    training: Share
    held_out: Share

    @property
    def texts(self) -> int:
        return self.training.whole


def learning_steps(
    bag: Bag, recipe: Recipe, train: Indices, test: Indices
) -> Iterator[LearningPoint]:
    """The learning curve of a recipe."""

    def learn(rows: Indices) -> Iterator[LearningPoint]:
        judged = predictions_on(fit(fit_features(bag, recipe, rows), recipe), test)
        yield LearningPoint(judged.training, judged.metrics.right)

    yield from learning_curve(learn, learning_samples(bag.corpus, train, recipe.seed))


def learning_curve(
    learn: Callable[[Indices], Iterator[Update]], samples: Sequence[Indices]
) -> Iterator[Update]:
    """What any learner reports as it trains on each sample in turn, and is tested."""
    for rows in samples[:-1]:
        with suppress(InputError):  # so few texts may leave no word past the cut-offs
            yield from learn(rows)
    yield from learn(samples[-1])


def learning_samples(corpus: Corpus, train: Indices, seed: int) -> list[Indices]:
    """More and more of the training rows, up to all; each sample holds the one before."""
    order = balanced_order(corpus, train, seed)
    sizes = np.geomspace(min(FEWEST_TO_LEARN_FROM, len(train)), len(train), LEARNING_POINTS)
    return [np.sort(order[:size]) for size in np.unique(sizes.round().astype(int))]


def balanced_order(corpus: Corpus, rows: Indices, seed: int) -> Indices:
    """The rows shuffled so that every beginning has each class's share, one of each first."""
    rows = np.random.default_rng(seed).permutation(rows)
    rows = rows[np.argsort(corpus.class_ids[rows], kind="stable")]
    through_class = [np.arange(size) / size for size in np.bincount(corpus.class_ids[rows]) if size]
    return rows[np.argsort(np.concatenate(through_class), kind="stable")]
