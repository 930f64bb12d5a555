"""Naive Bayes and VADER as (scorer, classes), ready for `ablate` and `answer_probes`."""

import numpy as np

from nbcore import bayes, vader
from nbcore.model import Model
from nbcore.neural.ablation import Scorer
from nbcore.neural.results import opposites
from nbcore.vader.polarity import Polarity

NO_OPINION = "no opinion"


def model_scorer(model: Model) -> tuple[Scorer, tuple[str, ...]]:
    """Where `model.is_margin`, these rank the classes rightly but are not probabilities."""
    return lambda texts: bayes.posteriors(model.scores(texts)), model.classes


def vader_scorer(polarity: Polarity) -> tuple[Scorer, tuple[str, ...]]:
    """VADER has no probabilities: the positive class gets (1 + compound) / 2, the negative the
    rest, and the neutral class just enough to win where VADER's verdict is neutral."""
    positive, negative = opposites(polarity)

    def row(text: str) -> list[float]:
        compound = vader.score(text)
        neutral = (1 + vader.CUT) / 2 if vader.verdict(compound) == "neutral" else 0
        return [(1 - compound) / 2, neutral, (1 + compound) / 2]

    classes = (negative, polarity.neutral or NO_OPINION, positive)
    return lambda texts: np.array([row(text) for text in texts]), classes
