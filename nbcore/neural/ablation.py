"""Explain any model by changing its input: take words away and watch the score.

Nothing here looks inside a model, so Naive Bayes and VADER are treated just like a transformer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np
from numpy.typing import NDArray

from nbcore.bayes import NO_VERDICT, log, winners
from nbcore.errors import InputError
from nbcore.explain import minus
from nbcore.questions.removals import Span, without, word_spans

Probabilities = NDArray[np.float64]  # a row per text, a column per class
Scorer = Callable[[Sequence[str]], Probabilities]

MAX_CHARACTERS = 20_000
MAX_SINGLE_WORDS = 60  # a longer text is taken apart in runs of words, as each try costs more
RUNS = 16
SEARCH_CHARACTERS = 15_000  # once this much is scored, the search for a short part takes strides

PLAIN_PUNCTUATION = set(".,;:-\"'“”‘，。、")  # gets no bar of its own


@dataclass(frozen=True)
class Removal:
    """The score with this part minus the score without it: above zero, it helps the class."""

    text: str
    probability_change: float
    log_odds_change: float  # still moves when the probability is stuck near 0 or 1


@dataclass(frozen=True)
class Excerpt:
    """The shortest stretch found that gets the same verdict alone; the surest one among equals."""

    text: str
    exact: bool  # every shorter stretch of words was tried


@dataclass(frozen=True)
class Ablation:
    label: str | None  # None on a tie, or if no class is possible
    probabilities: dict[str, float]
    towards: str  # the class whose score the removals measure
    removals: tuple[Removal, ...] = ()
    words_per_removal: int = 1
    shortest: Excerpt | None = None


def verdicts(probabilities: Probabilities, classes: Sequence[str]) -> tuple[str | None, ...]:
    """The most probable class of each row, or None where no single class leads."""
    return tuple(None if at == NO_VERDICT else classes[at] for at in winners(log(probabilities)))


def verdict_on(
    score: Scorer, classes: Sequence[str], text: str, towards: str | None = None
) -> Ablation:
    """The whole text's verdict, with nothing taken away. It has no limit on length."""
    whole = score([text])
    if towards is None or towards not in classes:
        towards = classes[int(whole.argmax())]
    probabilities = dict(zip(classes, whole[0].tolist(), strict=True))
    return Ablation(verdicts(whole, classes)[0], probabilities, towards)


def ablate(
    score: Scorer, classes: Sequence[str], text: str, towards: str | None = None
) -> Ablation:
    """The verdict on a text, what each word's removal does, and the shortest part that suffices."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The text has {len(text):,} characters; the limit for word bars is {MAX_CHARACTERS:,}."
        )
    found, words = verdict_on(score, classes, text, towards), _word_spans(text)
    if not words:
        return found
    whole = np.array([[found.probabilities[name] for name in classes]])
    run = 1 if len(words) <= MAX_SINGLE_WORDS else ceil(len(words) / RUNS)
    pieces = [(words[at][0], words[at : at + run][-1][1]) for at in range(0, len(words), run)]
    removals = _removals(score, text, pieces, whole, classes.index(found.towards))
    shortest = None
    if found.label is not None:
        shortest = _shortest(score, classes, text, pieces, found.label, exact=run == 1)
    return replace(found, removals=removals, words_per_removal=run, shortest=shortest)


def _word_spans(text: str) -> list[Span]:
    spans = word_spans(text.replace("’", "'"))
    return [(start, end) for start, end in spans if set(text[start:end]) - PLAIN_PUNCTUATION]


def _removals(
    score: Scorer, text: str, pieces: list[Span], whole: Probabilities, column: int
) -> tuple[Removal, ...]:
    rest = score([without(text, [piece]) for piece in pieces])
    changes = whole[0, column] - rest[:, column]
    odds_changes = minus(_log_odds(whole, column), _log_odds(rest, column))
    return tuple(
        Removal(text[start:end], float(change), float(odds_change))
        for (start, end), change, odds_change in zip(pieces, changes, odds_changes, strict=True)
    )


def _log_odds(probabilities: Probabilities, column: int) -> NDArray[np.float64]:
    # Summing the other classes keeps the digits that 1 − p would lose.
    others = np.delete(probabilities, column, axis=1).sum(axis=1)
    return minus(log(probabilities[:, column]), log(others))


def _shortest(
    score: Scorer, classes: Sequence[str], text: str, pieces: list[Span], label: str, exact: bool
) -> Excerpt:
    """Try every stretch of one piece, then of two, and so on, until one keeps the verdict."""
    width, stride, scored = 1, 1, 0
    while width <= len(pieces):
        firsts = range(0, len(pieces) - width + 1, stride)
        parts = [text[pieces[first][0] : pieces[first + width - 1][1]] for first in firsts]
        scores = score(parts)
        keeps = np.array([verdict == label for verdict in verdicts(scores, classes)])
        if keeps.any():
            best = int(np.where(keeps, scores[:, classes.index(label)], -1).argmax())
            return Excerpt(parts[best], exact)
        scored += sum(map(len, parts))
        if scored > SEARCH_CHARACTERS:
            stride, exact = width, False
        width += stride
    return Excerpt(text, exact)
