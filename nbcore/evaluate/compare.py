"""Many classifiers, trained and timed on one split; on a small corpus, cross-validated."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from time import perf_counter

import numpy as np

from nbcore import bayes, vader
from nbcore.classifiers import TRAINERS, baselines, variants
from nbcore.classifiers.baselines import as_dictionaries, for_sklearn, linear
from nbcore.corpus import Corpus, Indices
from nbcore.counting import count_terms
from nbcore.errors import OUT_OF_MEMORY, InputError
from nbcore.evaluate.compared_models import recipe_of
from nbcore.evaluate.cross_validation import cross_validated
from nbcore.evaluate.metrics import Metrics
from nbcore.features import Features, fit_features, for_features
from nbcore.model import Model, fit
from nbcore.recipe import Recipe
from nbcore.splitting import Split
from nbcore.vader.polarity import Polarity
from nbcore.vader.rules import Analyser
from nbcore.vader.verdicts import as_classes

INFORMATIVE_FEATURES = 12
MOST_WEIGHTS_SENT = 1_000_000  # a larger model stays in the worker, and shows no word bars
# A kernel SVM's time grows with the square of the number of texts.
KERNEL_TEXTS = 10_000
KERNEL_CHARACTERS = 1_500_000


@dataclass(frozen=True)
class Informative:
    """A term that NLTK finds `ratio` times as likely in one class as in another."""

    term: str
    present: bool
    likeliest: str
    rarest: str
    ratio: float


@dataclass(frozen=True, eq=False)
class Result:
    """How one model did. Times are in seconds, from texts that are counted already."""

    key: str
    metrics: Metrics
    training_seconds: float
    prediction_seconds: float
    weights: int
    scorer: variants.Scorer | None = None  # with the features, enough to explain any text
    informative: tuple[Informative, ...] = ()


@dataclass(frozen=True)
class Refusal:
    key: str
    reason: str


@dataclass(frozen=True)
class Learnt:
    predict: Callable[[Indices], Indices]  # rows of the corpus to their verdicts
    weights: int
    scorer: variants.Scorer | None = None
    informative: Callable[[], tuple[Informative, ...]] = tuple


def compare(
    corpus: Corpus, recipe: Recipe, split: Split, keys: Sequence[str], polarity: Polarity
) -> Iterator[Result | Refusal]:
    """Job: each model's result in turn. One that cannot run does not stop the others."""
    corpus.require_two_classes()
    features = fit_features(count_terms(corpus, recipe), recipe, split.train)
    for key in keys:
        try:
            if key == "vader":
                yield _judge_vader(corpus, split.judged, polarity)
            else:
                yield _train_and_judge(key, features, recipe_of(key, recipe), split)
        except InputError as error:
            yield Refusal(key, str(error))
        except MemoryError:
            yield Refusal(key, OUT_OF_MEMORY)
        except Exception as fault:  # only its type: the message may quote the user's text
            yield Refusal(key, f"It could not learn from these texts ({type(fault).__name__}).")


def weighed_for(recipe: Recipe, features: Features) -> Features:
    """The same vocabulary and counts under this recipe's weighting, with nothing yet added up."""
    return replace(features, recipe=for_features(recipe))


def suits_a_kernel(corpus: Corpus) -> bool:
    return len(corpus) <= KERNEL_TEXTS and corpus.characters <= KERNEL_CHARACTERS


def _train_and_judge(key: str, counts: Features, recipe: Recipe, split: Split) -> Result:
    features, learn = weighed_for(recipe, counts), LEARNERS.get(key, _from_recipe)
    bag, corpus, rows = features.bag, features.bag.corpus, split.judged
    if key in LIBRARIES:
        import_module(LIBRARIES[key])  # before the clock starts
    started = perf_counter()
    learnt = learn(features, recipe)
    trained = perf_counter()
    metrics = Metrics(corpus.true_ids[rows], learnt.predict(rows), corpus.classes)
    seconds = trained - started, perf_counter() - trained
    if not split.holds_out:
        metrics = cross_validated(lambda part, held: learn(part, recipe).predict(held), bag, recipe)
    scorer = learnt.scorer if learnt.weights <= MOST_WEIGHTS_SENT else None
    return Result(key, metrics, *seconds, learnt.weights, scorer, learnt.informative())


def _judge_vader(corpus: Corpus, rows: Indices, polarity: Polarity) -> Result:
    """It learns nothing from the texts, so any of them is a fair test."""
    if not polarity.applies:
        raise InputError(polarity.reason)
    vader.score("")  # reads the word list before the clock starts
    started = perf_counter()
    called = as_classes([vader.score(corpus.texts[row]) for row in rows], corpus.classes, polarity)
    metrics = Metrics(corpus.true_ids[rows], called, corpus.classes)
    return Result("vader", metrics, 0, perf_counter() - started, len(Analyser().lexicon))


def _from_recipe(features: Features, recipe: Recipe) -> Learnt:
    return _from_model(fit(features, recipe))


def _from_model(model: Model) -> Learnt:
    classes, terms = len(model.classes), model.features.size
    if isinstance(model.scorer, variants.Gaussian):  # a mean and a variance; and no bars
        return Learnt(model.predict_rows, classes * (2 * terms + 1))
    return Learnt(model.predict_rows, classes * (terms + 1), model.scorer)


def majority(features: Features, recipe: Recipe) -> Learnt:
    commonest = features.class_ids[features.class_sizes.argmax()]
    return Learnt(lambda rows: np.full(len(rows), commonest), weights=1)


def sgd_svm(features: Features, recipe: Recipe) -> Learnt:
    from sklearn.linear_model import SGDClassifier

    baselines.require_size(features, "an SVM")
    learner = SGDClassifier(loss="hinge", random_state=recipe.seed)
    learner.fit(for_sklearn(features.matrix), features.labels)
    scorer = linear(learner.intercept_, learner.coef_)
    return _from_model(Model(recipe, features, scorer))


def kernel_svm(features: Features, recipe: Recipe) -> Learnt:
    from sklearn.svm import SVC

    if not suits_a_kernel(features.bag.corpus):
        raise InputError(
            f"A kernel SVM is limited to {KERNEL_TEXTS:,} texts and {KERNEL_CHARACTERS:,} "
            "characters here."
        )
    learner = SVC(kernel="rbf", C=recipe.c or 1)
    learner.fit(for_sklearn(features.matrix), features.labels)

    def predict(rows: Indices) -> Indices:
        texts = features.matrix_of_rows(rows)
        return features.class_ids[learner.predict(for_sklearn(texts))]

    return Learnt(predict, learner.support_vectors_.nnz + learner.dual_coef_.nnz)


def nltk_verdicts(features: Features, recipe: Recipe) -> Learnt:
    classifier = baselines.nltk_classifier(features, recipe)
    model = Model(recipe, features, baselines.read_nltk(classifier, features))

    def predict(rows: Indices) -> Indices:
        texts = as_dictionaries(features.matrix_of_rows(rows), model.vocabulary)
        answers = classifier.prob_classify_many(texts)
        logs = [
            [answer.logprob(place) for place in range(len(model.classes))] for answer in answers
        ]
        return np.append(features.class_ids, bayes.NO_VERDICT)[bayes.winners(np.array(logs))]

    def informative() -> tuple[Informative, ...]:
        best = classifier.most_informative_features(INFORMATIVE_FEATURES)
        found = (_informative(model, term, value is True) for term, value in best)
        return tuple(one for one in found if one.likeliest != one.rarest)

    return replace(_from_model(model), predict=predict, informative=informative)


def _informative(model: Model, term: str, present: bool) -> Informative:
    """As NLTK ranks them: among the classes in which it saw the term present, or absent."""
    assert model.fractions
    column = model.vocabulary.index(term)
    shares, texts = model.fractions.values[:, column], model.fractions.counts[:, column]
    if not present:
        shares, texts = 1 - shares, model.features.class_sizes - texts
    ranked = sorted(np.flatnonzero(texts), key=lambda place: (shares[place], -place))
    rarest, likeliest = ranked[0], ranked[-1]
    ratio = float(shares[likeliest] / shares[rarest])
    return Informative(term, present, model.classes[likeliest], model.classes[rarest], ratio)


LEARNERS = {"majority": majority, "nltk": nltk_verdicts, "sgd": sgd_svm, "kernel": kernel_svm}
LIBRARIES = {
    "nltk": "nltk",
    **dict.fromkeys(["logistic", "sgd"], "sklearn.linear_model"),
    **dict.fromkeys(["svm", "nbsvm", "kernel"], "sklearn.svm"),
}
CODE: dict[str, tuple[Callable[..., object], ...]] = {
    **{key: (trainer,) for key, trainer in (TRAINERS | LEARNERS).items()},
    **dict.fromkeys(["multinomial", "binary"], (bayes.multinomial, bayes.likelihoods)),
    "nltk": (baselines.nltk_classifier, nltk_verdicts),
    "vader": (vader.score, vader.verdict),
}


def code_of(key: str) -> str:
    """The source of the functions that run for a model."""
    return "\n\n".join(map(inspect.getsource, CODE[key]))
