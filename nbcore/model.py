"""A trained classifier: its features, its arithmetic and the names of its classes."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nbcore import bayes
from nbcore.bag import count_terms
from nbcore.corpus import Corpus, Indices
from nbcore.errors import InputError
from nbcore.explain import Explanation, explain
from nbcore.features import Features, Matrix, fit_features
from nbcore.lazy import cached_property
from nbcore.recipe import Recipe
from nbcore.weights import Vector


@dataclass(frozen=True, eq=False)
class Model:
    recipe: Recipe
    features: Features
    scorer: bayes.Scorer

    def __repr__(self) -> str:
        return f"Model({self.recipe.classifier}, {self.classes}, {self.features.size:,} terms)"

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return class_names(self.features)

    @property
    def vocabulary(self) -> tuple[str, ...]:
        return self.features.vocabulary

    @property
    def counts(self) -> Matrix:
        return class_counts(self.features, self.recipe)

    @property
    def priors(self) -> dict[str, float]:
        shares = class_priors(self.features, self.recipe)
        return dict(zip(self.classes, shares.tolist(), strict=True))

    @property
    def has_prior(self) -> bool:
        return self.recipe.kind.has_prior

    @property
    def ignores_repeats(self) -> bool:
        return self.recipe.kind.on_presence or self.features.recipe.weighting == "binary"

    @property
    def is_margin(self) -> bool:
        return self.recipe.kind.is_margin

    @property
    def fractions(self) -> bayes.Fractions | None:
        return None if isinstance(self.scorer, bayes.Gaussian) else self.scorer.fractions

    def explain(self, text: str) -> Explanation:
        return explain(self, text)

    def predict(self, texts: Iterable[str]) -> list[str | None]:
        """One label for each text; None where `explain` gives no verdict."""
        names = [*self.classes, None]  # NO_VERDICT is −1: the last place
        return [names[winner] for winner in bayes.winners(self.scores(texts))]

    def scores(self, texts: Iterable[str]) -> Matrix:
        """Texts × classes."""
        listed = list(texts)
        if isinstance(texts, str) or not all(isinstance(text, str) for text in listed):
            raise InputError('Give a list of strings, such as ["great fun"].')
        return self.scorer.scores(self.features.transform(self.features.bag.terms.count(listed)))

    def score_rows(self, rows: Indices) -> Matrix:
        """The scores of texts of the corpus, which are counted already."""
        return self.scorer.scores(self.features.transform(self.features.bag.counts[rows]))

    def predict_rows(self, rows: Indices) -> Indices:
        """The verdicts on texts of the corpus, comparable with `corpus.class_ids`."""
        class_ids = np.append(self.features.class_ids, bayes.NO_VERDICT)
        return class_ids[bayes.winners(self.score_rows(rows))]


def train(corpus: Corpus, recipe: Recipe | None = None) -> Model:
    """Learn from all of the corpus."""
    recipe = recipe or Recipe()
    corpus.require_two_classes()
    return fit(fit_features(count_terms(corpus, recipe), for_features(recipe)), recipe)


def for_features(recipe: Recipe) -> Recipe:
    """The settings that decide the matrix. The TF-IDF vote brings its own weighting."""
    if recipe.classifier == "tfidf_vote":
        recipe = recipe.but(weighting="tfidf")
    return recipe.up_to("sublinear_tf")


def fit(features: Features, recipe: Recipe) -> Model:
    return Model(recipe, features, fit_scorer(features, recipe))


def fit_scorer(features: Features, recipe: Recipe) -> bayes.Scorer:
    if len(features.class_ids) < 2:
        only = class_names(features)[0]
        raise InputError(f"The training part has only one class ({only}): training needs two.")
    if recipe.kind.naive_bayes:
        return _naive_bayes(features, recipe)
    from nbcore.baselines import fit_baseline

    return fit_baseline(features, recipe)


def class_names(features: Features) -> tuple[str, ...]:
    return tuple(features.bag.corpus.classes[index] for index in features.class_ids)


def class_priors(features: Features, recipe: Recipe, sizes: Indices | None = None) -> Vector:
    """The classes' shares of the training texts, unless the recipe sets one by hand."""
    shares = bayes.priors(features.class_sizes if sizes is None else sizes)
    if recipe.prior is None or recipe.prior_class is None:
        return shares
    if recipe.prior_class not in features.bag.corpus.classes:
        raise InputError(f"The prior is for the class {recipe.prior_class}, which is not here.")
    chosen = np.array([name == recipe.prior_class for name in class_names(features)])
    if not shares[chosen].any() or not shares[~chosen].any():  # a fold that lacks one side
        return shares
    return np.where(chosen, recipe.prior, shares / shares[~chosen].sum() * (1 - recipe.prior))


def class_counts(features: Features, recipe: Recipe) -> Matrix:
    """Classes × vocabulary: what training adds up. Some models count texts, not tokens."""
    return features.class_df if recipe.kind.counts == "texts" else features.class_totals


def from_counts(recipe: Recipe, log_prior: Vector, counts: Matrix, sizes: Indices) -> bayes.Scorer:
    if recipe.classifier == "bernoulli":
        return bayes.bernoulli(log_prior, counts, sizes, recipe.alpha)
    if recipe.kind.counts == "others":
        return bayes.complement(counts, recipe.alpha)
    return bayes.multinomial(log_prior, counts, recipe.alpha)


def _naive_bayes(features: Features, recipe: Recipe) -> bayes.Scorer:
    log_prior, sizes = bayes.log(class_priors(features, recipe)), features.class_sizes
    if recipe.classifier != "gaussian":
        return from_counts(recipe, log_prior, class_counts(features, recipe), sizes)
    mean = features.class_totals / sizes[:, None]
    return bayes.gaussian(log_prior, mean, _variance(features, mean), bayes.priors(sizes))


def _variance(features: Features, mean: Matrix) -> Matrix:
    """The mean of (x − μ)², in which each zero that the sparse matrix leaves out adds μ²."""
    matrix, sizes = features.matrix, features.class_sizes[:, None]
    cell_classes = np.repeat(features.labels, np.diff(matrix.indptr))
    filled = features.sum_by_class((matrix.data - mean[cell_classes, matrix.indices]) ** 2)
    return (filled + (sizes - features.class_df) * mean**2) / sizes
