"""What each stage of the text pipeline does to the size of the vocabulary."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from nbcore.counting.bag import count_stream
from nbcore.counting.stream import finished, raw_stream
from nbcore.counting.white_space import Stream
from nbcore.recipe import Recipe

# Each stage, with the settings that belong to it.
STAGES = {
    "language": ("language",),
    "clean": ("remove_html", "remove_urls", "remove_handles", "remove_numbers"),
    "lowercase": ("lowercase",),
    "tokenizer": ("tokenizer",),
    "stop_words": ("stop_words", "custom_stop_words"),
    "negation": ("negation",),
    "punctuation": ("punctuation",),
    "stemming": ("stemming",),
    "ngrams": ("dropped", "ngram_range"),
}
UNTOUCHED = Recipe(lowercase=False, tokenizer="whitespace", punctuation="keep")
MOST_CHARACTERS = 1_500_000

Sizes = dict[str, tuple[int, int]]  # the vocabulary before and after each stage


def thinned(texts: Sequence[str]) -> Sequence[str]:
    """All the texts or, of a large corpus, every nth."""
    return texts[:: 1 + sum(map(len, texts)) // MOST_CHARACTERS]


def vocabulary_sizes(texts: Sequence[str], recipe: Recipe) -> Sizes:
    """Start from the texts split on spaces, and switch the stages on one after another."""

    @cache
    def raw(settings: Recipe) -> Stream:
        return raw_stream(texts, settings)

    @cache
    def stream(settings: Recipe) -> Stream:
        return finished(raw(settings.up_to("tokenizer")), settings)

    def size(settings: Recipe) -> int:
        tokens = stream(settings.up_to("dropped"))
        if settings.ngram_range == (1, 1):
            return len(tokens.names)
        return int(np.count_nonzero(np.bincount(count_stream(tokens, settings)[1].indices)))

    steps, so_far = {}, UNTOUCHED
    for stage, names in STAGES.items():
        before, so_far = so_far, so_far.but(**{name: getattr(recipe, name) for name in names})
        steps[stage] = (size(before), size(so_far))
    return steps
