"""Each text's scores from the model that never saw it or its copies, with no retraining.

Taking a text out of Naive Bayes changes only what the text put in: the counts of its words, its
class's size and number of tokens, and the vocabulary, which loses the words that it alone had.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nbcore import bayes
from nbcore.corpus import Indices
from nbcore.evaluate.folds import only_counts
from nbcore.features import Features, Matrix
from nbcore.model import class_counts, class_priors
from nbcore.recipe import Recipe
from nbcore.tokens import Flags
from nbcore.weights import Vector, presence


def has_closed_form(recipe: Recipe) -> bool:
    # Unsmoothed Bernoulli has ln 0 among its absent words, and −∞ cannot be subtracted again.
    return only_counts(recipe) and not (recipe.kind.counts == "texts" and recipe.alpha == 0)


@dataclass(frozen=True, eq=False)
class Removals:
    """What leaves with each group of copies. A "slot" is one word of one group."""

    groups: Indices  # of each text
    # For each filled cell of the matrix:
    texts: Indices
    slots: Indices
    values: Vector
    # For each slot:
    slot_groups: Indices
    slot_words: Indices
    survives: Flags  # some other text has the word too

    def per_group(self, by_slot: NDArray) -> NDArray:
        return np.bincount(self.slot_groups, by_slot, self.groups.max() + 1)

    def per_text(self, by_slot: Vector) -> NDArray:
        """x · weights for each text, over the words that are still in the vocabulary."""
        weights = np.where(self.survives, by_slot, 0)
        return np.bincount(self.texts, self.values * weights[self.slots], len(self.groups))


def left_out_scores(features: Features, recipe: Recipe, groups: Indices) -> Matrix:
    """Texts × classes. `groups` numbers the training texts that leave together."""
    gone, classes = _removals(features, recipe, groups), len(features.class_ids)
    sizes = _sizes_left(features, groups)
    counts, scores = class_counts(features, recipe), np.empty((len(groups), classes))
    everywhere, cell_classes = counts.sum(axis=0), features.labels[gone.texts]
    for place in range(classes):
        own, leaves = counts[place], cell_classes == place
        if recipe.kind.counts == "others":
            own, leaves = everywhere - own, ~leaves
        removed = np.bincount(gone.slots, gone.values * leaves, len(gone.slot_words))
        if recipe.kind.counts == "texts":
            scores[:, place] = _coins(gone, own, removed, sizes[:, place], recipe.alpha)
        else:
            scores[:, place] = _draws(gone, own, removed, recipe.alpha)
    if recipe.kind.counts == "others":
        scores = -scores
    else:
        scores += _log_priors(features, recipe, sizes)[groups]
    return np.where(sizes[groups] > 0, scores, -np.inf)


def left_out_verdicts(features: Features, recipe: Recipe, groups: Indices) -> Indices:
    """As class ids of the corpus."""
    winners = bayes.winners(left_out_scores(features, recipe, groups))
    sizes = _sizes_left(features, groups)[groups]
    alone = np.count_nonzero(sizes, axis=1) == 1  # a model that has met one class says that class
    winners = np.where(alone, sizes.argmax(axis=1), winners)
    return np.append(features.class_ids, bayes.NO_VERDICT)[winners]


def _sizes_left(features: Features, groups: Indices) -> Indices:
    """Groups × classes: how many texts remain."""
    sizes = np.tile(features.class_sizes, (groups.max() + 1, 1))
    np.subtract.at(sizes, (groups, features.labels), 1)
    return sizes


def _removals(features: Features, recipe: Recipe, groups: Indices) -> Removals:
    matrix = presence(features.matrix) if recipe.kind.counts == "texts" else features.matrix
    texts = np.repeat(np.arange(len(groups)), np.diff(matrix.indptr))
    keys, slots, holders = np.unique(
        groups[texts] * features.size + matrix.indices, return_inverse=True, return_counts=True
    )
    slot_groups, words = np.divmod(keys, features.size)
    survives = features.df[words] > holders
    return Removals(groups, texts, slots, matrix.data, slot_groups, words, survives)


def _draws(gone: Removals, counts: Vector, removed: NDArray, alpha: float) -> Vector:
    """Σ x · ln((count − removed + α) / (tokens − removed tokens + α · the smaller vocabulary))."""
    vocabulary = len(counts) - gone.per_group(~gone.survives)
    below = counts.sum() - gone.per_group(removed) + alpha * vocabulary
    above = counts[gone.slot_words] - removed + alpha
    return gone.per_text(bayes.log(above / np.where(below > 0, below, 1)[gone.slot_groups]))


def _coins(gone: Removals, df: Vector, removed: NDArray, sizes: Indices, alpha: float) -> Vector:
    """Bernoulli: start with every word absent, correct the group's words, swap in the text's."""

    def log_share(texts: Vector, size: Indices) -> Vector:
        return np.log((np.maximum(texts, 0) + alpha) / (size + 2 * alpha))

    distinct, which = np.unique(sizes, return_inverse=True)
    all_absent = np.array([log_share(size - df, size).sum() for size in distinct])[which]
    size, had = sizes[gone.slot_groups], df[gone.slot_words]
    absent = log_share(size - (had - removed), size)
    all_absent += gone.per_group(absent * gone.survives - log_share(size - had, size))
    return all_absent[gone.groups] + gone.per_text(log_share(had - removed, size) - absent)


def _log_priors(features: Features, recipe: Recipe, sizes: Indices) -> Matrix:
    if recipe.prior is None:
        return bayes.log(sizes / sizes.sum(axis=1, keepdims=True))
    distinct, which = np.unique(sizes, axis=0, return_inverse=True)
    return bayes.log(np.array([class_priors(features, recipe, left) for left in distinct]))[which]
