"""One prediction, in the parts that add up to it: bias + each word + the absent words."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from nbcore import bayes
from nbcore.bag import UNKNOWN
from nbcore.corpus import Indices
from nbcore.errors import InputError
from nbcore.features import Matrix
from nbcore.lazy import cached_property
from nbcore.tokenizers import Tokens
from nbcore.tokens import Trace, ngrams, trace
from nbcore.weights import Vector

if TYPE_CHECKING:
    from nbcore.model import Model

Outcome = Literal["verdict", "prior_only", "tie", "all_zero", "infinite"]


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    model: "Model"
    trace: Trace
    found: Indices  # the column of each term as it occurs, or UNKNOWN
    reading_order: Tokens  # the distinct terms, known or not
    terms: Tokens  # the known ones
    columns: Indices
    counts: Indices
    values: Vector  # the counts after weighting
    unknown: Tokens  # those outside the vocabulary: they add nothing
    bias: Vector  # for Naive Bayes, the log prior
    word_scores: Matrix  # classes × terms
    absent_scores: Vector | None

    def __repr__(self) -> str:
        return f"Explanation(label={self.label!r}, log_scores={self.log_scores})"

    @cached_property
    def scores(self) -> Vector:
        absent = 0 if self.absent_scores is None else self.absent_scores
        return self.bias + self.word_scores.sum(axis=1) + absent

    @cached_property
    def label(self) -> str | None:
        """None on a tie, or where every class has probability zero."""
        winner = int(bayes.winners(self.scores))
        return None if winner == bayes.NO_VERDICT else self.model.classes[winner]

    @property
    def log_scores(self) -> dict[str, float]:
        return self._by_class(self.scores)

    @cached_property
    def probabilities(self) -> dict[str, float]:
        """Empty for a model whose scores are margins, not probabilities."""
        return {} if self.model.is_margin else self._by_class(bayes.posteriors(self.scores))

    @property
    def outcome(self) -> Outcome:
        if self.label is None:
            best = self.scores.max()
            return "all_zero" if best == -np.inf else "infinite" if best == np.inf else "tie"
        return "verdict" if self.terms or self.absent_scores is not None else "prior_only"

    @cached_property
    def ranking(self) -> list[int]:
        """The classes, best first, as places in `model.classes`."""
        return np.argsort(-self.scores, kind="stable").tolist()

    @property
    def zero_words(self) -> dict[str, Tokens]:
        """For each class, the words of the text that make its probability zero."""
        return self._words_scoring(-np.inf)

    @property
    def only_words(self) -> dict[str, Tokens]:
        """For each class, the words that no other has, and so make its complement score +∞."""
        return self._words_scoring(np.inf)

    def rescored(self, model: "Model", times: int = 1) -> "Explanation":
        """These terms, each `times` as often, before a model with the same vocabulary."""
        counts, scorer = self.counts * times, model.scorer
        values = model.features.weigh_one(self.columns, counts)
        return replace(
            self,
            model=model,
            counts=counts,
            values=values,
            bias=scorer.bias,
            word_scores=scorer.word_scores(self.columns, values),
            absent_scores=scorer.absent_scores(self.columns),
        )

    def _words_scoring(self, score: float) -> dict[str, Tokens]:
        rows = zip(self.model.classes, self.word_scores == score, strict=True)
        return {name: [self.terms[i] for i in np.flatnonzero(row)] for name, row in rows}

    def _by_class(self, values: Vector) -> dict[str, float]:
        return dict(zip(self.model.classes, values.tolist(), strict=True))


def contrast(scores: NDArray, first: int, second: int) -> NDArray:
    """How far scores favour one class over another: λ, for likelihoods. −∞ against −∞ is level."""
    one, other = scores[first], scores[second]
    return np.subtract(one, other, out=np.zeros(np.shape(one)), where=one != other)


def total(scores: Vector, first: int, second: int) -> float:
    """The gap between two whole scores. If both are infinite there is none: it is NaN."""
    return float(scores[first]) - float(scores[second])


def explain(model: "Model", text: str) -> Explanation:
    if not isinstance(text, str):
        raise InputError(f"explain takes one string, not a {type(text).__name__}.")
    features, scorer = model.features, model.scorer
    steps = trace(text, model.recipe)
    tokens = steps.tokens
    found = features.columns(tokens)
    tally = Counter(zip(ngrams(tokens, model.recipe), found.tolist(), strict=True))
    known = {term: count for term, count in tally.items() if term[1] != UNKNOWN}
    columns = np.array([column for _, column in known], np.intp)
    counts = np.array(list(known.values()), np.intp)
    values = features.weigh_one(columns, counts)
    return Explanation(
        model=model,
        trace=steps,
        found=found,
        reading_order=[name for name, _ in tally],
        terms=[name for name, _ in known],
        columns=columns,
        counts=counts,
        values=values,
        unknown=[name for name, column in tally if column == UNKNOWN],
        bias=scorer.bias,
        word_scores=scorer.word_scores(columns, values),
        absent_scores=scorer.absent_scores(columns),
    )
