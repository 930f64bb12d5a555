"""A convolutional text classifier in PyTorch, after Kim (2014).

Each filter slides along the text and keeps only its strongest match. The class scores are a
weighted sum of those matches, so each score divides exactly among the phrases that fired.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from nbcore.corpus import Corpus
from nbcore.neural import sequences
from nbcore.neural.classifier import similar_lengths
from nbcore.neural.network import TOKENS_PER_BATCH, Network, Weights
from nbcore.neural.results import Filter, Phrase
from nbcore.neural.sampling import sample
from nbcore.neural.sequences import PADDING, Batch, Ids

WIDTHS = (1, 2, 3)
FILTERS_PER_WIDTH = 48
TEXTS_SEARCHED = 3_000
PHRASES_PER_FILTER = 5


class ConvNet(nn.Module):
    def __init__(self, words: int, classes: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, 64, padding_idx=PADDING)
        self.embedding.weight.data *= 0.1  # start small, or rare words stay loud noise
        self.convolutions = nn.ModuleList(
            nn.Conv1d(64, FILTERS_PER_WIDTH, width, padding=width - 1) for width in WIDTHS
        )
        self.dropout = nn.Dropout(0.5)
        self.output = nn.Linear(FILTERS_PER_WIDTH * len(WIDTHS), classes)

    def matches(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """For each text and filter: the strongest match, and the position where it ends."""
        vectors = self.embedding(ids).transpose(1, 2)
        lengths = (ids != PADDING).sum(dim=1)[:, None, None]
        strongest = []
        for width, convolution in zip(WIDTHS, self.convolutions, strict=True):
            fired = convolution(vectors).relu()
            touches_text = torch.arange(fired.shape[2]) < lengths + width - 1
            strongest.append((fired * touches_text).max(dim=2))
        strengths, ends = zip(*strongest, strict=True)
        return torch.cat(strengths, dim=1), torch.cat(ends, dim=1)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        strengths, _ = self.matches(ids)
        return self.output(self.dropout(strengths))


def training_loop(
    network: ConvNet, optimizer: torch.optim.Optimizer, batches: Iterable[Batch]
) -> Iterator[tuple[float, float]]:
    """One epoch: guess, measure the error, and nudge every weight to reduce it."""
    network.train()
    for batch in batches:
        ids, labels = map(torch.from_numpy, batch)
        scores = network(ids)
        loss = nn.functional.cross_entropy(scores, labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        yield loss.item(), (scores.argmax(dim=1) == labels).float().mean().item()


class CnnClassifier(Network):
    key = "cnn"

    def build(self, words: int, classes: int, seed: int) -> None:
        torch.manual_seed(seed)
        self.network = ConvNet(words, classes)
        self.optimizer: torch.optim.Optimizer | None = None

    def learn(self, batches: Iterable[Batch]) -> Iterator[tuple[float, float]]:
        self.optimizer = self.optimizer or torch.optim.Adam(self.network.parameters(), lr=0.002)
        return training_loop(self.network, self.optimizer, batches)

    def scores(self, ids: Ids) -> NDArray[np.floating]:
        with torch.inference_mode():
            return self.network.eval()(torch.from_numpy(ids)).numpy()

    def get_weights(self) -> Weights:
        return {name: array.numpy().copy() for name, array in self.network.state_dict().items()}

    def set_weights(self, weights: Weights) -> None:
        self.network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})

    def phrases(self, text: str, towards: str) -> tuple[Phrase, ...]:
        """What each phrase adds to the lead of a class over its closest rival, largest first."""
        document = sequences.words(text)
        if not document:
            return ()
        column = self.trained.classes.index(towards)
        ranking = self.probabilities([text])[0].argsort()
        rival = ranking[ranking != column][-1]
        weights = self.trained.arrays["output.weight"]
        (strengths,), (ends,) = self._matches([document])
        pushes: dict[str, float] = defaultdict(float)
        for number in np.flatnonzero(strengths).tolist():
            push = strengths[number] * (weights[column, number] - weights[rival, number])
            pushes[_window(document, number, ends[number])] += float(push)
        found = [Phrase(phrase, push) for phrase, push in pushes.items()]
        return tuple(sorted(found, key=lambda phrase: -abs(phrase.push)))

    def filters(self, corpus: Corpus) -> tuple[Filter, ...]:
        """For each class and width, the filter that favours the class most, with its phrases."""
        searched = sample(corpus, np.arange(len(corpus)), TEXTS_SEARCHED)
        documents = [sequences.words(corpus.texts[row]) for row in searched]
        strengths, ends = self._matches(documents)
        weights = self.trained.arrays["output.weight"]
        favour = (weights - weights.mean(axis=0)) * strengths.std(axis=0)
        found = []
        for label, row in zip(self.trained.classes, favour, strict=True):
            for group, candidates in enumerate(row.reshape(len(WIDTHS), -1)):
                number = group * FILTERS_PER_WIDTH + int(candidates.argmax())
                fired = np.argsort(-strengths[:, number])[: np.count_nonzero(strengths[:, number])]
                windows = (_window(documents[at], number, ends[at, number]) for at in fired[:200])
                phrases = tuple(filter(None, dict.fromkeys(windows)))[:PHRASES_PER_FILTER]
                if phrases and candidates.max() > 0:
                    found.append(Filter(number, WIDTHS[group], label, phrases))
        return tuple(found)

    def _matches(self, documents: list[list[str]]) -> tuple[NDArray[np.float64], Ids]:
        rows = [sequences.encode(document, self.numbers) for document in documents]
        strengths = np.empty((len(rows), FILTERS_PER_WIDTH * len(WIDTHS)))
        ends = np.empty(strengths.shape, np.int64)
        with torch.inference_mode():
            for batch in similar_lengths([len(row) for row in rows], TOKENS_PER_BATCH):
                ids = torch.from_numpy(sequences.pad([rows[row] for row in batch]))
                strengths[batch], ends[batch] = (part.numpy() for part in self.network.matches(ids))
        return strengths, ends


def _window(document: list[str], filter_number: int, end: int) -> str:
    """The words under a filter whose window ends at that position."""
    width = WIDTHS[filter_number // FILTERS_PER_WIDTH]
    return " ".join(document[max(end - width + 1, 0) : end + 1])
