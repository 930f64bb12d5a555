"""Several neural models in one job, and their scores in the form that a comparison takes."""

from collections.abc import Iterator, Sequence

import numpy as np

from nbcore import bayes
from nbcore.corpus import Corpus, Indices
from nbcore.evaluate.compare import Result
from nbcore.evaluate.metrics import Metrics
from nbcore.neural import work
from nbcore.neural.probes import Probe
from nbcore.neural.results import Progress, Scored, Trained
from nbcore.recipe import Recipe
from nbcore.vader.polarity import Polarity

Update = tuple[str, Progress]  # a model's key, and how far it has got

NAIVE_BAYES = "multinomial"


def read_all(models: Sequence[Trained], text: str, towards: str | None) -> Iterator[Update]:
    for model in models:
        yield from ((model.key, step) for step in work.read_text(model, text, towards))


def probe_all(models: Sequence[Trained], probes: Sequence[Probe]) -> Iterator[Update]:
    for model in models:
        yield from ((model.key, step) for step in work.run_probes(model, probes))


def curves(
    keys: Sequence[str], recipe: Recipe, training: Corpus, test: Corpus, polarity: Polarity
) -> Iterator[Update]:
    """Naive Bayes' learning curve, then each model's, on the very same samples."""
    seed = recipe.seed
    yield from ((NAIVE_BAYES, step) for step in work.recipe_curve(recipe, training, test, seed))
    for key in keys:
        yield from (
            (key, step) for step in work.learning_curve(key, training, test, seed, polarity)
        )


def results(updates: Sequence[Update]) -> dict:
    """Each model's latest result, for those that have one."""
    return {key: step.result for key, step in updates if step.result is not None}


def as_result(scored: Scored, corpus: Corpus, rows: Indices) -> Result:
    """`rows` are the texts of the corpus that the model was scored on."""
    places = {None: bayes.NO_VERDICT} | {name: at for at, name in enumerate(corpus.classes)}
    verdicts = np.array([places[label] for label in scored.predictions])
    metrics = Metrics(corpus.class_ids[rows], verdicts, corpus.classes)
    seconds = scored.training_seconds, scored.prediction_seconds
    return Result(scored.trained.key, metrics, *seconds, scored.parameters)
