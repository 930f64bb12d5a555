"""Each word's count in one class against its count in another, on log scales."""

from dataclasses import dataclass

import numpy as np

from nbcore.features import Vector
from nbcore.model import Model
from nbcore.questions.inspection import largest, word_counts

MOST_WORDS = 400
LABEL_SIZE = (0.11, 0.07)  # the room that a label needs, as shares of the map's width and height


@dataclass(frozen=True, eq=False)
class WordMap:
    """Words with the same two counts share a point. 1 is added, since ln 0 has no place."""

    x: Vector
    y: Vector
    words: list[list[str]]
    slope: float  # on the line y = slope · x, a word is equally likely in both classes
    labelled: list[int]  # the points whose labels fit, the most telling having first call


def word_map(model: Model, pair: tuple[int, int]) -> WordMap:
    counts = word_counts(model)[list(pair)]
    common = largest(counts.sum(axis=0), MOST_WORDS)
    points: dict[tuple[float, ...], list[str]] = {}
    for name, column in zip(model.features.names(common), common, strict=True):
        points.setdefault(tuple(counts[:, column] + 1), []).append(name)
    x, y = np.array(list(points)).T
    right, left = counts.sum(axis=1) + counts.shape[1]
    places = np.log([x, y]).T / (np.log(max(x.max(), y.max())) or 1) / LABEL_SIZE
    labelled: list[int] = []
    for point in np.argsort(-np.abs(np.log(y / left) - np.log(x / right)), kind="stable"):
        if (np.abs(places[labelled] - places[point]).max(axis=1) >= 1).all():
            labelled.append(int(point))
    return WordMap(x, y, list(points.values()), left / right, labelled)
