"""What the four models have in common. An instance lives for one job, inside a worker."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from nbcore.corpus import Corpus
from nbcore.neural.ablation import MAX_CHARACTERS, Probabilities
from nbcore.neural.results import Filter, Neighbour, Phrase, Progress, Trained


class Classifier(ABC):
    trained: Trained

    @abstractmethod
    def fit(self, corpus: Corpus, seed: int) -> Iterator[Progress]:
        """Learn from the corpus, reporting on the way, and set `trained`."""

    def restore(self, trained: Trained) -> None:
        """Take up what an earlier job learnt."""
        self.trained = trained

    @abstractmethod
    def probabilities(self, texts: Sequence[str]) -> Probabilities:
        """A row per text and a column per class, in the order of `trained.classes`."""

    @abstractmethod
    def cut(self, text: str) -> int | None:
        """How many characters of the text the model reads, or None if it reads them all."""

    @abstractmethod
    def parameters(self) -> int:
        """How many weights a prediction needs."""

    # Views into a model that only some kinds have.

    def unknown_words(self, text: str) -> tuple[str, ...]:
        return ()

    def phrases(self, text: str, towards: str) -> tuple[Phrase, ...]:
        return ()

    def filters(self, corpus: Corpus) -> tuple[Filter, ...]:
        return ()

    def neighbours(self, text: str) -> tuple[Neighbour, ...]:
        return ()


def opening(text: str) -> str:
    """The part of a text that is worth tokenizing, with any broken character replaced."""
    return text[:MAX_CHARACTERS].encode(errors="replace").decode()


def similar_lengths(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Batches of positions, short texts first, each at most `budget` long in all once padded."""
    batch: list[int] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * max(lengths[row], 1) > budget:
            yield batch
            batch = []
        batch.append(row)
    if batch:
        yield batch
