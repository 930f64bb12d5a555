"""Who taught it that: how a prediction would move if one training text had never been there.

The measure is the gap between the two leading classes' scores: for Naive Bayes, the log odds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from nbcore import bayes
from nbcore.corpus import Corpus, Indices
from nbcore.counting.bag import Bag
from nbcore.errors import InputError
from nbcore.evaluate.portable import without_texts
from nbcore.evaluate.subtraction import Subtraction, can_subtract
from nbcore.explain import contrast, minus
from nbcore.features import Vector, fit_features
from nbcore.model import Explanation, Model, fit
from nbcore.questions.inspection import largest, rescored

CANDIDATES = 40
QUICK_CELLS = 2_500_000


@dataclass(frozen=True, eq=False)
class Influence:
    rows: Indices  # the training texts that were examined, as rows of the corpus
    gap: float  # the verdict's lead over the runner-up, with every training text
    gaps: Vector  # the same without each of `rows`; NaN if no model can be trained without it

    @property
    def changes(self) -> Vector:
        return minus(self.gaps, self.gap)

    def strongest(self, most: int) -> Indices:
        """The texts that move the gap most, as places in `rows`."""
        sizes = np.where(np.isnan(self.gaps), 0, np.abs(self.changes))
        sizes = np.round(sizes / bayes.rounding(self.gap))  # so that ties keep their order
        places = largest(sizes, most)
        return places[sizes[places] > 0]


def influences(model: Model, text: str) -> Iterator[Influence]:
    """Every training text at once where counts allow; otherwise one more candidate each time."""
    why = model.explain(text)
    first, second = why.ranking[:2]
    gap, rows = float(contrast(why.scores, first, second)), model.features.rows
    if has_closed_form(model):
        yield Influence(rows, gap, _gaps_without_each(why, [first, second]))
        return
    rows, gaps = rows[_candidates(why)], []
    for row in rows.tolist():
        try:
            after = retrained(model, row).explain(text)
            gaps.append(gap_between(after, model.classes[first], model.classes[second]))
        except InputError:
            gaps.append(np.nan)
        yield Influence(rows[: len(gaps)], gap, np.array(gaps))


def has_closed_form(model: Model) -> bool:
    return can_subtract(model.recipe, model.features.size)


def is_quick(model: Model, retrainings: int) -> bool:
    """Whether that much work is over in a moment. The closed form costs about one retraining."""
    cells = model.features.counts.nnz + model.features.size * len(model.classes)
    counted = model.recipe.kind.naive_bayes
    return counted and retrainings * (cells + 40_000) < QUICK_CELLS


def gap_between(why: Explanation, first: str, second: str) -> float:
    """A class that has lost its only training text is impossible."""
    return float(minus(why.log_scores.get(first, -np.inf), why.log_scores.get(second, -np.inf)))


def retrained(model: Model, row: int, label: str | None = None) -> Model:
    """The model trained again without one of its texts or, given a label, with it relabelled.

    The other training texts stay as they are: splitting an edited corpus would deal them afresh.
    """
    bag, rows = model.features.bag, model.features.rows
    if label is None:
        rows = rows[rows != row]
    else:
        labels = (*bag.corpus.labels[:row], label, *bag.corpus.labels[row + 1 :])
        bag = Bag(Corpus(bag.corpus.texts, labels), bag.terms, bag.counts)
    return fit(fit_features(bag, model.recipe, rows), model.recipe)


def retrain(model: Model, row: int, label: str | None) -> Iterator[Model]:
    """`retrained`, as a job for the pool."""
    yield without_texts(retrained(model, row, label))


def _gaps_without_each(why: Explanation, pair: Sequence[int]) -> Vector:
    """NaN where what is left cannot train a model."""
    features, recipe = why.model.features, why.model.recipe
    without = Subtraction(features, recipe, np.arange(len(features.rows)), why)
    gaps = minus(*(without.scores(place, recipe.alpha) for place in pair))
    return np.where((without.classes_left < 2) | (without.vocabulary == 0), np.nan, gaps)


def _by_counts(why: Explanation) -> Explanation:
    """The same text before the nearest model from which texts can be subtracted."""
    model = why.model
    if model.recipe.kind.from_counts and model.recipe.alpha:
        return why
    recipe = model.recipe.but(classifier="multinomial", alpha=1, prior=None, prior_class=None)
    return rescored(why, fit(model.features, recipe))


def _candidates(why: Explanation) -> Indices:
    """The texts most worth a retraining: those that would matter most to a model of counts."""
    model, features = why.model, why.model.features
    if len(features.rows) <= CANDIDATES:
        return np.arange(len(features.rows))
    counted = _by_counts(why)
    pair = why.ranking[:2]
    gaps = _gaps_without_each(counted, pair)
    guess = np.nan_to_num(np.abs(gaps - contrast(counted.scores, *pair)), posinf=1e9)
    if not model.recipe.kind.solved:
        return largest(guess, CANDIDATES)
    # A model that learns from its mistakes owes most to the texts that it is least sure of.
    beliefs = bayes.posteriors(model.scorer.scores(features.matrix))
    doubt = 1 - beliefs[np.arange(len(guess)), features.labels]
    return largest(guess * doubt, CANDIDATES)
