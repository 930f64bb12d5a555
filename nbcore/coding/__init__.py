"""Coding, as surveys call it: from a sheet of open answers to the share of each class.

A `sheet` and the user's `work` on it make a `project`. `study` trains on its labels, `forecast` and
`shares` estimate the classes' shares, and `improve` looks for a better recipe.
"""

from collections.abc import Hashable, Iterable

import numpy as np

from nbcore.coding.folds import Learner
from nbcore.coding.forecast import make_forecast
from nbcore.coding.labelling import UNLABELLED, Labelling
from nbcore.coding.shares import ClassShare, corrected_shares
from nbcore.corpus import Corpus
from nbcore.errors import InputError, is_missing, one_column, spelt_alike
from nbcore.recipe import Recipe

__all__ = ["ClassShare", "estimate_shares"]


def estimate_shares(
    texts: Iterable[str], labels: Iterable[Hashable], recipe: Recipe | None = None
) -> dict[Hashable, ClassShare]:
    """Each class's share of all the texts, with a 95% interval.

    A text without a label has None, NaN or "". The others must be a random sample. Of the recipe,
    only the way from text to terms and the seed are used.
    """
    recipe, given = recipe or Recipe(), spelt_alike(one_column(labels, "labels"))
    blank = [is_missing(label) or not str(label).strip() for label in given]
    named = ("" if gone else label for gone, label in zip(blank, given, strict=True))
    corpus = Corpus(texts, named)
    classes = tuple(filter(None, corpus.classes))
    if not classes:
        raise InputError("No text has a label. Label some that are drawn at random: 100 or more.")
    ids = corpus.class_ids + (UNLABELLED if any(blank) else 0)  # "" is the first in order
    sample = np.flatnonzero(ids != UNLABELLED)
    labelling = Labelling(corpus.texts, classes, ids, ids, sample, sample[:0])
    shares = corrected_shares(labelling, make_forecast(Learner(labelling, recipe)))
    as_given = {corpus.labels[row]: given[row] for row in sample}
    return {as_given[name]: share for name, share in shares.items()}
