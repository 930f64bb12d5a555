"""Classify many texts, each with the same explanation that it would get alone."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nbcore import vader
from nbcore.explain import contrast
from nbcore.model import Explanation, Model
from nbcore.questions.inspection import largest

DECIDING_WORDS = 3
MOST_CLASS_COLUMNS = 20  # past this, only the winner's probability is kept
CHUNK_CHARACTERS = 50_000
NOTES = {
    "prior_only": "no known words",
    "tie": "no verdict: a tie",
    "all_zero": "no verdict: every class is zero",
    "infinite": "no verdict: zero counts make several scores infinite",
}


class Verdict(NamedTuple):
    label: str | None
    probability: float | None  # of that label; None where the model gives none
    probabilities: tuple[float, ...]  # in the order of `class_columns`
    words: tuple[str, ...]
    note: str
    vader: float | None


def classify(model: Model, texts: Sequence[str], with_vader: bool) -> Iterator[list[Verdict]]:
    """The verdicts in order, some at a time, so that progress can be shown."""
    chunk, characters, columns = [], 0, class_columns(model)
    for text in texts:
        why = model.explain(text)
        chunk.append(
            Verdict(
                why.label,
                why.probabilities.get(why.label) if why.label is not None else None,
                tuple(why.probabilities.get(name, math.nan) for name in columns),
                deciding_words(why),
                NOTES.get(why.outcome, ""),
                vader.score(text) if with_vader else None,
            )
        )
        characters += len(text) + 50  # a very short text takes its time too
        if characters > CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    yield chunk


def deciding_words(why: Explanation) -> tuple[str, ...]:
    """The words that favour the winner most over the runner-up."""
    if why.label is None:
        return ()
    pulls = contrast(why.word_scores, *why.ranking[:2])
    return tuple(why.terms[place] for place in largest(pulls, DECIDING_WORDS) if pulls[place] > 0)


def class_columns(model: Model) -> tuple[str, ...]:
    """The classes whose probability is given for every text."""
    return () if model.is_margin or len(model.classes) > MOST_CLASS_COLUMNS else model.classes


def results_table(
    model: Model, columns: Sequence[str], rows: Iterable[Sequence[str]], verdicts: Sequence[Verdict]
) -> tuple[list[str], list[list[object]]]:
    """A header and rows: the file's own columns, then ours under names that it does not use."""
    with_vader = any(verdict.vader is not None for verdict in verdicts)
    header = list(columns)
    each_class = [f"P({name})" for name in class_columns(model)]
    ours = ["prediction", "probability", *each_class, "deciding words", "note"]
    for name in ours + ["VADER"] * with_vader:
        while name in header:
            name = f"new {name}"
        header.append(name)
    body: list[list[object]] = []
    for row, v in zip(rows, verdicts, strict=True):
        cells = (v.label, v.probability, *v.probabilities, ", ".join(v.words), v.note)
        body.append([*row, *cells, v.vader] if with_vader else [*row, *cells])
    return header, body
