"""A fair score for any learner, on a corpus of which no text is held out."""

import numpy as np

from nbcore.corpus import Corpus
from nbcore.counting.bag import Bag
from nbcore.errors import InputError
from nbcore.evaluate.cross_validation import Learner, different_texts, retrained_folds
from nbcore.evaluate.metrics import Metrics
from nbcore.recipe import Recipe
from nbcore.splitting import SMALLEST_TO_SPLIT, fold_numbers


def small_folds(corpus: Corpus) -> int:
    """For a corpus with nothing held out: a fold for each text, unless there are many."""
    return min(different_texts(corpus, np.arange(len(corpus))), SMALLEST_TO_SPLIT)


def cross_validated(learn: Learner, bag: Bag, recipe: Recipe) -> Metrics:
    corpus, folds = bag.corpus, small_folds(bag.corpus)
    if folds < 2:
        raise InputError("Every text is a copy of the same one, so none is left to test on.")
    fold_ids, verdicts = fold_numbers(corpus, folds, recipe.seed), np.empty(len(corpus), np.intp)
    for held, judged in retrained_folds(learn, bag, recipe, np.arange(len(corpus)), fold_ids):
        verdicts[held] = judged
    return Metrics(corpus.class_ids, verdicts, corpus.classes)
