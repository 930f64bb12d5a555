"""A corpus split as the app splits it, and models of its training part."""

from functools import cache

from nbcore import Recipe, train
from nbcore.counting import count_terms
from nbcore.features import fit_features
from nbcore.model import fit
from nbcore.splitting import hold_out


def app_model(corpus, recipe):
    """As the app trains it: on the training part of the split."""
    rows = hold_out(corpus, recipe.seed).train
    return fit(fit_features(count_terms(corpus, recipe), recipe, rows), recipe)


def parts(corpus, seed=0):
    """The training texts and the held-out ones, each as a corpus of its own."""
    split = hold_out(corpus, seed)
    return corpus.subset(split.train), corpus.subset(split.test)


@cache
def trained_apart(corpus, recipe=Recipe()):  # noqa: B008
    """What the app's model must equal, by the public functions alone."""
    return train(parts(corpus, recipe.seed)[0], recipe)
