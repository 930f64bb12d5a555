"""The networks that this user has trained, and the baselines that they are held against.

A network belongs to one corpus and one split. Its weights stay on the server, in memory. The
browser keeps only a note that it was trained, so that it is either found again or missed aloud.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from nbcore import jobs, neural
from nbcore.corpus import Corpus
from nbcore.evaluate.compared_models import recipe_of
from nbcore.features import Features, fit_features
from nbcore.model import Model, fit
from nbcore.neural import ablation
from nbcore.neural.results import Progress, Scored, Trained
from nbcore.splitting import Split
from nbcore.vader.polarity import Polarity
from pages.common import background
from pages.common.inputs import state
from pages.common.model_names import NAIVE_BAYES
from pages.common.pipeline import Pipeline

Scorer = tuple[ablation.Scorer, Sequence[str]]  # with its classes
Note = list[Any]  # the corpus's digest, the seed and the polarity, as JSON

MOST_NOTES = 8  # for each network


def timed_split(pipeline: Pipeline) -> Split:
    """The pipeline's split, or a sample of it if the neural models would take too long."""
    seed = pipeline.recipe.seed
    return pipeline.cached(
        "timed", seed, lambda: neural.sample_for_time(pipeline.corpus, pipeline.split, seed)
    )


def is_sampled(pipeline: Pipeline, split: Split) -> bool:
    return len(split.train) + len(split.test) < len(pipeline.corpus)


def parts(pipeline: Pipeline) -> tuple[Corpus, Corpus]:
    """The texts to train on and the texts to be judged on."""
    split = timed_split(pipeline)
    return pipeline.corpus.subset(split.train), pipeline.corpus.to_score(split.judged)


def job_name(key: str) -> str:
    return f"neural-{key}"


def inputs(pipeline: Pipeline, key: str) -> tuple[int, Polarity | None]:
    """All that a model depends on besides the corpus: each has its own way to read text."""
    return pipeline.recipe.seed, pipeline.polarity if key == "sentiment" else None


def note_of(pipeline: Pipeline, key: str) -> Note:
    seed, polarity = inputs(pipeline, key)
    return [pipeline.corpus.digest, seed, repr(polarity)]


def notes() -> dict[str, list[Note]]:
    """What each network was trained on, the latest first."""
    return state.inputs().kept.get("networks", {})


def set_note(pipeline: Pipeline, key: str, is_trained: bool) -> None:
    note = note_of(pipeline, key)
    others = [other for other in notes().get(key, []) if other != note]
    state.inputs().kept["networks"] = notes() | {key: ([note] * is_trained + others)[:MOST_NOTES]}


def start(pipeline: Pipeline, key: str) -> jobs.Job:
    set_note(pipeline, key, is_trained=True)
    settings = inputs(pipeline, key)
    work = neural.train_and_score, key, *parts(pipeline), *settings
    return background.start(job_name(key), settings, *work, shared=pipeline)


def runs(pipeline: Pipeline) -> Iterator[tuple[str, jobs.Job]]:
    for key in neural.all_models():
        if job := background.find(job_name(key), inputs(pipeline, key), pipeline):
            yield key, job


def last_steps(pipeline: Pipeline) -> dict[str, Progress[Scored]]:
    """Of each finished training: this visit's, or an earlier one that the server still has."""
    done = {key: job.updates for key, job in runs(pipeline) if job.state == "done"}
    steps = {
        key: done.get(key) or background.finished(job_name(key), inputs(pipeline, key), pipeline)
        for key in neural.all_models()
        if note_of(pipeline, key) in notes().get(key, [])
    }
    return {key: updates[-1] for key, updates in steps.items() if updates}


def scored(pipeline: Pipeline) -> dict[str, Scored]:
    return {key: step.result for key, step in last_steps(pipeline).items() if step.result}


def trained(pipeline: Pipeline) -> dict[str, Trained]:
    return {key: one.trained for key, one in scored(pipeline).items()}


def identity(pipeline: Pipeline) -> tuple[object, ...]:
    """Stands for the trained models, in the key of any work that uses them."""
    return pipeline.corpus.digest, pipeline.recipe.seed, pipeline.polarity, *scored(pipeline)


def features_of(pipeline: Pipeline, split: Split) -> Features:
    if len(split.train) == len(pipeline.split.train):
        return pipeline.features
    settings = pipeline.recipe.up_to("sublinear_tf")
    key = settings.changes(), pipeline.recipe.seed
    return pipeline.cached(
        "timed features", key, lambda: fit_features(pipeline.bag, settings, split.train)
    )


def naive_bayes(pipeline: Pipeline, split: Split) -> Model:
    bayes = Pipeline(pipeline.source, recipe_of(NAIVE_BAYES, pipeline.recipe))
    key = bayes.recipe.changes(), len(split.train)
    return bayes.cached("baseline", key, lambda: fit(features_of(bayes, split), bayes.recipe))


def vader(pipeline: Pipeline) -> dict[str, Scorer]:
    return {"vader": neural.vader_scorer(pipeline.polarity)} if pipeline.polarity.applies else {}


def baselines(pipeline: Pipeline, split: Split) -> dict[str, Scorer]:
    """Naive Bayes, trained on that split, and VADER where it applies."""
    return {NAIVE_BAYES: neural.model_scorer(naive_bayes(pipeline, split))} | vader(pipeline)
