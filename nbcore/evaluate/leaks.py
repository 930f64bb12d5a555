"""Tokens that nearly give the label away, as emoticons do in tweets that were labelled by them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from nbcore.corpus import Indices
from nbcore.counting.bag import Bag
from nbcore.counting.weights import presence
from nbcore.evaluate.metrics import Share

FEWEST_TEXTS = 10
LEAST_PURITY = 0.95  # of the texts with the token, the share that are of its class
LEAST_RATIO = 30  # how many times likelier the token is inside its class than outside
LEAST_COVER = 1 / 3  # of the class's texts that no earlier leak accounts for
MOST_PER_CLASS = 5


@dataclass(frozen=True)
class Leak:
    token: str
    label: str
    inside: Share  # texts of the class that hold the token
    outside: Share


def find_leaks(bag: Bag, rows: Indices) -> list[Leak]:
    """The widest first. `rows` is the training part; the bag must count single tokens."""
    corpus, tokens = bag.corpus, bag.terms.tokens
    # A text that was pasted in a hundred times is still one piece of evidence.
    pairs = corpus.originals[rows] * len(corpus.classes) + corpus.class_ids[rows]
    rows = rows[np.unique(pairs, return_index=True)[1]]
    holds, labels = presence(bag.counts[rows]), corpus.class_ids[rows]
    df = np.bincount(holds.indices, minlength=len(tokens))[: len(tokens)]
    common = np.flatnonzero(df >= FEWEST_TEXTS)
    holds, df = holds[:, common], df[common]
    leaks = []
    for class_id in np.unique(labels):
        texts = holds[labels == class_id]
        size, others = texts.shape[0], len(rows) - texts.shape[0]
        if min(size, others) < FEWEST_TEXTS:
            continue
        inside = texts.sum(axis=0)
        telling = inside >= LEAST_PURITY * df
        telling &= inside * others >= LEAST_RATIO * (df - inside) * size
        suspects = np.flatnonzero(telling)
        for place in suspects[_covering(texts[:, suspects])]:
            here, elsewhere = int(inside[place]), int(df[place] - inside[place])
            shares = Share(here, size), Share(elsewhere, others)
            if shares[0].interval[0] > shares[1].interval[1]:  # or it could be chance
                leaks.append(Leak(tokens[common[place]], corpus.classes[class_id], *shares))
    return sorted(leaks, key=lambda leak: -leak.inside.value)


def _covering(texts: csr_array) -> list[int]:
    """Columns that each cover much of what the earlier ones left: first :), then :-), then :D."""
    chosen: list[int] = []
    uncovered = np.ones(texts.shape[0], int)
    while texts.shape[1] and len(chosen) < MOST_PER_CLASS:
        cover = uncovered @ texts
        if cover.max() < max(FEWEST_TEXTS, LEAST_COVER * uncovered.sum()):
            break
        chosen.append(int(cover.argmax()))
        uncovered[texts[:, chosen[-1:]].nonzero()[0]] = 0
    return chosen
