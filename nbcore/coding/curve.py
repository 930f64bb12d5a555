"""How good the model would be with fewer labels, which says whether more still help."""

from dataclasses import dataclass

import numpy as np

from nbcore import bayes
from nbcore.coding.folds import Learner
from nbcore.evaluate.metrics import Metrics

LEAST_TO_SCORE = 20  # random labels
LEAST_TO_TELL = 100  # that the curve has levelled off
PARTS = (1 / 8, 1 / 4, 1 / 2)
REPEATS, MOST_TO_REPEAT = 3, 2000
WORTHWHILE = 0.02  # gained by doubling the labels


@dataclass(frozen=True)
class Curve:
    labels: list[int]
    accuracy: list[float]
    macro_f1: list[float]
    sample: int

    @property
    def still_rising(self) -> bool | None:
        """None where a flat curve could be bad luck. F1 notices a rare class being learnt."""
        if max(each[-1] - each[-2] for each in (self.accuracy, self.macro_f1)) >= WORTHWHILE:
            return True
        return False if self.sample >= LEAST_TO_TELL else None


def learning_curve(learner: Learner, with_all: Metrics, fold_count: int) -> Curve | None:
    """Scored on the random sample, out of fold. `with_all` is the last point."""
    labelling, recipe = learner.labelling, learner.recipe
    if len(labelling.sample) < LEAST_TO_SCORE:
        return None
    own, borrowed = np.split(learner.taught, [len(labelling.labelled)])
    folds, rng = learner.folds(fold_count), np.random.default_rng(recipe.seed)
    repeats = REPEATS if len(learner.taught) <= MOST_TO_REPEAT else 1
    orders = [rng.permutation(own) for _ in range(repeats)]

    def score(some: np.ndarray) -> Metrics:
        scores = learner.out_of_fold(recipe, folds, labelling.sample, np.append(some, borrowed))
        return labelling.judge(bayes.winners(scores))

    sizes = [round(part * len(own)) for part in PARTS]
    points = [[score(order[:size]) for order in orders] for size in sizes] + [[with_all]]
    return Curve(
        [*sizes, len(own)],
        [float(np.mean([each.accuracy for each in point])) for point in points],
        [float(np.mean([each.macro.f1 for each in point])) for point in points],
        len(labelling.sample),
    )
