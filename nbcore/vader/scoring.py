"""VADER (Hutto & Gilbert 2014): sentiment from a rated word list and a few rules, with no training.

Each word starts from its valence in the lexicon, between −4 and 4. Rules adjust it for its
neighbours. The valences are added up, "!" and "?" push the sum away from zero, and

    compound = total / √(total² + 15)

squeezes the total between −1 and 1. The library does the arithmetic; we watch it work.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from nbcore.errors import InputError
from nbcore.text.spelling import normalise
from nbcore.vader.analyser import Analyser
from nbcore.vader.rules import Token, Watcher

Verdict = Literal["positive", "negative", "neutral"]

CUT = 0.05
NORMALISER = 15

SENTENCE_BREAK = re.compile(r"""(?:(?<=[.!?])|(?<=[.!?]["')]))\s++(?![.!?])|\n\s*\n""")
# The library strips only ASCII marks from a word, so it would miss the word in “great” or great！
MARKS = dict(zip("“”！？，．：；（）", '""!?,.:;()', strict=True))


@dataclass(frozen=True)
class Reading:
    """How VADER read a text."""

    tokens: tuple[Token, ...]
    valence_sum: float
    emphasis: float  # from "!" and "??"; it takes the sign of the sum, and is 0 if the sum is
    compound: float

    @property
    def total(self) -> float:
        return self.valence_sum + self.emphasis


def score(text: str) -> float:
    """The library's compound score of the whole text. On a long one it is nearly always ±1."""
    return _library().polarity_scores(_plain(text))["compound"]


def explain(text: str) -> Reading:
    """The same score, with every word's valence and the rules that changed it."""
    text, watcher = _plain(text), Watcher(_library())
    compound = watcher.polarity_scores(text)["compound"]
    tokens = watcher.tokens(text)
    valence_sum = sum((token.valence for token in tokens), 0.0)
    sign = (valence_sum > 0) - (valence_sum < 0)
    return Reading(tokens, valence_sum, sign * watcher.emphasis or 0.0, compound)


def verdict(compound: float, cut: float = CUT) -> Verdict:
    """Neutral strictly inside ±cut, and at exactly 0, where there is no side to take."""
    if not 0 <= cut <= 1:
        raise InputError("VADER's cut must be between 0 and 1.")
    if compound == 0 or abs(compound) < cut:
        return "neutral"
    return "positive" if compound > 0 else "negative"


def in_lexicon(word: str) -> bool:
    return word.lower() in _library().lexicon


def sentences(text: str) -> list[str]:
    return [part.strip() for part in SENTENCE_BREAK.split(_plain(text)) if part.strip()]


def _plain(text: str) -> str:
    text = normalise(text)
    for mark, plain in MARKS.items():
        text = text.replace(mark, plain)
    return text.strip()


@cache
def _library() -> Analyser:
    return Analyser()
