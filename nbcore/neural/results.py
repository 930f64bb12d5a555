"""What the jobs send back: plain data that unpickles without PyTorch, Keras or Transformers."""

from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from nbcore.bayes import NO_VERDICT
from nbcore.corpus import Corpus, Indices
from nbcore.errors import InputError
from nbcore.evaluate import compare
from nbcore.evaluate.metrics import Metrics
from nbcore.neural.ablation import Ablation, Probabilities
from nbcore.vader.polarity import Polarity

Result = TypeVar("Result")


@dataclass(frozen=True)
class Epoch:
    """One pass over the training texts. Validation is None if there were too few to spare."""

    number: int
    loss: float
    accuracy: float
    validation_loss: float | None
    validation_accuracy: float | None
    kept: int  # the epoch whose weights are the best so far


@dataclass(frozen=True)
class Progress(Generic[Result]):
    """All there is to show so far, so only the latest matters. A job's last has its result."""

    stage: str
    done: int = 0
    total: int = 1
    epochs: tuple[Epoch, ...] = ()
    result: Result | None = None

    @property
    def fraction(self) -> float:
        """How much of this stage is done."""
        return min(self.done / max(self.total, 1), 1.0)


@dataclass(frozen=True, eq=False)
class Trained:
    """What a model learnt. It holds the user's words: keep it in their session only."""

    key: str
    classes: tuple[str, ...]
    arrays: dict[str, NDArray[np.floating]] = field(default_factory=dict, repr=False)
    vocabulary: tuple[str, ...] = field(default=(), repr=False)
    examples: Corpus | None = None
    polarity: Polarity | None = None


def opposites(polarity: Polarity) -> tuple[str, str]:
    """The corpus's names for its positive and its negative class."""
    positive, negative = polarity.positive, polarity.negative
    if positive is None or negative is None or positive == negative:
        raise InputError("Say which class is positive and which is negative.")
    return positive, negative


@dataclass(frozen=True)
class Phrase:
    """Words of one text that fired filters, and what they add to its class's lead in log-odds."""

    text: str
    push: float


@dataclass(frozen=True)
class Filter:
    """One convolution filter, the class it favours and the training phrases that fire it most."""

    number: int
    width: int
    label: str
    phrases: tuple[str, ...]


@dataclass(frozen=True)
class Neighbour:
    """A training text that is near in meaning, and the words that a bag of words would match."""

    text: str
    label: str
    similarity: float
    shared_words: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Scored:
    """A trained model and how it did. Times are elapsed seconds, without loading the model."""

    trained: Trained
    probabilities: Probabilities  # a row per test text, a column per class of `trained`
    predictions: tuple[str | None, ...]  # None on a tie
    accuracy: float | None  # None without test texts
    training_seconds: float
    prediction_seconds: float
    parameters: int
    cuts: dict[int, int]  # for each truncated test text, the characters that were read
    filters: tuple[Filter, ...]

    def as_result(self, corpus: Corpus, rows: Indices) -> compare.Result:
        """Its row in a comparison, given the rows of the corpus that it was tested on."""
        places = {None: NO_VERDICT} | {name: at for at, name in enumerate(corpus.classes)}
        called = np.array([places[name] for name in self.predictions])
        metrics = Metrics(corpus.true_ids[rows], called, corpus.classes)
        seconds = self.training_seconds, self.prediction_seconds
        return compare.Result(self.trained.key, metrics, *seconds, self.parameters)


@dataclass(frozen=True)
class Reading:
    """How one model read one text."""

    ablation: Ablation
    cut: int | None = None  # the model read only text[:cut]
    unknown_words: tuple[str, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    neighbours: tuple[Neighbour, ...] = ()


class CurvePoint(NamedTuple):
    training_texts: int
    accuracy: float
