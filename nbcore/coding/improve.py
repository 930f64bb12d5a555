"""A small search for a better recipe, scored on rows that had no say in it.

The best of many scores is partly luck. So the whole search is run once for each fold, without that
fold, and its winner judges the fold's random rows: nested cross-validation.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from nbcore import bayes
from nbcore.coding.folds import Learner
from nbcore.coding.forecast import LEAST_SAMPLE, SETTINGS
from nbcore.coding.labelling import Labelling
from nbcore.corpus import Indices
from nbcore.errors import InputError
from nbcore.evaluate.mcnemar import SIGNIFICANCE
from nbcore.evaluate.metrics import Metrics
from nbcore.recipe import Recipe

FOLDS = 5
LEVEL = 0.005  # of macro F1: a recipe this close to the best wins by being simpler
SWAPS = 1000
MOST_FOR_LETTERS = 1_000_000  # characters; runs of letters are slow to count

# Both lists have the simplest first.
TERMS: list[dict[str, Any]] = [
    {},
    {"stemming": "snowball"},
    {"ngram_range": (1, 2)},
    {"negation": True},
    {"tokenizer": "characters", "ngram_range": (3, 5)},
]
MODELS: list[dict[str, Any]] = [
    {},
    {"alpha": 0.3, "weighting": "binary"},
    {"classifier": "complement"},
    SETTINGS,
]
# What the user knows about their texts is not the search's to undo.
KEPT = ("language", "remove_html", "remove_urls", "remove_handles", "remove_numbers", "dropped")


@dataclass(frozen=True)
class Proposal:
    recipe: Recipe
    tried: int
    before: Metrics
    after: Metrics
    p_value: float  # how often chance alone gains this much macro F1

    @property
    def is_real(self) -> bool:
        return self.p_value < SIGNIFICANCE

    @property
    def record(self) -> dict[str, Any]:
        """What a project keeps of it, as `Work.search`."""
        scores = {"before": self.before.macro.f1, "after": self.after.macro.f1}
        sizes = {"tried": self.tried, "sample": self.before.right.whole}
        return {"recipe": self.recipe.changes(), **sizes, **scores}


def candidates(current: Recipe, characters: int) -> list[Recipe]:
    plain = Recipe(seed=current.seed, **{name: getattr(current, name) for name in KEPT})
    unfit = {"tokenizer"} if characters > MOST_FOR_LETTERS else set()
    if plain.language not in Recipe(stemming="snowball").languages:
        unfit.add("stemming")
    others = (plain.but(**t, **m) for t in TERMS if unfit.isdisjoint(t) for m in MODELS)
    return list(dict.fromkeys([current, *others]))


def improve(whole: Labelling, current: Recipe) -> Iterator[float | Proposal]:
    """Yields the share done, and last of all the proposal."""
    whole.teaching.require_two_classes()
    if len(whole.sample) < LEAST_SAMPLE:
        raise InputError(f"To tell a gain from luck takes {LEAST_SAMPLE} random labels.")
    recipes = candidates(current, sum(map(len, whole.texts)) + whole.teaching.characters)
    labelling = whole.only_labelled()
    learner = Learner(labelling, current)
    folds, rows, sample = learner.folds(FOLDS), labelling.labelled, labelling.sample

    def judged(recipe: Recipe, some: Indices, taught: Indices) -> tuple[Indices, float]:
        verdicts = bayes.winners(learner.out_of_fold(recipe, folds, some, taught))
        return verdicts, Metrics(labelling.first_ids[some], verdicts, labelling.classes).macro.f1

    verdicts, overall, without = [], [], []
    for done, recipe in enumerate(recipes):
        yield done / len(recipes)
        if recipe.up_to("ngram_range") != learner.recipe.up_to("ngram_range"):
            learner = Learner(labelling, recipe)
        on_all, f1 = judged(recipe, rows, learner.taught)
        verdicts.append(on_all[sample])
        overall.append(f1)
        rests = (learner.taught[folds[learner.taught] != fold] for fold in range(FOLDS))
        without.append([judged(recipe, rest[rest < len(rows)], rest)[1] for rest in rests])
    winners = np.array([_simplest_best(scores) for scores in np.transpose(without)])
    chosen = np.array(verdicts)[winners[folds[sample]], np.arange(len(sample))]
    before, after = labelling.judge(verdicts[0]), labelling.judge(chosen)
    best = recipes[_simplest_best(np.array(overall))]
    chance = 1.0 if best == current else chance_of_gain(before, after)
    yield Proposal(best, len(recipes), before, after, chance)


def chance_of_gain(before: Metrics, after: Metrics) -> float:
    """If the two were equally good, swapping their verdicts on any row would not matter."""

    def gain(swapped: np.ndarray) -> float:
        pair = before.predicted_ids, after.predicted_ids
        old, new = (
            Metrics(before.true_ids, np.where(swapped, *each), before.classes).macro.f1
            for each in (pair[::-1], pair)
        )
        return new - old

    rng, size = np.random.default_rng(0), len(before.true_ids)
    real = gain(np.zeros(size, bool))
    return (1 + sum(gain(rng.random(size) < 0.5) >= real for _ in range(SWAPS))) / (1 + SWAPS)


def _simplest_best(scores: np.ndarray) -> int:
    return int(np.argmax(scores >= scores.max() - LEVEL))
