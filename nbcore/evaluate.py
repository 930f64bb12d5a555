"""Cross-validation: every text is judged by a model that saw neither it nor a copy of it."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np

from nbcore.bag import count_terms
from nbcore.corpus import Corpus, Indices
from nbcore.errors import InputError
from nbcore.features import fit_features
from nbcore.metrics import Metrics, Share
from nbcore.model import fit, for_features
from nbcore.recipe import Recipe
from nbcore.splitting import fold_numbers


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(Metrics):
    """The verdicts of all the folds together."""

    fold_ids: Indices

    @property
    def folds(self) -> list[Share]:
        """How many texts of each fold were right."""
        right, sizes = np.bincount(self.fold_ids, self.is_right), np.bincount(self.fold_ids)
        return list(map(Share, right.astype(int).tolist(), sizes.tolist()))


def cross_validate(
    corpus: Corpus, recipe: Recipe | None = None, folds: int = 10, seed: int = 0
) -> CrossValidation:
    recipe = recipe or Recipe()
    fold_ids = deal(corpus, folds, seed)
    bag = count_terms(corpus, recipe)
    verdicts = np.empty(len(corpus), np.intp)
    for fold in range(folds):
        held = fold_ids == fold
        features = fit_features(bag, for_features(recipe), np.flatnonzero(~held))
        verdicts[held] = fit(features, recipe).predict_rows(np.flatnonzero(held))
    return CrossValidation(corpus.class_ids, verdicts, corpus.classes, fold_ids)


def deal(corpus: Corpus, folds: int, seed: int) -> Indices:
    corpus.require_two_classes()
    different = len(np.unique(corpus.originals))
    if not isinstance(folds, Integral) or not 2 <= folds <= different:
        raise InputError(
            f"folds must be a whole number from 2 to the number of different texts "
            f"({different:,}), not {folds!r:.60}."
        )
    return fold_numbers(corpus, folds, Recipe(seed=seed).seed)
