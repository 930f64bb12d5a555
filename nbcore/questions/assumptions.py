"""Experiments on what a bag of words leaves out, and on the limits of multiplying probabilities."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from nbcore.corpus import Corpus, Indices
from nbcore.counting import count_terms
from nbcore.counting.bag import UNKNOWN
from nbcore.evaluate.metrics import Metrics
from nbcore.evaluate.portable import without_texts
from nbcore.features import Matrix, fit_features
from nbcore.model import Explanation, Model, fit
from nbcore.questions.inspection import rescored
from nbcore.questions.removals import words_stand_alone
from nbcore.recipe import Recipe

NEGATED = "I am not happy because she just left me"
REPAIRS: dict[str, dict[str, Any]] = {
    "Single words": {"negation": False, "ngram_range": (1, 1)},
    "Mark negation": {"negation": True, "ngram_range": (1, 1)},
    "Add bigrams": {"negation": False, "ngram_range": (1, 2)},
    "Both": {"negation": True, "ngram_range": (1, 2)},
}

SMALLEST_FLOAT = math.ulp(0.0)
LONGEST_PRODUCT = 20_000


@dataclass(frozen=True, eq=False)
class Repair:
    name: str
    model: Model
    metrics: Metrics  # on the judged texts


def repairs(corpus: Corpus, recipe: Recipe, train: Indices, judged: Indices) -> Iterator[Repair]:
    """The recipe with each repair in turn, trained and judged on the same texts."""
    for name, settings in REPAIRS.items():
        tried = recipe.but(**settings)
        model = fit(fit_features(count_terms(corpus, tried), tried, train), tried)
        metrics = Metrics(corpus.true_ids[judged], model.predict_rows(judged), corpus.classes)
        yield Repair(name, without_texts(model), metrics)


def repeated(text: str, times: int) -> str:
    return " ".join([text] * times)


def said_again(why: Explanation, times: int, most: float = math.inf) -> Explanation | None:
    """The scores of the whole text, repeated. It is read again only if the joins may matter,
    and then only if it has at most `most` characters."""
    text, model = why.trace.text, why.model
    if times == 1 or (words_stand_alone(text, model.recipe) and not model.recipe.remove_html):
        return rescored(why, model, times)
    return model.explain(repeated(text, times)) if len(text) * times <= most else None


def reorderings(words: list[str]) -> dict[str, str]:
    orders = {
        "Backwards": words[::-1],
        "Shuffled": random.Random(0).sample(words, len(words)),
        "A to Z": sorted(words, key=str.lower),
    }
    return {name: " ".join(order) for name, order in orders.items()}


def log_orders(words: list[str]) -> float:
    """ln of the number of different ways to line the words up."""
    repeats = sum(math.lgamma(count + 1) for count in Counter(words).values())
    return math.lgamma(len(words) + 1) - repeats


@dataclass(frozen=True, eq=False)
class LongProduct:
    """Classes × terms read so far, starting from none: one score, worked out in two ways."""

    products: Matrix
    log_sums: Matrix

    @property
    def zero_at(self) -> list[int | None]:
        """After how many terms each class's product is 0."""
        return [int(row.argmax()) if row.any() else None for row in self.products == 0]


def long_product(why: Explanation, classes: list[int]) -> LongProduct:
    """Really multiply all a text's likelihoods, going round it again until floats give out."""
    assert why.model.fractions is not None
    once = why.model.fractions.values[np.ix_(classes, why.found[why.found != UNKNOWN])]
    slowest = min(np.log(once).mean(axis=1).max(), -1e-9)
    length = min(int(1.3 * math.log(SMALLEST_FLOAT) / slowest), LONGEST_PRODUCT)
    length = max(length, once.shape[1])
    factors = np.column_stack(
        [np.exp(why.bias[classes]), once[:, np.arange(length) % once.shape[1]]]
    )
    with np.errstate(under="ignore"):
        return LongProduct(factors.cumprod(axis=1), np.log(factors).cumsum(axis=1))
