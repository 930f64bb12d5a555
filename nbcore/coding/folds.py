"""Scores of rows by models that never saw their labels."""

import numpy as np

from nbcore.coding.labelling import UNLABELLED, Labelling
from nbcore.corpus import Corpus, Indices
from nbcore.counting import count_terms
from nbcore.errors import InputError
from nbcore.features import Matrix, fit_features
from nbcore.model import fit
from nbcore.recipe import Recipe
from nbcore.splitting import fold_numbers

NO_FOLD = -1


class Learner:
    """The sheet's texts and then the teacher's, counted once, to train on any part of them."""

    def __init__(self, labelling: Labelling, recipe: Recipe) -> None:
        self.labelling, self.recipe = labelling, recipe
        teacher, classes = labelling.teacher or Corpus([], []), labelling.classes
        # A corpus needs a label in every row. What stands in for a missing one is never taught.
        stand_in = labelling.teaching.classes[0]
        names = [stand_in if place == UNLABELLED else classes[place] for place in labelling.ids]
        corpus = Corpus([*labelling.texts, *teacher.texts], [*names, *teacher.labels])
        self.bag = count_terms(corpus, recipe)
        self.taught = np.append(labelling.labelled, np.arange(len(names), len(corpus)))

    def folds(self, count: int) -> Indices:
        """Each row's fold, or NO_FOLD if it has no label. Copies of a text stay together."""
        folds = np.full(len(self.bag.corpus), NO_FOLD)
        folds[self.taught] = fold_numbers(self.labelling.teaching, count, self.recipe.seed)
        return folds

    def out_of_fold(
        self, recipe: Recipe, folds: Indices, judged: Indices, taught: Indices | None = None
    ) -> Matrix:
        """`judged` × classes: each row's scores by a model of the `taught` rows of other folds."""
        taught = self.taught if taught is None else taught
        scores = np.empty((len(judged), len(self.labelling.classes)))
        for fold in np.unique(folds[judged]):
            held = folds[judged] == fold
            scores[held] = self._scores(recipe, taught[folds[taught] != fold], judged[held])
        return scores

    def _scores(self, recipe: Recipe, taught: Indices, judged: Indices) -> Matrix:
        """A class that was not taught is impossible."""
        corpus, classes = self.bag.corpus, self.labelling.classes
        columns = [classes.index(corpus.classes[at]) for at in np.unique(corpus.class_ids[taught])]
        scores = np.full((len(judged), len(classes)), -np.inf)
        try:
            features = fit_features(self.bag, recipe, taught) if len(columns) > 1 else None
        except InputError:  # these few texts hold no word, so they favour no class
            features = None
        scores[:, columns] = fit(features, recipe).score_rows(judged) if features else 0
        return scores
