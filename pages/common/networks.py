"""The neural models that this user has run on this corpus. Compare shows them too."""

from collections.abc import Iterator

from nbcore import jobs, neural
from nbcore.corpus import Corpus
from nbcore.neural import Progress, Scored
from nbcore.splitting import Split
from nbcore.vader.polarity import Polarity
from pages.common import background
from pages.common.pipeline import Pipeline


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
    return pipeline.corpus.subset(split.train), pipeline.corpus.subset(split.judged)


def job_name(key: str) -> str:
    return f"neural-{key}"


def inputs(pipeline: Pipeline, key: str) -> tuple[int, Polarity | None]:
    """All that a model depends on besides the corpus: each has its own way to read text."""
    return pipeline.recipe.seed, pipeline.polarity if key == "sentiment" else None


def start(pipeline: Pipeline, key: str) -> jobs.Job:
    settings = inputs(pipeline, key)
    work = neural.train_and_score, key, *parts(pipeline), *settings
    return background.start(job_name(key), settings, *work, shared=pipeline)


def runs(pipeline: Pipeline) -> Iterator[tuple[str, jobs.Job]]:
    for key in neural.all_models():
        if job := background.find(job_name(key), inputs(pipeline, key), pipeline):
            yield key, job


def last_steps(pipeline: Pipeline) -> dict[str, Progress[Scored]]:
    return {key: job.updates[-1] for key, job in runs(pipeline) if job.state == "done"}


def scored(pipeline: Pipeline) -> dict[str, Scored]:
    return {key: step.result for key, step in last_steps(pipeline).items() if step.result}


def identity(pipeline: Pipeline) -> tuple[object, ...]:
    """Stands for the trained models, in the key of any work that uses them."""
    return pipeline.corpus.digest, pipeline.recipe.seed, pipeline.polarity, *scored(pipeline)
