"""A trained classifier: `train(corpus)` makes one, and `explain(text)` shows how it decides."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nbcore import bayes
from nbcore.classifiers import fit_another
from nbcore.classifiers.variants import Scorer
from nbcore.corpus import Corpus, Indices
from nbcore.counting import count_terms
from nbcore.counting.bag import UNKNOWN
from nbcore.counting.weights import weigh_one
from nbcore.errors import InputError, one_column
from nbcore.explain import Evidence
from nbcore.features import Features, Matrix, Vector, fit_features
from nbcore.lazy import cached_property
from nbcore.recipe import Recipe
from nbcore.text.tokenizers import Tokens
from nbcore.tokens import Trace, ngrams, trace


@dataclass(frozen=True, eq=False)
class Model:
    recipe: Recipe
    features: Features
    scorer: Scorer

    def __repr__(self) -> str:
        return f"Model({self.recipe.classifier}, {self.classes}, {self.features.size:,} terms)"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.features.classes

    @property
    def vocabulary(self) -> tuple[str, ...]:
        return self.features.vocabulary

    @property
    def priors(self) -> dict[str, float]:
        shares = bayes.class_priors(self.features, self.recipe)
        return dict(zip(self.classes, shares.tolist(), strict=True))

    @property
    def has_prior(self) -> bool:
        return self.recipe.kind.has_prior

    @property
    def is_margin(self) -> bool:
        return self.recipe.kind.is_margin

    @property
    def fractions(self) -> bayes.Fractions | None:
        return self.scorer.fractions

    def explain(self, text: str) -> "Explanation":
        """Count the text's terms, and look up what each known one adds to each class."""
        if not isinstance(text, str):
            raise InputError(f"explain takes one string, not a {type(text).__name__}.")
        features, steps = self.features, trace(text, self.recipe)
        found = features.columns(tokens := steps.tokens)
        tally = Counter(zip(ngrams(tokens, self.recipe), found.tolist(), strict=True))
        known = [(term, column) for term, column in tally if column != UNKNOWN]
        columns = np.array([column for _, column in known], np.intp)
        counts = np.array([tally[pair] for pair in known], np.intp)
        values = weigh_one(counts, features.df[columns], len(features.rows), features.recipe)
        return Explanation(
            model=self,
            classes=self.classes,
            trace=steps,
            found=found,
            reading_order=[term for term, _ in tally],
            terms=[term for term, _ in known],
            unknown=[term for term, column in tally if column == UNKNOWN],
            columns=columns,
            counts=counts,
            values=values,
            bias=self.scorer.bias,
            word_scores=self.scorer.word_scores(columns, values),
            absent_scores=self.scorer.absent_scores(columns),
        )

    def predict(self, texts: Iterable[str]) -> list[str | None]:
        """One label for each text; None where `explain` gives no verdict."""
        names = [*self.classes, None]  # NO_VERDICT is −1: the last place
        return [names[winner] for winner in bayes.winners(self.scores(texts))]

    def scores(self, texts: Iterable[str]) -> Matrix:
        """Texts × classes."""
        listed = one_column(texts, "texts")
        if not all(isinstance(text, str) for text in listed):
            raise InputError('Give a list of strings, such as ["great fun"].')
        return self.scorer.scores(self.features.weighted(self.features.count(listed)))

    def score_rows(self, rows: Indices) -> Matrix:
        """The scores of texts of the corpus, which are counted already."""
        return self.scorer.scores(self.features.matrix_of_rows(rows))

    def predict_rows(self, rows: Indices) -> Indices:
        """The verdicts on texts of the corpus, comparable with `corpus.class_ids`."""
        class_ids = np.append(self.features.class_ids, bayes.NO_VERDICT)
        return class_ids[bayes.winners(self.score_rows(rows))]


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Evidence):
    """The evidence in one text, with the model that weighed it and the way from text to terms."""

    model: Model
    trace: Trace
    found: Indices  # the column of each term as it occurs, or UNKNOWN
    reading_order: Tokens  # the distinct terms, known or not
    unknown: Tokens  # those outside the vocabulary: they add nothing
    columns: Indices  # of `terms`
    counts: Indices
    values: Vector  # the counts after weighting

    @cached_property
    def probabilities(self) -> dict[str, float]:
        """Empty for a model whose scores are margins, not probabilities."""
        return {} if self.model.is_margin else self._by_class(bayes.posteriors(self.scores))


def train(corpus: Corpus, recipe: Recipe | None = None) -> Model:
    """Learn from all of the corpus."""
    recipe = recipe or Recipe()
    corpus.require_two_classes()
    bag = count_terms(corpus, recipe)  # how often each term is in each text
    features = fit_features(bag, recipe)  # the vocabulary, and those counts by class
    return fit(features, recipe)  # the priors and the smoothed likelihoods


def fit(features: Features, recipe: Recipe) -> Model:
    return Model(recipe, features, fit_scorer(features, recipe))


def fit_scorer(features: Features, recipe: Recipe) -> Scorer:
    if len(features.classes) < 2:
        only = features.classes[0]
        raise InputError(f"The training part has only one class ({only}): training needs two.")
    if recipe.kind.counts != "tokens":
        return fit_another(features, recipe)
    log_prior = bayes.log(bayes.class_priors(features, recipe))
    return bayes.multinomial(log_prior, features.class_totals, recipe.alpha)
