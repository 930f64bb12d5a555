"""One text's scores without each training text in turn, with no retraining.

Training is counting, so a text is forgotten by subtraction. Four things change: its class's
counts, the classes' totals, the priors, and the vocabulary, which loses the terms that needed
this text in order to be in it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from nbcore import bayes
from nbcore.explain import Explanation
from nbcore.features import Matrix
from nbcore.model import Model, class_priors
from nbcore.weights import Vector, presence


def has_closed_form(model: Model) -> bool:
    """Not if one text's leaving changes the others' IDF, or lets a term into the vocabulary."""
    recipe = model.recipe
    capped = recipe.max_df < 1 or model.features.size == recipe.max_features
    counted = recipe.kind.counts in ("tokens", "others") and recipe.weighting != "tfidf"
    return not capped and (counted or recipe.kind.counts == "texts")


def by_counts(why: Explanation) -> Explanation:
    """The same text before the nearest model that has the shape of the closed form."""
    model = why.model
    if model.recipe.kind.from_counts and model.recipe.alpha:
        return why
    recipe = model.recipe.but(classifier="multinomial", alpha=1, prior=None, prior_class=None)
    log_prior = bayes.log(class_priors(model.features, recipe))
    scorer = bayes.multinomial(log_prior, model.features.class_totals, recipe.alpha)
    return why.rescored(Model(recipe, model.features, scorer))


def scores_without_each(why: Explanation, classes: Sequence[int]) -> Matrix:
    """`classes` × training texts. NaN where what is left cannot train a model."""
    model, features = why.model, why.model.features
    holds = presence(features.counts)
    fragile = features.df <= model.recipe.min_df  # one text fewer, and the term is dropped
    sizes = features.size - holds @ fragile.astype(float)  # |V| without each text
    words = _bernoulli if model.recipe.kind.counts == "texts" else _multinomial
    scores = np.array([words(why, place, holds, fragile, sizes) for place in classes])
    left = features.class_sizes - np.eye(len(model.classes), dtype=int)  # a row for each label
    if model.recipe.kind.counts == "others":
        scores = -scores
    else:
        with np.errstate(invalid="ignore"):
            priors = np.array([class_priors(features, model.recipe, row) for row in left])
        scores += bayes.log(priors)[:, classes][features.labels].T
    scores[(left[:, classes] == 0)[features.labels].T] = -np.inf
    one_class = (np.count_nonzero(left, axis=1) < 2)[features.labels]
    return np.where(one_class | (sizes == 0), np.nan, scores)


def _multinomial(
    why: Explanation, place: int, holds: csr_array, fragile: NDArray, sizes: Vector
) -> Vector:
    """Σ x · ln(count + α) − Σ x · ln(total + α·|V|), over the text's terms that are left."""
    features, fractions = why.model.features, why.model.fractions
    assert fractions is not None
    counts, alpha, texts = fractions.counts[place], fractions.alpha, len(sizes)
    counted = (features.labels == place) != (why.model.recipe.kind.counts == "others")
    shared = features.matrix[:, why.columns].tocoo()  # where a training text has one of our terms
    text, term = shared.coords
    x, stays = why.values[term], ~fragile[why.columns][term]
    now = _logs(counts[why.columns] + alpha)
    then = _logs(counts[why.columns][term] - counted[text] * shared.data + alpha)
    changes = (np.bincount(text, part, texts) for part in (then * stays - now[:, term]) * x)
    above = (now @ why.values)[:, None] + np.array(list(changes))
    length = why.values.sum() - np.bincount(text, x * ~stays, texts)
    total = counts.sum() - holds @ (counts * fragile) - counted * (features.matrix @ ~fragile)
    return _summed(above) - length * _logs(total + alpha * sizes)[0]


def _bernoulli(
    why: Explanation, place: int, holds: csr_array, fragile: NDArray, sizes: Vector
) -> Vector:
    """Σ ln(texts that agree with ours about the word + α) − |V| · ln(texts + 2α)."""
    features, alpha = why.model.features, why.model.recipe.alpha
    ours = np.isin(np.arange(features.size), why.columns)

    def score(gone: int) -> Vector:
        df, texts = features.class_df[place], features.class_sizes[place] - gone
        lacked, held = (_logs(np.where(ours, d, texts - d) + alpha) for d in (df, df - gone))
        above = lacked.sum(axis=1)[:, None] + (holds @ (held * ~fragile - lacked).T).T
        return _summed(above) - sizes * _logs(np.array(texts + 2 * alpha))[0]

    return np.where(features.labels == place, score(gone=1), score(gone=0))


def _logs(values: NDArray) -> Matrix:
    """Logarithms, and under them a count of the zeros: −∞ could not be subtracted again."""
    return np.array([np.log(np.where(values > 0, values, 1)), values <= 0])


def _summed(logs: Matrix) -> Vector:
    return np.where(logs[1] > 0, -np.inf, logs[0])
