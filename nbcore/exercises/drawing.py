"""Small film-review corpora, drawn from a seed.

Hand-ins are marked by drawing their exercises again, so a change to the words or to the order of
the draws, here or in any exercise, needs a new hand-in VERSION.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from nbcore.corpus import Corpus

Item = TypeVar("Item")

CLASSES = ("negative", "positive")
ADJECTIVES = {
    "negative": ("dull", "boring", "awful", "weak", "poor", "bad"),
    "positive": ("great", "fun", "lovely", "clever", "brilliant", "charming"),
}
NOUNS = ("plot", "cast", "film", "story", "music", "ending", "script", "acting")
UNSEEN = ("sequel", "trailer", "remake", "cartoon", "musical", "western")  # in no training text
SIZES = ((3, 2), (2, 3), (4, 2), (2, 4), (4, 3), (3, 4))  # never level, so the prior matters


class Dice:
    """Python promises the same `random()` in every version, but not the same `choice`."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random()
        self._random.seed(seed, version=2)

    def below(self, limit: int) -> int:
        return int(self._random.random() * limit)

    def one(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def some(self, items: Sequence[Item], count: int) -> list[Item]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(count)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.some(items, len(items))


def other(label: str) -> str:
    return CLASSES[1 - CLASSES.index(label)]


@dataclass(frozen=True)
class Reviewer:
    """Writes with few words, so that they repeat within a text and across the classes."""

    dice: Dice
    adjectives: dict[str, list[str]]
    nouns: list[str]

    def review(self, label: str) -> str:
        """It opens with its own feeling; what follows sometimes goes against it."""
        after = self.dice.one(([], [], [label], [label], [label], [other(label)]))
        return ", ".join(self._phrase(feeling) for feeling in [label, *after])

    def corpus(self, sizes: Sequence[int] | None = None) -> Corpus:
        counted = zip(CLASSES, sizes or self.dice.one(SIZES), strict=True)
        labels = [label for label, size in counted for _ in range(size)]
        return Corpus([self.review(label) for label in labels], labels)

    def _phrase(self, label: str) -> str:
        adjective = self.dice.one(self.adjectives[label])
        return f"{adjective} {self.dice.one(self.nouns)}" if self.dice.below(4) else adjective


def reviewer(dice: Dice, adjectives: int = 2, nouns: int = 3) -> Reviewer:
    chosen = {label: dice.some(ADJECTIVES[label], adjectives) for label in CLASSES}
    return Reviewer(dice, chosen, dice.some(NOUNS, nouns))
