import numpy as np

from nbcore import Corpus

WORDS = [f"w{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]


def random_texts(rng, count, words=WORDS):
    zipf = 1 / np.arange(1, len(words) + 1)
    return [
        " ".join(rng.choice(words, rng.integers(1, 9), p=zipf / zipf.sum())) for _ in range(count)
    ]


def random_corpus(seed, texts=40, classes=2):
    rng = np.random.default_rng(seed)
    labels = [*range(classes), *rng.integers(classes, size=texts - classes)]
    return Corpus(random_texts(rng, texts), [f"c{label}" for label in labels])
