"""Where in the training texts a term was counted."""

from typing import NamedTuple

from nbcore.features import Features
from nbcore.questions.inspection import raw_places
from nbcore.tokens import glue, trace

CONTEXT = 12  # tokens shown either side of a counted one
MOST_SEARCHED = 50_000  # characters of a training text, for a place to show


class Excerpt(NamedTuple):
    """A text's raw tokens around the first place where a term was counted."""

    text: str
    tokens: list[tuple[str, bool]]  # with whether each was counted as it; none past MOST_SEARCHED
    glue: str  # what stands between them
    starts_late: bool
    ends_early: bool


def excerpt(text: str, features: Features, column: int) -> Excerpt:
    steps = trace(text[:MOST_SEARCHED], features.recipe)
    parts = features.bag.terms.parts(features.terms[column])
    tokens, places = steps.tokens, raw_places(steps)
    counted = set()
    for start in range(len(tokens)):
        if tokens[start : start + len(parts)] == parts:
            counted.update(places[start : start + len(parts)])
    start = max(0, min(counted, default=0) - CONTEXT)
    stop = min(start + 2 * CONTEXT + 1, len(steps.raw)) if counted else 0
    shown = [(steps.raw[place], place in counted) for place in range(start, stop)]
    return Excerpt(text, shown, glue(features.recipe), start > 0, stop < len(steps.raw))


def taught_by(features: Features, column: int, place: int, most: int) -> tuple[list[Excerpt], int]:
    """The first of a class's training texts that hold a term, and how many more there are."""
    holders = features.texts_with(column)
    rows = features.rows[holders[features.labels[holders] == place]]
    first = [excerpt(features.bag.corpus.texts[row], features, column) for row in rows[:most]]
    return first, len(rows) - len(first)
