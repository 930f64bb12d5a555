"""One prediction, in the parts that add up to it: bias + each word + the absent words."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from nbcore import bayes
from nbcore.features import Matrix, Vector
from nbcore.lazy import cached_property
from nbcore.text.tokenizers import Tokens

Outcome = Literal["verdict", "prior_only", "tie", "all_zero", "infinite"]


@dataclass(frozen=True, eq=False, repr=False)
class Evidence:
    classes: tuple[str, ...]
    terms: Tokens  # the distinct terms of the text that are in the vocabulary
    bias: Vector  # for Naive Bayes, the log prior
    word_scores: Matrix  # classes × terms
    absent_scores: Vector | None

    def __repr__(self) -> str:
        return f"{type(self).__name__}(label={self.label!r}, log_scores={self.log_scores})"

    @property
    def from_words(self) -> Vector:
        absent = 0 if self.absent_scores is None else self.absent_scores
        return self.word_scores.sum(axis=1) + absent

    @cached_property
    def scores(self) -> Vector:
        return self.bias + self.from_words

    @cached_property
    def label(self) -> str | None:
        """None on a tie, or where every class has probability zero."""
        winner = int(bayes.winners(self.scores))
        return None if winner == bayes.NO_VERDICT else self.classes[winner]

    @property
    def log_scores(self) -> dict[str, float]:
        return self._by_class(self.scores)

    @property
    def outcome(self) -> Outcome:
        if self.label is None:
            best = self.scores.max()
            return "all_zero" if best == -np.inf else "infinite" if best == np.inf else "tie"
        return "verdict" if self.terms or self.absent_scores is not None else "prior_only"

    @cached_property
    def ranking(self) -> list[int]:
        """The classes, best first, as places in `classes`."""
        return np.argsort(-self.scores, kind="stable").tolist()

    @property
    def zero_words(self) -> dict[str, Tokens]:
        """For each class, the words of the text that make its probability zero."""
        return self._words_scoring(-np.inf)

    @property
    def only_words(self) -> dict[str, Tokens]:
        """For each class, the words that no other has, and so make its complement score +∞."""
        return self._words_scoring(np.inf)

    def _words_scoring(self, score: float) -> dict[str, Tokens]:
        rows = zip(self.classes, self.word_scores == score, strict=True)
        return {name: [self.terms[i] for i in np.flatnonzero(row)] for name, row in rows}

    def _by_class(self, values: Vector) -> dict[str, float]:
        return dict(zip(self.classes, values.tolist(), strict=True))


def contrast(scores: NDArray, first: int, second: int) -> NDArray:
    """How far scores favour one class over another: λ, for likelihoods."""
    return minus(scores[first], scores[second])


def minus(one: NDArray | float, other: NDArray | float) -> NDArray:
    """one − other, where −∞ against −∞ is level."""
    differ = np.not_equal(one, other)
    return np.subtract(one, other, out=np.zeros(differ.shape), where=differ)
