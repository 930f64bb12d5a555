"""VADER (Hutto & Gilbert 2014): sentiment from a rated word list and a few rules, with no training.

Each word starts from its valence in the lexicon, between −4 and 4. Rules adjust it for its
neighbours. The valences are added up, "!" and "?" push the sum away from zero, and

    compound = total / √(total² + 15)

squeezes the total between −1 and 1. The library does the arithmetic; we watch it work.
"""

import re
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Literal

from nbcore.errors import InputError
from nbcore.tokenizers import normalise
from nbcore.vader.rules import Analyser, Token, Watcher

Verdict = Literal["positive", "negative", "neutral"]

CUT = 0.05
NORMALISER = 15

# The library's time is quadratic in a text's length, and its score sticks at ±1 on a long one.
LONGEST = 500
SENTENCE_BREAK = re.compile(r"""(?:(?<=[.!?])|(?<=[.!?]["')]))\s++(?![.!?])|\n\s*\n""")
# A sentence that is still too long is cut after a clause, else after a word, else anywhere.
PIECE = re.compile(
    rf"(?=\S)(?:.{{1,{LONGEST}}}\Z|.{{1,{LONGEST}}}(?:(?<=[,;])(?=\s)|(?=\n))"
    rf"|.{{1,{LONGEST}}}(?=\s)|.{{{LONGEST}}})",
    re.DOTALL,
)


@dataclass(frozen=True)
class Sentence:
    """One piece of text that VADER scored in one go."""

    text: str
    tokens: tuple[Token, ...]
    valence_sum: float
    emphasis: float  # from "!" and "??"; it takes the sign of the sum, and is 0 if the sum is
    compound: float

    @property
    def total(self) -> float:
        return self.valence_sum + self.emphasis


@dataclass(frozen=True)
class Reading:
    """How VADER read a text: whole if it is short, otherwise sentence by sentence."""

    sentences: tuple[Sentence, ...]

    @property
    def compound(self) -> float:
        return fmean(sentence.compound for sentence in self.sentences)


def score(text: str) -> float:
    """The compound score. A long text gets the mean of its sentences, as VADER's authors do."""
    return fmean(_library().polarity_scores(piece)["compound"] for piece in pieces(text))


def explain(text: str) -> Reading:
    """The same score, with every word's valence and the rules that changed it."""
    return Reading(tuple(map(_explain_piece, pieces(text))))


def verdict(compound: float, cut: float = CUT) -> Verdict:
    """Neutral strictly inside ±cut, and at exactly 0, where there is no side to take."""
    if not 0 <= cut <= 1:
        raise InputError("VADER's cut must be between 0 and 1.")
    if compound == 0 or abs(compound) < cut:
        return "neutral"
    return "positive" if compound > 0 else "negative"


def in_lexicon(word: str) -> bool:
    return word.lower() in _library().lexicon


def pieces(text: str) -> list[str]:
    """What VADER reads in one go: all of a short text, or each sentence of a long one."""
    # The library knows only straight marks: it misses the "not" in don’t and the word in “great”.
    text = normalise(text).replace("“", '"').replace("”", '"').strip()
    if len(text) <= LONGEST:
        return [text]
    sentences = SENTENCE_BREAK.split(text)
    return [piece.strip() for sentence in sentences for piece in PIECE.findall(sentence)]


def _explain_piece(text: str) -> Sentence:
    watcher = Watcher(_library())
    compound = watcher.polarity_scores(text)["compound"]
    tokens = watcher.tokens(text)
    valence_sum = sum((token.valence for token in tokens), 0.0)
    sign = (valence_sum > 0) - (valence_sum < 0)
    return Sentence(text, tokens, valence_sum, sign * watcher.emphasis or 0.0, compound)


@cache
def _library() -> Analyser:
    return Analyser()
