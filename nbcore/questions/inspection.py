"""Questions that the lesson asks of a trained model. The answers are the model's own numbers."""

from dataclasses import dataclass, replace

import numpy as np

from nbcore import bayes
from nbcore.classifiers import variants
from nbcore.corpus import Indices
from nbcore.counting.bag import UNKNOWN
from nbcore.counting.weights import presence, weigh_one
from nbcore.explain import contrast, minus
from nbcore.features import Features, Matrix, Vector
from nbcore.model import Explanation, Model
from nbcore.text.languages import lower_case
from nbcore.text.spelling import normalise
from nbcore.tokens import GONE, Trace, tokenize


def word_counts(model: Model) -> Matrix:
    return variants.class_counts(model.features, model.recipe)


def ignores_repeats(model: Model) -> bool:
    return model.recipe.kind.on_presence or model.features.recipe.weighting == "binary"


def word_weights(model: Model) -> Matrix:
    """Classes × vocabulary: the log likelihood; for other models the weight, or the mean."""
    match model.scorer:
        case bayes.Linear(weights=weights):
            return weights
        case variants.Bernoulli(fractions=fractions):
            return bayes.log(fractions.values)
    return model.scorer.mean


def telling_words(model: Model, place: int, most: int) -> tuple[Indices, Vector]:
    """The words that favour a class most over its nearest rival, and by how much."""
    weights = word_weights(model)
    lead = minus(weights[place], np.delete(weights, place, axis=0).max(axis=0))
    # At α = 0 many leads are infinite: among those, the commoner word tells more.
    best = largest(np.where(lead == np.inf, 1e9 + word_counts(model)[place], lead), most)
    best = best[lead[best] > 0]
    return best, lead[best]


def largest(values: Vector | Indices, most: int) -> Indices:
    """The places of the largest values, in order, without sorting all the others."""
    places = np.arange(len(values))
    if len(values) > most:
        least = np.partition(values, -most)[-most]
        places = np.append(np.flatnonzero(values > least), np.flatnonzero(values == least)[:most])
    return places[np.argsort(-values[places], kind="stable")][:most]


def search(features: Features, query: str) -> Indices:
    """The columns whose term holds every word of the query."""
    terms, language = features.bag.terms, features.recipe.language
    tokens = terms.tokens
    if features.recipe.negation or not features.recipe.lowercase:
        tokens = [lower_case(token, language) for token in tokens]
    matches = np.ones(len(terms), bool)
    for word in lower_case(normalise(query), language).split():
        kinds = [np.array([word in token for token in tokens])]
        for keys in terms.keys:
            heads, lasts = np.divmod(keys, len(terms.tokens))
            kinds.append(kinds[-1][heads] | kinds[0][lasts])
        matches &= np.concatenate(kinds)
    return np.flatnonzero(matches[features.terms])


def ranked(model: Model, among: Indices, order: str, pair: tuple[int, int], most: int) -> Indices:
    """The first of these columns: by count, by λ either way, or in the vocabulary's order."""
    if order == "alphabet":
        return among[:most]
    if order == "count":
        return among[largest(word_counts(model).sum(axis=0)[among], most)]
    ratios = contrast(word_weights(model), *pair)[among]
    return among[largest(ratios if order == "highest" else -ratios, most)]


def rescored(why: Explanation, model: Model, times: int = 1) -> Explanation:
    """The same terms, each `times` as often, before a model with the same vocabulary."""
    counts, features, scorer = why.counts * times, model.features, model.scorer
    values = weigh_one(counts, features.df[why.columns], len(features.rows), features.recipe)
    return replace(
        why,
        model=model,
        counts=counts,
        values=values,
        bias=scorer.bias,
        word_scores=scorer.word_scores(why.columns, values),
        absent_scores=scorer.absent_scores(why.columns),
    )


def total(scores: Vector, first: int, second: int) -> float:
    """The gap between two whole scores. If both are infinite there is none: it is NaN."""
    return float(scores[first]) - float(scores[second])


def raw_places(steps: Trace) -> list[int]:
    """Where each finished token stands among the raw ones."""
    return [place for place, token in enumerate(steps.final) if token != GONE]


def token_shares(why: Explanation, pulls: Vector) -> list[float | None]:
    """Share each term's pull among the raw tokens that made it. None: it is in no known term."""
    per_occurrence = dict(zip(why.columns.tolist(), (pulls / why.counts).tolist(), strict=True))
    places, found = raw_places(why.trace), iter(why.found.tolist())
    shares: list[float | None] = [None] * len(why.trace.raw)
    low, high = why.model.recipe.ngram_range
    for n in range(low, high + 1):
        for start in range(len(places) - n + 1):
            if (pull := per_occurrence.get(next(found))) is not None:
                for place in places[start : start + n]:
                    shares[place] = (shares[place] or 0) + pull / n
    return shares


@dataclass(frozen=True, eq=False)
class Progress:
    """Training, stopped after some of the texts."""

    row: int  # the last text read, as a row of the corpus
    label: int
    columns: Indices  # its terms
    added: Vector
    class_sizes: Indices
    vocabulary: int
    fractions: bayes.Fractions  # of those terms, over the vocabulary seen so far


def after(model: Model, texts: int) -> Progress:
    features, corpus = model.features, model.features.bag.corpus
    read, labels = features.matrix[:texts], features.labels[:texts]
    by_text = model.recipe.kind.from_counts and model.recipe.kind.counts == "texts"
    read = presence(read) if by_text else read
    counts = np.vstack([(labels == place) @ read for place in range(len(model.classes))])
    sizes = np.bincount(labels, minlength=len(model.classes))
    row = int(features.rows[texts - 1])
    last, found = read[[texts - 1]], features.columns(tokenize(corpus.texts[row], model.recipe))
    columns = np.array([*dict.fromkeys(found[found != UNKNOWN])], np.intp)  # in reading order
    seen = int(np.count_nonzero(np.bincount(read.indices)))
    totals, outcomes = (sizes.astype(float), 2) if by_text else (counts.sum(axis=1), seen)
    fractions = bayes.Fractions(counts[:, columns], totals, model.recipe.alpha, outcomes)
    added = last[:, columns].toarray()[0]
    return Progress(row, int(labels[-1]), columns, added, sizes, seen, fractions)
