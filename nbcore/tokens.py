"""The text pipeline: clean, lower-case, cut, then stop words, negation, punctuation and stems.

Each step after the cut judges a list of tokens. For one sentence that list is the sentence; for a
corpus it is the distinct tokens (see `counting/`), so both run these same functions.
"""

from dataclasses import dataclass

from nbcore.recipe import Recipe
from nbcore.text.languages import lower_case, stemmer, stop_list
from nbcore.text.marks import mark_negation, without_marks
from nbcore.text.tokenizers import (
    TOKENIZERS,
    Tokens,
    lower,
    part_elisions,
    remove_html,
    remove_noise,
)

GONE = ""  # stands in the place of a token that a step removed


@dataclass(frozen=True)
class Trace:
    """One text after each step. The token lists line up, with GONE where one was removed."""

    text: str
    cleaned: str
    lowered: str
    raw: Tokens
    stopped: Tokens
    negated: Tokens
    unpunctuated: Tokens
    stemmed: Tokens
    final: Tokens

    @property
    def tokens(self) -> Tokens:
        return [token for token in self.final if token != GONE]


def tokenize(text: str, recipe: Recipe) -> Tokens:
    return trace(text, recipe).tokens


def trace(text: str, recipe: Recipe) -> Trace:
    cleaned = remove_noise(remove_html(text, recipe), recipe)
    lowered = lower(cleaned, recipe)
    raw = TOKENIZERS[recipe.tokenizer](part_elisions(lowered, recipe))
    stopped = remove_stop_words(raw, recipe)
    bare = remove_punctuation(stopped, recipe)
    negated, bare, stems = mark_negation([stopped, bare, stem(bare, recipe)], recipe)
    return Trace(text, cleaned, lowered, raw, stopped, negated, bare, stems, drop(stems, recipe))


def ngrams(tokens: Tokens, recipe: Recipe) -> Tokens:
    """Every run of neighbouring tokens, the shortest runs first."""
    low, high = recipe.ngram_range
    return [
        glue(recipe).join(tokens[start : start + n])
        for n in range(low, high + 1)
        for start in range(len(tokens) - n + 1)
    ]


def glue(recipe: Recipe) -> str:
    return "" if recipe.tokenizer == "characters" else " "


def remove_stop_words(tokens: Tokens, recipe: Recipe) -> Tokens:
    if not (stop := stop_list(recipe)):
        return tokens
    lowered = tokens if recipe.lowercase else [lower_case(t, recipe.language) for t in tokens]
    return [GONE if low in stop else token for token, low in zip(tokens, lowered, strict=True)]


def remove_punctuation(tokens: Tokens, recipe: Recipe) -> Tokens:
    return without_marks(tokens) if recipe.removes_punctuation else tokens


def stem(tokens: Tokens, recipe: Recipe) -> Tokens:
    if recipe.stemming == "none" or recipe.tokenizer == "characters":
        return tokens
    stem_of = stemmer(recipe.stemming, recipe.language)
    stems = {token: lower(stem_of(token), recipe) for token in set(tokens) - {GONE}}
    return [stems.get(token) or token for token in tokens]


def drop(tokens: Tokens, recipe: Recipe) -> Tokens:
    dropped = set(recipe.dropped)
    return [GONE if token in dropped else token for token in tokens] if dropped else tokens
