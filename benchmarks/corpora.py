"""The real corpora, cut or grown to the sizes that the benchmarks need."""

import csv
import io
from collections import Counter
from itertools import count, islice
from pathlib import Path

import numpy as np

from nbcore import Corpus, read_corpus

IMDB_CHARACTERS = 1300  # of an average review


class Corpora:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def real(self, name: str) -> Corpus:
        return read_corpus(self.folder / f"{name}.csv")

    def short(self, texts: int) -> Corpus:
        return resized(self.real("sentence_polarity"), texts)

    def long(self, texts: int) -> Corpus:
        """Film reviews cut into pieces as long as IMDb's."""
        reviews = self.real("movie_reviews")
        pieces = [
            (text[start : start + IMDB_CHARACTERS], label)
            for text, label in zip(reviews.texts, reviews.labels, strict=True)
            for start in range(0, len(text) - IMDB_CHARACTERS, IMDB_CHARACTERS)
        ]
        return resized(Corpus(*zip(*pieces, strict=True)), texts)


def resized(corpus: Corpus, texts: int) -> Corpus:
    """A seeded sample; past the corpus's size, copies of it with their rare words respelt.

    Plain copies would keep the vocabulary small, which would flatter our way of counting.
    """
    order = np.random.default_rng(0).permutation(len(corpus))
    frequency = Counter(word for text in corpus.texts for word in text.split())

    def respelt(text: str, copy: int) -> str:
        prefix = chr(97 + copy % 26) * (1 + copy // 26)
        words = (prefix + word if frequency[word] == 1 else word for word in text.split())
        return f"{' '.join(words)} {prefix}" if copy else text

    rows = ((respelt(corpus.texts[i], n), corpus.labels[i]) for n in count() for i in order)
    return Corpus(*zip(*islice(rows, texts), strict=True))


def as_csv(corpus: Corpus) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows([("text", "label"), *zip(corpus.texts, corpus.labels, strict=True)])
    return file.getvalue().encode()
