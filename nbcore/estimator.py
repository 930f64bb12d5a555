"""`train` as a scikit-learn estimator, for grid searches, pipelines and one's own code."""

from collections.abc import Iterable
from dataclasses import fields
from inspect import Parameter, Signature
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from nbcore import bayes
from nbcore.corpus import Corpus
from nbcore.errors import one_column, spelt_alike
from nbcore.features import Matrix
from nbcore.model import train
from nbcore.recipe import Recipe

DEFAULTS = {field.name: field.default for field in fields(Recipe)}


class TextClassifier(ClassifierMixin, BaseEstimator):
    """Takes texts, not a matrix. Its parameters are `Recipe`'s fields; `model_` explains."""

    def __init__(self, **settings: Any) -> None:
        if unknown := settings.keys() - DEFAULTS.keys():
            raise TypeError(f"TextClassifier has no parameter {min(unknown)!r}.")
        self.__dict__.update(DEFAULTS | settings)

    # scikit-learn reads the parameters off this signature, and so does `help`.
    __init__.__signature__ = Signature(  # type: ignore[attr-defined]
        [Parameter("self", Parameter.POSITIONAL_ONLY)]
        + [Parameter(name, Parameter.KEYWORD_ONLY, default=d) for name, d in DEFAULTS.items()]
    )

    @property
    def recipe(self) -> Recipe:
        return Recipe(**self.get_params())

    def fit(self, X: Iterable[str], y: Iterable[Any]) -> Self:
        labels = spelt_alike(one_column(y, "labels"))
        corpus = Corpus(X, labels)
        self.model_ = train(corpus, self.recipe)
        # The model names its classes by strings, in which 10 comes before 2.
        self.classes_, first = np.unique(np.array(labels), return_index=True)
        self._columns = corpus.class_ids[first]
        return self

    def predict(self, X: Iterable[str]) -> NDArray:
        """scikit-learn has no "no verdict": a tie goes to the first of the classes in it."""
        best = self._scores(X).argmax(axis=1)
        return self.classes_[best]

    @available_if(lambda self: not self.recipe.kind.is_margin)
    def predict_proba(self, X: Iterable[str]) -> Matrix:
        shares = bayes.posteriors(self._scores(X))
        # At α = 0 every class can be impossible, but the row must still add up to 1.
        return np.where(shares.any(axis=1, keepdims=True), shares, 1 / len(self.classes_))

    @available_if(lambda self: not self.recipe.kind.is_margin)
    def predict_log_proba(self, X: Iterable[str]) -> Matrix:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    @available_if(lambda self: self.recipe.kind.is_margin)
    def decision_function(self, X: Iterable[str]) -> NDArray:
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def _scores(self, X: Iterable[str]) -> Matrix:
        check_is_fitted(self)
        return self.model_.scores(X)[:, self._columns]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
