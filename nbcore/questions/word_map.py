"""Each word's count in one class against its count in another, on log scales."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nbcore.features import Vector
from nbcore.model import Model
from nbcore.questions.inspection import largest, word_counts

MOST_WORDS = 400
LETTER, LINE = 0.6, 1.4  # the room that a label needs, in ems
NARROW, WIDE, HEIGHT = 14, 32, 19  # the least that the points span, on a phone and elsewhere


@dataclass(frozen=True, eq=False)
class WordMap:
    """Words with the same two counts share a point. 1 is added, since ln 0 has no place."""

    x: Vector
    y: Vector
    words: list[list[str]]
    slope: float  # on the line y = slope · x, a word is equally likely in both classes
    labels: dict[int, str]  # of the points whose labels fit, the most telling having first call
    on_a_phone: list[int]  # those among them that still fit there


def word_map(model: Model, pair: tuple[int, int]) -> WordMap:
    counts = word_counts(model)[list(pair)]
    common = largest(counts.sum(axis=0), MOST_WORDS)
    points: dict[tuple[float, ...], list[str]] = {}
    for name, column in zip(model.features.names(common), common, strict=True):
        points.setdefault(tuple(counts[:, column] + 1), []).append(name[:20])
    (x, y), words = np.array(list(points)).T, list(points.values())
    right, left = counts.sum(axis=1) + counts.shape[1]
    labels = [", ".join(each[: 3 if len(points) <= 25 else 1]) for each in words]
    across, up = np.log([x, y]) / (np.log(max(x.max(), y.max())) or 1)
    reach = np.array([len(label) + 1 for label in labels]) * LETTER / 2

    def fitting(candidates: Iterable[int], width: int) -> list[int]:
        kept: list[int] = []
        for at in candidates:
            beside = np.abs(across[kept] - across[at]) * width >= reach[kept] + reach[at]
            if (beside | (np.abs(up[kept] - up[at]) * HEIGHT >= LINE)).all():
                kept.append(at)
        return kept

    telling = np.argsort(-np.abs(np.log(y / left) - np.log(x / right)), kind="stable")
    fits = {at: labels[at] for at in fitting(telling.tolist(), WIDE)}
    return WordMap(x, y, words, left / right, fits, fitting(fits, NARROW))
