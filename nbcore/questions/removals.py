"""A text as words that can be taken out of it, and what the model makes of the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import regex
from numpy.typing import NDArray

from nbcore.bayes import rounding
from nbcore.errors import InputError
from nbcore.features import Matrix, Vector
from nbcore.lazy import cached_property
from nbcore.model import Explanation
from nbcore.recipe import Recipe
from nbcore.text.tokenizers import TOKEN
from nbcore.tokens import remove_punctuation

Span = tuple[int, int]  # where a part of a text starts and ends
Removal = tuple[int, ...]  # places among a text's words, in order

MAX_WORDS = 3000
CERTAIN = 1e100  # stands in for +∞, so that adding it to −∞ gives −∞


def word_spans(text: str, pattern: regex.Pattern = TOKEN) -> list[Span]:
    """Where each word and punctuation mark stands."""
    return [match.span() for match in pattern.finditer(text) if not match[0].isspace()]


def without(text: str, spans: Iterable[Span]) -> str:
    """What is left, with a space in each gap. The spans must be in order."""
    edges = [0, *chain.from_iterable(spans), len(text)]
    kept = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return " ".join(filter(None, map(str.strip, kept)))


@dataclass(frozen=True, eq=False)
class Words:
    why: Explanation

    @property
    def text(self) -> str:
        return self.why.trace.cleaned

    @cached_property
    def spans(self) -> list[Span]:
        """Where each word stands. Punctuation is a word only if the model counts it."""
        recipe = self.why.model.recipe
        pattern = regex.compile(r"\S+") if recipe.tokenizer == "whitespace" else TOKEN
        found = word_spans(self.text, pattern)
        counted = remove_punctuation([self.text[start:end] for start, end in found], recipe)
        spans = [span for span, word in zip(found, counted, strict=True) if word]
        if len(spans) > MAX_WORDS:
            raise InputError(
                f"Your text has {len(spans):,} words; the search is limited to {MAX_WORDS:,}."
            )
        return spans

    @cached_property
    def each(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    def without(self, removal: Iterable[int]) -> str:
        return without(self.text, [self.spans[place] for place in removal])

    def leads(self, texts: Sequence[str]) -> Vector:
        """How far the best rival is past a tie with today's verdict on each text."""
        scores, winner = self.why.model.scores(texts), self.why.ranking[0]
        rivals = np.delete(scores, winner, axis=1).max(axis=1)
        return ahead(rivals, scores[:, winner]) - rounding(rivals)


def ahead(rival: NDArray, winner: NDArray) -> Matrix:
    """rival − winner. At α = 0, a rival that is ruled out stays out, whatever else is added."""
    with np.errstate(invalid="ignore"):
        gap = np.minimum(rival - winner, CERTAIN)
    return np.where((rival == -np.inf) | (winner == np.inf), -np.inf, gap)


def words_stand_alone(text: str, recipe: Recipe) -> bool:
    """Whether taking out one word leaves every other word's term as it was."""
    cut_alone = recipe.tokenizer in ("words", "whitespace")
    glued = regex.search(r"\w[@#]\w", text)  # without its first word, a@b holds the handle @b
    return cut_alone and recipe.ngram_range == (1, 1) and not recipe.negation and not glued
