"""Cross-validation: every text is judged by a model that saw neither it nor a copy of it.

The vocabulary, the IDF and the cut-offs are learnt inside each fold.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from nbcore import bayes
from nbcore.corpus import Corpus, Indices
from nbcore.counting import count_terms
from nbcore.counting.bag import Bag
from nbcore.errors import InputError
from nbcore.evaluate.metrics import Metrics, Share
from nbcore.evaluate.subtraction import Subtraction, can_subtract
from nbcore.features import Features, Flags, fit_features
from nbcore.model import fit
from nbcore.recipe import Recipe
from nbcore.splitting import SMALLEST_TO_SPLIT, fold_numbers

ALPHAS = (0.001, 0.01, 0.05, 0.1, 0.3, 0.5, 1.0, 2.0, 5.0, 10.0)
FOLDS = 10
EACH_TEXT = "Leave one out"  # in place of a number of folds
MOST_RETRAININGS = 500  # for leave-one-out where texts cannot be subtracted
NO_SAMPLE = "Only random rows can be scored, and there are too few. Label some on My data."


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(Metrics):
    """The verdicts of all the folds together."""

    rows: Indices  # the texts, as rows of the corpus
    fold_ids: Indices

    @property
    def folds(self) -> list[Share]:
        """How many texts of each fold were right."""
        right, sizes = np.bincount(self.fold_ids, self.is_right), np.bincount(self.fold_ids)
        return list(map(Share, right.astype(int).tolist(), sizes.tolist()))


Sweep = dict[float, CrossValidation]
Learner = Callable[[Features, Indices], Indices]  # learns from the features, then judges those rows


def cross_validate(
    corpus: Corpus, recipe: Recipe | None = None, folds: int | str = FOLDS, seed: int = 0
) -> CrossValidation:
    recipe = recipe or Recipe()
    return sweep_alpha(corpus, recipe, [recipe.alpha], folds, seed)[recipe.alpha]


def sweep_alpha(
    corpus: Corpus,
    recipe: Recipe | None = None,
    alphas: Iterable[float] = ALPHAS,
    folds: int | str = FOLDS,
    seed: int = 0,
) -> Sweep:
    """Cross-validate each α on the same folds. To choose one, pass only the training texts."""
    recipe, rows = recipe or Recipe(), np.arange(len(corpus))
    corpus.require_two_classes()
    *_, sweep = sweep_steps(count_terms(corpus, recipe), recipe, rows, alphas, folds, seed)
    assert isinstance(sweep, dict)
    return sweep


def leave_one_out(corpus: Corpus, recipe: Recipe | None = None) -> CrossValidation:
    """A fold for each text, which takes its copies with it."""
    return cross_validate(corpus, recipe, EACH_TEXT)


def best_alpha(sweep: Sweep) -> float:
    """Of equally accurate values, the one that smooths most."""
    return max(sweep, key=lambda alpha: (sweep[alpha].accuracy, alpha))


def different_texts(corpus: Corpus, rows: Indices) -> int:
    """The most folds that there can be."""
    return len(np.unique(corpus.originals[rows]))


def small_folds(corpus: Corpus) -> int:
    """For a corpus with nothing held out: a fold for each text, unless there are many."""
    return min(different_texts(corpus, np.arange(len(corpus))), SMALLEST_TO_SPLIT)


def cross_validated(learn: Learner, bag: Bag, recipe: Recipe) -> Metrics:
    """A fair score for any learner, on a corpus of which no text is held out."""
    corpus, rows = bag.corpus, np.arange(len(bag.corpus))
    fold_ids = _deal(corpus, recipe, rows, small_folds(corpus), recipe.seed)
    if corpus.unscored:
        raise InputError(NO_SAMPLE)
    verdicts = np.empty_like(rows)
    for held, judged in _retrained_folds(learn, bag, recipe, rows, fold_ids):
        verdicts[held] = judged
    return Metrics(corpus.true_ids, verdicts, corpus.classes)


def sweep_steps(
    bag: Bag, recipe: Recipe, rows: Indices, alphas: Iterable[float], folds: int | str, seed: int
) -> Iterator[float | Sweep]:
    """Job: the share done so far, and last of all the result. All alphas share the counting."""
    alphas = [recipe.but(alpha=alpha).alpha for alpha in alphas]
    if not alphas:
        raise InputError("Give at least one value of α.")
    fold_ids = _deal(bag.corpus, recipe, rows, folds, seed)

    def learn(features: Features, held: Indices) -> Indices:
        texts = features.matrix_of_rows(held)
        scores = (fit(features, recipe.but(alpha=alpha)).scorer.scores(texts) for alpha in alphas)
        winners = np.array([bayes.winners(each) for each in scores])
        return np.append(features.class_ids, bayes.NO_VERDICT)[winners]

    verdicts = np.empty((len(alphas), len(rows)), np.intp)
    if can_subtract(recipe):
        without = Subtraction(fit_features(bag, recipe, rows), recipe, fold_ids)
        for done, alpha in enumerate(alphas):
            verdicts[done] = without.verdicts(alpha)
            yield (done + 1) / len(alphas)
    else:
        for done, (held, judged) in enumerate(_retrained_folds(learn, bag, recipe, rows, fold_ids)):
            verdicts[:, held] = judged
            yield (done + 1) / (int(fold_ids.max()) + 1)
    yield {
        alpha: _scored(bag.corpus, rows, predicted, fold_ids)
        for alpha, predicted in zip(alphas, verdicts, strict=True)
    }


def _deal(corpus: Corpus, recipe: Recipe, rows: Indices, folds: int | str, seed: int) -> Indices:
    """The fold of each of `rows`."""
    if (texts := different_texts(corpus, rows)) < 2:
        raise InputError("Every text is a copy of the same one: cross-validation needs two.")
    if isinstance(folds, Integral) and 2 <= folds <= texts:
        return fold_numbers(corpus, int(folds), Recipe(seed=seed).seed, rows)
    if str(folds) != EACH_TEXT:
        raise InputError(
            f"folds must be a whole number from 2 to the number of different texts ({texts:,}), "
            f"not {folds!r:.60}."
        )
    if texts > MOST_RETRAININGS and not can_subtract(recipe):
        raise InputError(
            f"With these settings, leave-one-out means training {texts:,} times; the limit is "
            f"{MOST_RETRAININGS:,}. Use ten folds, or multinomial Naive Bayes without TF-IDF, a "
            "maximum document frequency or a cap on the vocabulary, which needs no retraining."
        )
    return np.unique(corpus.originals[rows], return_inverse=True)[1]


def _retrained_folds(
    learn: Learner, bag: Bag, recipe: Recipe, rows: Indices, fold_ids: Indices
) -> Iterator[tuple[Flags, Indices]]:
    """Each fold's texts among `rows`, and the verdicts of a learner that saw only the others."""
    for fold in range(fold_ids.max() + 1):
        held = fold_ids == fold
        taught = np.flatnonzero(np.bincount(bag.corpus.class_ids[rows[~held]]))
        if len(taught) == 1:  # a model that has met one class can only say that class
            yield held, taught
        else:
            yield held, learn(fit_features(bag, recipe, rows[~held]), rows[held])


def _scored(corpus: Corpus, rows: Indices, verdicts: Indices, fold_ids: Indices) -> CrossValidation:
    if corpus.unscored:
        kept = ~np.isin(rows, corpus.unscored)
        if not kept.any():
            raise InputError(NO_SAMPLE)
        rows, verdicts = rows[kept], verdicts[kept]
        fold_ids = np.unique(fold_ids[kept], return_inverse=True)[1]
    return CrossValidation(corpus.true_ids[rows], verdicts, corpus.classes, rows, fold_ids)
