"""The verdicts on each fold, from a model that learnt only from the other folds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from nbcore import bayes
from nbcore.bag import Bag
from nbcore.corpus import Indices
from nbcore.features import Features, Matrix, fit_features
from nbcore.model import class_counts, class_priors, fit, for_features, from_counts
from nbcore.recipe import Recipe
from nbcore.tokens import Flags


def only_counts(recipe: Recipe) -> bool:
    """Whether the model is a sum over texts, so that taking texts out is a subtraction.

    IDF and frequency cut-offs are not: they change what every other text adds.
    """
    cut_offs = (recipe.min_df, recipe.max_df, recipe.max_features) != (1, 1, None)
    counted = recipe.kind.from_counts
    return counted and recipe.weighting != "tfidf" and not cut_offs


def fold_verdicts(
    bag: Bag, recipe: Recipe, alphas: Sequence[float], rows: Indices, fold_ids: Indices
) -> Iterator[Indices]:
    """For each fold in turn: alphas × the fold's texts. The counting is shared by all alphas."""
    whole = fit_features(bag, for_features(recipe), rows)
    score = _by_subtracting if only_counts(recipe) else _by_training
    for fold in range(fold_ids.max() + 1):
        held = fold_ids == fold
        taught = np.flatnonzero(np.bincount(bag.corpus.class_ids[rows[~held]]))
        if len(taught) == 1:  # a model that has met one class can only say that class
            yield np.full((len(alphas), held.sum()), taught[0])
        else:
            winners = [bayes.winners(scores) for scores in score(whole, held, recipe, alphas)]
            yield np.append(taught, bayes.NO_VERDICT)[np.array(winners)]


def _by_training(
    whole: Features, held: Flags, recipe: Recipe, alphas: Sequence[float]
) -> Iterator[Matrix]:
    features = fit_features(whole.bag, for_features(recipe), whole.rows[~held])
    texts = features.transform(whole.bag.counts[whole.rows[held]])
    for alpha in alphas:
        yield fit(features, recipe.but(alpha=alpha)).scorer.scores(texts)


def _by_subtracting(
    whole: Features, held: Flags, recipe: Recipe, alphas: Sequence[float]
) -> Iterator[Matrix]:
    """The other folds' counts are the total minus this fold's."""
    fold = replace(whole, rows=whole.rows[held], counts=whole.counts[held])
    sizes, counts = whole.class_sizes.copy(), class_counts(whole, recipe).copy()
    its_classes = np.searchsorted(whole.class_ids, fold.class_ids)
    sizes[its_classes] -= fold.class_sizes
    counts[its_classes] -= class_counts(fold, recipe)
    # A word, or a class, that only this fold has is unknown to the model that judges it.
    known, taught = np.flatnonzero(counts.any(axis=0)), sizes > 0
    counts, texts = counts[taught].take(known, axis=1), fold.matrix[:, known]
    log_prior = bayes.log(class_priors(whole, recipe, sizes))[taught]
    for alpha in alphas:
        yield from_counts(recipe.but(alpha=alpha), log_prior, counts, sizes[taught]).scores(texts)
