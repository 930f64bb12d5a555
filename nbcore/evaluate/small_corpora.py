"""A fair score for any learner, on a corpus of which no text is held out."""

from collections.abc import Callable

import numpy as np

from nbcore.bag import Bag
from nbcore.corpus import Corpus, Indices
from nbcore.errors import InputError
from nbcore.evaluate.cross_validation import different_texts
from nbcore.evaluate.metrics import Metrics
from nbcore.features import Features, fit_features
from nbcore.model import for_features
from nbcore.recipe import Recipe
from nbcore.splitting import SMALLEST_TO_SPLIT, fold_numbers

Judge = Callable[[Features, Indices], Indices]  # learns from the features, then judges those rows


def small_folds(corpus: Corpus) -> int:
    """For a corpus with nothing held out: a fold for each text, unless there are many."""
    return min(different_texts(corpus, np.arange(len(corpus))), SMALLEST_TO_SPLIT)


def cross_validated(judge: Judge, bag: Bag, recipe: Recipe) -> Metrics:
    corpus, folds = bag.corpus, small_folds(bag.corpus)
    if folds < 2:
        raise InputError("Every text is a copy of the same one, so none is left to test on.")
    fold_ids, verdicts = fold_numbers(corpus, folds, recipe.seed), np.empty(len(corpus), np.intp)
    for fold in range(folds):
        held, rest = np.flatnonzero(fold_ids == fold), np.flatnonzero(fold_ids != fold)
        taught = np.unique(corpus.class_ids[rest])
        if len(taught) == 1:  # a model that has met one class can only say that class
            verdicts[held] = taught[0]
        else:
            features = fit_features(bag, for_features(recipe), rest)
            verdicts[held] = judge(features, held)
    return Metrics(corpus.class_ids, verdicts, corpus.classes)
