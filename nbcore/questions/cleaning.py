"""What cleaning and lower-casing did to a text, part by part.

The parts come from the cleaning's own patterns. Comparing the text before with the text after
could only guess at them.
"""

from collections.abc import Iterator
from itertools import groupby

import regex

from nbcore.recipe import Recipe
from nbcore.text.spelling import normalise
from nbcore.text.tokenizers import HTML_TAG, noise, unescape

Edit = tuple[str, str]  # a part of the text, before and after

REMOVED = " "


def cleaning_edits(text: str, recipe: Recipe) -> Iterator[Edit]:
    if not recipe.remove_html:
        yield from _removals(normalise(text), noise(recipe))
        return
    for old, new in _removals(text, [HTML_TAG]):
        if old != new:
            yield old, new
        else:
            for piece in regex.finditer(r" +|[^ ]+", old):
                yield from _with_entities(piece[0], noise(recipe))


def case_edits(before: str, after: str) -> Iterator[Edit]:
    """Lower-casing puts one character in the place of each."""
    for _, run in groupby(zip(before, after, strict=True), lambda pair: pair[0] == pair[1]):
        old, new = map("".join, zip(*run, strict=True))
        yield old, new


def _removals(text: str, patterns: list[str]) -> Iterator[Edit]:
    if not patterns:
        yield text, text
        return
    for place, part in enumerate(regex.splititer(f"({patterns[0]})", text, flags=regex.V1)):
        yield from [(part, REMOVED)] if place % 2 else _removals(part, patterns[1:])


def _with_entities(piece: str, patterns: list[str]) -> list[Edit]:
    edits = list(_removals(normalise(unescape(piece)), patterns))
    if len(edits) > 1 or "&" not in piece:  # an entity may have gone with a link
        return edits
    parts = regex.split(r"(&#?\w+;?)", piece)
    return [(normalise(part), normalise(unescape(part))) for part in parts]
