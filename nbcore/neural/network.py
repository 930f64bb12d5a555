"""Training from nothing, the same way for the LSTM and the convolutional network.

A tenth of the training texts is set aside for validation. Training stops when the loss on them
has not improved for a few epochs, and the weights of the best epoch are the ones kept.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax

from nbcore.bayes import posteriors, winners
from nbcore.corpus import Corpus
from nbcore.evaluate.curves import balanced_order
from nbcore.neural import sequences
from nbcore.neural.ablation import Probabilities
from nbcore.neural.classifier import Classifier, similar_lengths
from nbcore.neural.results import Epoch, Progress, Trained
from nbcore.neural.sequences import Batch, Ids

MAX_EPOCHS = 20
PATIENCE = 3
MIN_TEXTS_TO_VALIDATE = 500  # with fewer, luck in the validation loss stops training too soon
TOKENS_PER_BATCH = 8_192

Weights = dict[str, NDArray[np.floating]]


def split_for_validation(corpus: Corpus, seed: int) -> tuple[Corpus, Corpus]:
    """Texts to learn from, with every class among them, and texts to check on."""
    spare = len(corpus) // 10 if len(corpus) >= MIN_TEXTS_TO_VALIDATE else 0
    order = balanced_order(corpus, np.arange(len(corpus)), seed)
    learnt = order[: max(len(corpus) - spare, len(corpus.classes))]
    # A copy of a text that was learnt would reward memorising, so it joins the learning side.
    seen = np.isin(corpus.originals, corpus.originals[learnt])
    return corpus.subset(np.flatnonzero(seen)), corpus.subset(np.flatnonzero(~seen))


class Network(Classifier):
    key: str

    @abstractmethod
    def build(self, words: int, classes: int, seed: int) -> None:
        """Make the network, with random weights."""

    @abstractmethod
    def learn(self, batches: Iterable[Batch]) -> Iterator[tuple[float, float]]:
        """Take one step per batch, yielding its loss and accuracy."""

    @abstractmethod
    def scores(self, ids: Ids) -> NDArray[np.floating]:
        """The output for each padded row, before softmax."""

    @abstractmethod
    def get_weights(self) -> Weights: ...

    @abstractmethod
    def set_weights(self, weights: Weights) -> None: ...

    def fit(self, corpus: Corpus, seed: int) -> Iterator[Progress]:
        learning, validation = split_for_validation(corpus, seed)
        documents = [sequences.words(text) for text in learning.texts]
        vocabulary = sequences.commonest_words(documents)
        self._start(Trained(self.key, corpus.classes, vocabulary=vocabulary), seed)
        rows = [sequences.encode(document, self.numbers) for document in documents]
        steps = sequences.batches_per_epoch(len(rows))
        random = np.random.default_rng(seed)

        epochs: tuple[Epoch, ...] = ()
        lowest_loss, kept = np.inf, 0
        for number in range(1, MAX_EPOCHS + 1):
            figures = []
            for step in self.learn(sequences.training_batches(rows, learning.class_ids, random)):
                figures.append(step)
                if len(figures) % 10 == 0:
                    yield Progress(f"Epoch {number}", len(figures), steps, epochs)
            checked_loss, checked_accuracy = self._check(validation)
            if checked_loss is None or checked_loss < lowest_loss:
                lowest_loss, kept = checked_loss or 0.0, number
                self.trained = replace(self.trained, arrays=self.get_weights())
            loss, accuracy = np.mean(figures, axis=0).tolist()
            epochs += (Epoch(number, loss, accuracy, checked_loss, checked_accuracy, kept),)
            yield Progress(f"Epoch {number}", steps, steps, epochs)
            if number - kept >= PATIENCE:
                break
        self.set_weights(self.trained.arrays)

    def restore(self, trained: Trained) -> None:
        self._start(trained, seed=0)
        self.set_weights(trained.arrays)

    def probabilities(self, texts: Sequence[str]) -> Probabilities:
        return posteriors(self._text_scores(texts))

    def cut(self, text: str) -> int | None:
        return sequences.characters_read(text)

    def parameters(self) -> int:
        return sum(array.size for array in self.trained.arrays.values())

    def unknown_words(self, text: str) -> tuple[str, ...]:
        return tuple(
            word for word in dict.fromkeys(sequences.words(text)) if word not in self.numbers
        )

    def _start(self, trained: Trained, seed: int) -> None:
        self.trained = trained
        self.numbers = {
            word: at for at, word in enumerate(trained.vocabulary, sequences.FIRST_WORD)
        }
        self.build(sequences.FIRST_WORD + len(self.numbers), len(trained.classes), seed)

    def _text_scores(self, texts: Sequence[str]) -> NDArray[np.float64]:
        rows = [sequences.encode(sequences.words(text), self.numbers) for text in texts]
        scores = np.empty((len(rows), len(self.trained.classes)))
        for batch in similar_lengths([len(row) for row in rows], TOKENS_PER_BATCH):
            scores[batch] = self.scores(sequences.pad([rows[row] for row in batch]))
        return scores

    def _check(self, validation: Corpus) -> tuple[float, float] | tuple[None, None]:
        """Cross-entropy loss and accuracy on texts that the network does not learn from."""
        if not len(validation):
            return None, None
        truth = [self.trained.classes.index(label) for label in validation.labels]
        log_probabilities = log_softmax(self._text_scores(validation.texts), axis=1)
        loss = -log_probabilities[np.arange(len(truth)), truth].mean()
        return float(loss), float(np.mean(winners(log_probabilities) == truth))
