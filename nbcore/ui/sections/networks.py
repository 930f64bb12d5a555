"""The neural models that this user has run on this corpus. Compare shows them too."""

from collections.abc import Iterator

from nbcore import neural
from nbcore.corpus import Corpus
from nbcore.evaluate.compare import judged
from nbcore.neural import Progress, Scored
from nbcore.serving import jobs
from nbcore.splitting import Split
from nbcore.ui import sharing
from nbcore.ui.lab import Lab
from nbcore.vader.polarity import Polarity


def timed_split(lab: Lab) -> Split:
    """The lab's split, or a sample of it if the neural models would take too long."""
    seed = lab.recipe.seed
    return lab.cached("timed", seed, lambda: neural.sample_for_time(lab.corpus, lab.split, seed))


def is_sampled(lab: Lab, split: Split) -> bool:
    return len(split.train) + len(split.test) < len(lab.corpus)


def parts(lab: Lab) -> tuple[Corpus, Corpus]:
    """The texts to train on and the texts to be judged on."""
    split = timed_split(lab)
    return lab.corpus.subset(split.train), lab.corpus.subset(judged(split))


def job_name(key: str) -> str:
    return f"neural-{key}"


def inputs(lab: Lab, key: str) -> tuple[int, Polarity | None]:
    """All that a model depends on besides the corpus: each has its own way to read text."""
    return lab.recipe.seed, lab.polarity if key == "sentiment" else None


def start(lab: Lab, key: str) -> jobs.Job:
    settings = inputs(lab, key)
    return sharing.start(
        lab, job_name(key), settings, neural.train_and_score, key, *parts(lab), *settings
    )


def runs(lab: Lab) -> Iterator[tuple[str, jobs.Job]]:
    for key in neural.all_models():
        if job := sharing.find(lab, job_name(key), inputs(lab, key)):
            yield key, job


def last_steps(lab: Lab) -> dict[str, Progress[Scored]]:
    return {key: job.updates[-1] for key, job in runs(lab) if job.state == "done"}


def scored(lab: Lab) -> dict[str, Scored]:
    return {key: step.result for key, step in last_steps(lab).items() if step.result}


def identity(lab: Lab) -> tuple[object, ...]:
    """Stands for the trained models, in the key of any work that uses them."""
    return lab.corpus.digest, lab.recipe.seed, lab.polarity, *scored(lab)
