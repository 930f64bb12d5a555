"""Every classifier but multinomial Naive Bayes. `recipe.CLASSIFIERS` says what each can do."""

import warnings
from collections.abc import Callable

from nbcore.classifiers.baselines import logistic, nbsvm, nltk, svm, tfidf_vote
from nbcore.classifiers.variants import Scorer, bernoulli, complement, gaussian
from nbcore.features import Features
from nbcore.recipe import Recipe

TRAINERS: dict[str, Callable[[Features, Recipe], Scorer]] = {
    trainer.__name__: trainer
    for trainer in (bernoulli, complement, gaussian, nltk, logistic, svm, nbsvm, tfidf_vote)
}


def fit_another(features: Features, recipe: Recipe) -> Scorer:
    with warnings.catch_warnings():
        # A learner that stops at its last step, short of the optimum, still gives a usable model.
        warnings.filterwarnings("ignore", ".*failed to converge")
        return TRAINERS[recipe.classifier](features, recipe)
