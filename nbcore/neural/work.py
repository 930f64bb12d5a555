"""The jobs that run in worker processes. Each yields `Progress`, and the last holds the result.

A worker keeps nothing of a user's between jobs: what was learnt travels as `Trained`.
"""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from time import perf_counter
from typing import Any

import numpy as np

from nbcore.corpus import Corpus, Indices
from nbcore.errors import InputError
from nbcore.evaluate import curves
from nbcore.model import train
from nbcore.neural.ablation import Probabilities, ablate, verdicts
from nbcore.neural.classifier import Classifier
from nbcore.neural.installing import require_installed
from nbcore.neural.probes import Answer, Probe, answer_probes
from nbcore.neural.results import CurvePoint, Epoch, Progress, Reading, Scored, Trained
from nbcore.neural.sampling import MAX_TEST_TEXTS, MAX_TRAINING_TEXTS, curve_samples
from nbcore.recipe import Recipe
from nbcore.vader.polarity import Polarity

TEXTS_PER_UPDATE = 32

Curve = tuple[CurvePoint, ...]
Update = tuple[str, Progress]  # a model's key, and how far it has got


def train_and_score(
    key: str, training: Corpus, test: Corpus, seed: int = 0, polarity: Polarity | None = None
) -> Iterator[Progress[Scored]]:
    """Train one model, with its epochs as they finish, and score it on the test texts."""
    _check_split(training, test)
    yield Progress("Loading the model")
    model = new_model(key, polarity)

    epochs: tuple[Epoch, ...] = ()
    started = perf_counter()
    for progress in model.fit(training, seed):
        epochs = progress.epochs
        yield progress
    fitted = perf_counter()
    probabilities = yield from _score(model, test.texts, epochs)
    finished = perf_counter()

    predictions = verdicts(probabilities, model.trained.classes)
    cuts = {row: cut for row, cut in enumerate(map(model.cut, test.texts)) if cut is not None}
    scored = Scored(
        trained=model.trained,
        probabilities=probabilities,
        predictions=predictions,
        accuracy=_accuracy(predictions, test) if len(test) else None,
        training_seconds=fitted - started,
        prediction_seconds=finished - fitted,
        parameters=model.parameters(),
        cuts=cuts,
        filters=model.filters(training),
    )
    yield Progress("Done", 1, 1, epochs, scored)


def read_text(
    trained: Trained, text: str, towards: str | None = None
) -> Iterator[Progress[Reading]]:
    """Explain one text. Only the part that the model reads is taken apart."""
    yield Progress("Loading the model")
    model = restore(trained)
    yield Progress("Removing words")
    cut = model.cut(text)
    read = text[:cut]
    ablation = ablate(model.probabilities, trained.classes, read, towards)
    phrases = model.phrases(read, ablation.towards)
    reading = Reading(ablation, cut, model.unknown_words(read), phrases, model.neighbours(read))
    yield Progress("Done", 1, 1, result=reading)


def run_probes(trained: Trained, probes: Sequence[Probe]) -> Iterator[Progress[tuple[Answer, ...]]]:
    yield Progress("Loading the model")
    answers = answer_probes(restore(trained).probabilities, trained.classes, probes)
    yield Progress("Done", 1, 1, result=answers)


def learning_curve(
    key: str, training: Corpus, test: Corpus, seed: int = 0, polarity: Polarity | None = None
) -> Iterator[Progress[Curve]]:
    """Test accuracy after training on more and more texts. `result` holds the points so far."""
    _check_split(training, test)
    yield Progress("Loading the model", result=())
    model = new_model(key, polarity)

    def learn(part: Corpus) -> Iterator[Progress[Sequence[str | None]]]:
        yield from model.fit(part, seed)
        probabilities = yield from _score(model, test.texts)
        yield Progress("Done", result=verdicts(probabilities, model.trained.classes))

    yield from _curve(learn, training, test, seed)


def recipe_curve(
    recipe: Recipe, training: Corpus, test: Corpus, seed: int = 0
) -> Iterator[Progress[Curve]]:
    """The learning curve of Naive Bayes, or any other recipe, on the very same samples."""
    _check_split(training, test)

    def learn(part: Corpus) -> Iterator[Progress[Sequence[str | None]]]:
        yield Progress("Done", result=train(part, recipe).predict(test.texts))

    yield from _curve(learn, training, test, seed)


def in_turn(
    job: Callable[..., Iterator[Progress]], models: Mapping[str, object], *arguments: object
) -> Iterator[Update]:
    """`job(model, *arguments)` for each of the models, by key, as one job."""
    for key, model in models.items():
        yield from ((key, step) for step in job(model, *arguments))


def latest(updates: Sequence[Update]) -> dict[str, Any]:
    """Each model's latest result, for those that have one."""
    return {key: step.result for key, step in updates if step.result is not None}


def restore(trained: Trained) -> Classifier:
    model = new_model(trained.key, trained.polarity)
    model.restore(trained)
    return model


def new_model(key: str, polarity: Polarity | None = None) -> Classifier:
    """The heavy libraries are first imported here, so call this in a worker only."""
    require_installed()
    if key == "lstm":
        try:
            from nbcore.neural.lstm import LstmClassifier
        except (ImportError, ValueError) as error:
            raise InputError(
                "Keras cannot load its back end. Install the one that KERAS_BACKEND names, "
                "or unset it to use PyTorch."
            ) from error
        return LstmClassifier()
    if key == "cnn":
        from nbcore.neural.cnn import CnnClassifier

        return CnnClassifier()
    if key == "embeddings":
        from nbcore.neural.embeddings import EmbeddingClassifier

        return EmbeddingClassifier()
    if key == "sentiment":
        from nbcore.neural.sentiment import SentimentClassifier

        return SentimentClassifier(polarity or Polarity())
    raise InputError(f"There is no neural model called {key!r}.")


def _check_split(training: Corpus, test: Corpus) -> None:
    training.require_two_classes()
    if len(training) > MAX_TRAINING_TEXTS or len(test) > MAX_TEST_TEXTS:
        raise InputError(
            f"The neural models take at most {MAX_TRAINING_TEXTS:,} training texts and "
            f"{MAX_TEST_TEXTS:,} test texts. Use a sample."
        )


def _curve(
    learn: Callable[[Corpus], Iterator[Progress]], training: Corpus, test: Corpus, seed: int
) -> Iterator[Progress[Curve]]:
    """The result of `learn` is its verdicts on the test texts."""
    samples = curve_samples(training, seed)
    points: list[CurvePoint] = []

    def add_point(rows: Indices) -> Iterator[Progress[Curve]]:
        stage = f"Training on {len(rows):,} texts"
        for step in learn(training.subset(rows)):
            if step.result is not None:
                points.append(CurvePoint(len(rows), _accuracy(step.result, test)))
            yield Progress(stage, len(points), len(samples), result=tuple(points))

    yield from curves.learning_curve(add_point, samples)


def _score(
    model: Classifier, texts: Sequence[str], epochs: tuple[Epoch, ...] = ()
) -> Generator[Progress, None, Probabilities]:
    probabilities = np.empty((len(texts), len(model.trained.classes)))
    shortest_first = np.argsort([len(text) for text in texts], kind="stable")  # less padding
    for done in range(0, len(texts), TEXTS_PER_UPDATE):
        yield Progress("Judging the held-out texts", done, len(texts), epochs)
        rows = shortest_first[done : done + TEXTS_PER_UPDATE]
        probabilities[rows] = model.probabilities([texts[row] for row in rows])
    return probabilities


def _accuracy(predictions: Sequence[str | None], test: Corpus) -> float:
    if not len(test):
        raise InputError("There are no test texts: the corpus is too small to hold some back.")
    pairs = zip(predictions, test.labels, strict=True)
    return sum(predicted == label for predicted, label in pairs) / len(test)
