"""The model without some of its training texts, with no retraining.

Training is counting, so texts are forgotten by subtraction. Four things change: the counts of their
words, the classes' totals, the priors, and the vocabulary, which loses the words that needed them.

The training texts are in groups, and each group is taken out of the whole model on its own. A fold
is a group; so is a text with its copies. A "slot" is one word of one group.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array, eye_array

from nbcore import bayes
from nbcore.bayes import class_priors
from nbcore.classifiers.variants import class_counts
from nbcore.corpus import Indices
from nbcore.counting.weights import presence
from nbcore.features import Features, Flags, Matrix, Vector
from nbcore.lazy import cached_property
from nbcore.model import Explanation
from nbcore.recipe import Recipe

Log = Callable[[NDArray], NDArray]


def can_subtract(recipe: Recipe, vocabulary: int | None = None) -> bool:
    """Not if a text's leaving changes the others' IDF, or may let a word into the vocabulary."""
    most = recipe.max_features
    capped = recipe.max_df < 1 or (most is not None and vocabulary in (None, most))
    weighted = recipe.weighting == "tfidf" and not recipe.kind.on_presence
    return recipe.kind.from_counts and not capped and not weighted


class Subtraction:
    """Scores by the model that lacks each training text's group: of that text, or of `why`'s.

    `groups` numbers the training texts. With `why`, each must be a group of its own.
    """

    def __init__(
        self, features: Features, recipe: Recipe, groups: Indices, why: Explanation | None = None
    ) -> None:
        self.features, self.recipe, self.groups, self.why = features, recipe, groups, why
        self.sizes, self.group_rows = _sizes_left(features, groups)
        self.size_rows = self.group_rows[groups]  # for each text
        self.x = np.zeros(features.size)  # `why`'s text, over the vocabulary
        self.slotted = np.full(features.size, why is None)
        if why:
            self.x[why.columns], self.slotted[why.columns] = why.values, True
        # A lone text changes the other words in one way only, so they need no slots.
        self.fragile = (features.df <= recipe.min_df) & ~self.slotted  # they go with any holder

        order = np.argsort(groups, kind="stable")
        matrix = presence(features.counts) if recipe.kind.on_presence else features.matrix
        self.cells, self.slot_groups, self.words = _slots(matrix, order, groups, self.slotted)
        self.cell_rows = np.argsort(order)  # where each text is in `cells`
        self.survives = features.df[self.words] - np.diff(self.cells.indptr) >= recipe.min_df
        lost = self._per_group(~self.survives) + self._unslotted(self.fragile)
        self.vocabulary = features.size - lost
        in_class = eye_array(len(features.class_ids), format="csc")[:, features.labels[order]]
        self.removed = (in_class @ self.cells).tocsr()  # classes × slots

    def verdicts(self, alpha: float) -> Indices:
        """As class ids of the corpus. Only the two best scores are kept, however many classes."""
        best = second = np.full(len(self.groups), -np.inf)
        leaders = np.zeros(len(self.groups), np.intp)
        for place in range(len(self.features.class_ids)):
            scores = self.scores(place, alpha)
            leaders[scores > best] = place
            best, second = np.maximum(best, scores), np.maximum(second, np.minimum(best, scores))
        leaders[bayes.winners(np.array([best, second]).T) == bayes.NO_VERDICT] = bayes.NO_VERDICT
        # A model that has met one class can only say that class.
        only = self.sizes.argmax(axis=1)[self.size_rows]
        leaders = np.where(self.classes_left == 1, only, leaders)
        return np.append(self.features.class_ids, bayes.NO_VERDICT)[leaders]

    def scores(self, place: int, alpha: float) -> Vector:
        """One class's score, for each training text."""
        kind = self.recipe.kind
        words = self._coins(place, alpha) if kind.counts == "texts" else self._draws(place, alpha)
        prior = self._log_priors[self.size_rows, place]
        scores = -words if kind.counts == "others" else prior + words
        return np.where(self.sizes[self.size_rows, place] > 0, scores, -np.inf)

    @property
    def classes_left(self) -> Indices:
        return np.count_nonzero(self.sizes, axis=1)[self.size_rows]

    def _draws(self, place: int, alpha: float) -> Vector:
        """Σ x · ln(count − removed + α) − Σ x · ln(tokens that are left + α · |V| that is left)."""
        counts, removed = self._counts[place], self.removed[[place]].toarray()[0]
        leaves = self.features.labels == place
        if self.recipe.kind.counts == "others":
            counts, leaves = self._all_counts - counts, ~leaves
            removed = self._all_removed - removed
        had = counts[self.words]
        left = had - removed
        tokens = counts.sum() - np.bincount(self.groups, self._lengths * leaves)
        tokens -= self._per_group(left * ~self.survives) + self._unslotted(counts * self.fragile)
        below = _finite_log(tokens + alpha * self.vocabulary)

        def above(log: Log) -> Vector:
            then = log(left + alpha) * self.survives
            if self.why is None:
                return self._per_text(then)
            whole = self.why.values @ log(counts[self.why.columns] + alpha)
            return whole + self._per_group(self.x[self.words] * (then - log(had + alpha)))

        return _sum_of_logs(above, alpha) - self._known * below[self.groups]

    def _coins(self, place: int, alpha: float) -> Vector:
        """Bernoulli: Σ ln P(present) for the text's words, and ln P(absent) for all the others."""
        df, sizes = self._counts[place], self.sizes[:, place]
        had, size = df[self.words], sizes[self.group_rows[self.slot_groups]]
        left = had - self.removed[[place]].toarray()[0]
        ours = self.slotted & (self.why is not None)  # the words of `why`'s text

        def total(log: Log) -> Vector:
            def coin(present: NDArray | bool, holders: Vector, size: NDArray) -> Vector:
                agreeing = np.where(present, holders, size - holders)
                return log((agreeing + alpha) / (np.maximum(size, 1) + 2 * alpha))

            # Start from the whole model's counts, then correct the group's words.
            distinct, which = np.unique(sizes, return_inverse=True)
            sums = np.array([coin(ours, df, n).sum() for n in distinct])[which[self.group_rows]]
            then = coin(ours[self.words], left, size) * self.survives
            sums += self._per_group(then - coin(ours[self.words], had, size))
            if self.why is None:  # so far each text has had no words: swap its own in
                swaps = coin(True, left, size) * self.survives - then
                return sums[self.groups] + self._per_text(swaps)

            def unslotted(gone: int) -> Vector | int:
                size = self.features.class_sizes[place] - gone
                changes = coin(False, df - gone, size) * ~self.fragile - coin(False, df, size)
                return self._unslotted(changes * ~self.slotted)

            return sums + np.where(self.features.labels == place, unslotted(1), unslotted(0))

        return _sum_of_logs(total, alpha)

    @cached_property
    def _known(self) -> Vector:
        """Σ x: how much of the scored text is still in the vocabulary."""
        if self.why is None:
            return self._per_text(self.survives)
        return self.x.sum() - self._per_group(self.x[self.words] * ~self.survives)

    @cached_property
    def _lengths(self) -> Vector:
        return self.features.matrix @ ~self.fragile

    @cached_property
    def _holds(self) -> csr_array:
        return presence(self.features.counts)

    @cached_property
    def _counts(self) -> Matrix:
        """Classes × vocabulary. Where every word has slots, adding those up is the quicker way."""
        if self.why:
            return class_counts(self.features, self.recipe)
        by_word = self.removed.data, self.words[self.removed.indices], self.removed.indptr
        return csr_array(by_word, (self.removed.shape[0], self.features.size)).toarray()

    @cached_property
    def _all_counts(self) -> Vector:
        return self._counts.sum(axis=0)

    @cached_property
    def _all_removed(self) -> Vector:
        return self.removed.sum(axis=0)

    @cached_property
    def _log_priors(self) -> Matrix:
        if self.recipe.prior is None:
            return bayes.log(self.sizes / self.sizes.sum(axis=1, keepdims=True))
        distinct, which = np.unique(self.sizes, axis=0, return_inverse=True)
        priors = [class_priors(self.features, self.recipe, sizes) for sizes in distinct]
        return bayes.log(np.array(priors))[which]

    def _per_group(self, by_slot: NDArray) -> NDArray:
        return np.bincount(self.slot_groups, by_slot, len(self.group_rows))

    def _per_text(self, by_slot: NDArray) -> Vector:
        return (self.cells @ by_slot)[self.cell_rows]

    def _unslotted(self, by_word: NDArray) -> Vector | int:
        """Added up over each training text's words. Without `why`, every word has its slots."""
        return self._holds @ by_word if self.why else 0


def _slots(
    matrix: csr_array, order: Indices, groups: Indices, slotted: Flags
) -> tuple[csc_array, Indices, Indices]:
    """The matrix as texts (in `order`) × slots, then each slot's group and word."""
    words = np.flatnonzero(slotted)
    # With the texts in order of group, each word's cells fall into one run for each group.
    cells = (matrix if slotted.all() else matrix[:, words])[order].tocsc()
    cell_groups = groups[order].astype(np.int32).take(cells.indices)
    is_edge = np.zeros(cells.nnz + 1, bool)
    is_edge[1:-1] = cell_groups[1:] != cell_groups[:-1]
    is_edge[cells.indptr] = True
    edges = np.flatnonzero(is_edge).astype(cells.indptr.dtype)
    shape = len(groups), len(edges) - 1
    by_slot = csc_array((cells.data.astype(float), cells.indices, edges), shape)
    cell_words, firsts = np.repeat(words, np.diff(cells.indptr)), edges[:-1]
    return by_slot, cell_groups.take(firsts).astype(np.intp), cell_words.take(firsts)


def _sizes_left(features: Features, groups: Indices) -> tuple[Indices, Indices]:
    """Rows of class sizes, and which row each group leaves. Lone texts of a class share one."""
    classes, several = len(features.class_ids), np.bincount(groups) > 1
    rows = np.empty(len(several), np.intp)
    rows[groups] = features.labels
    rows[several] = classes + np.arange(several.sum())
    gone, together = np.eye(classes + several.sum(), classes, dtype=int), several[groups]
    np.add.at(gone, (rows[groups[together]], features.labels[together]), 1)
    return features.class_sizes - gone, rows


def _sum_of_logs(total: Callable[[Log], Vector], alpha: float) -> Vector:
    """`total(ln)`. At α = 0 the zeros are counted apart: −∞ could not be subtracted again."""
    if alpha:
        return total(_finite_log)
    return np.where(total(lambda values: 1.0 * (values <= 0)) > 0, -np.inf, total(_finite_log))


def _finite_log(values: NDArray) -> NDArray:
    """ln, but 0 where there is none."""
    return np.log(values if values.min(initial=1) > 0 else np.where(values > 0, values, 1))
