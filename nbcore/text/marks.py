"""Punctuation: which marks are stripped from a token, and which end the reach of a negation."""

from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray

from nbcore.recipe import Recipe
from nbcore.text.tokenizers import EMOTICON, Tokens
from nbcore.wordlists import NEGATIONS

NOT = "NOT_"
MARK = regex.compile(r"[\p{P}\p{Sm}^`´\p{Cc}\u200c-\u200f]")
IS_EMOTICON = regex.compile(EMOTICON, regex.V1).fullmatch
CLAUSE_ENDS = tuple(".,;:!?()…–—。，、；：！？।")


def without_marks(tokens: Tokens) -> Tokens:
    """Strip punctuation from each token's ends, sparing emoticons, emoji, @handles and #tags."""
    marked = [token for token in tokens if not token.isalnum()]
    marks = "".join(MARK.findall("".join(set("".join(marked)))))

    def spared(token: str, bare: str) -> str:
        if IS_EMOTICON(token):
            return token
        if bare.startswith("\ufe0f"):  # it made the mark before it an emoji, as in ‼️
            return token[token.index(bare) - 1] + bare
        return token[0] + bare if bare and token.startswith(("@" + bare, "#" + bare)) else bare

    changed = {t: spared(t, bare) for t in marked if (bare := t.strip(marks)) != t}
    return list(map(changed.get, tokens, tokens))


def mark_negation(steps: list[Tokens], recipe: Recipe) -> list[Tokens]:
    """One text after several steps, with NOT_ before the words that are negated in the first.

    It goes on last, so that no stemmer sees it.
    """
    if not recipe.negation:
        return steps
    flags = under_negation(steps[0], np.arange(len(steps[0])), [0], recipe).tolist()
    return [[NOT * flag + token for flag, token in zip(flags, s, strict=True)] for s in steps]


def under_negation(
    tokens: Tokens, ids: NDArray, starts: Sequence[int] | NDArray, recipe: Recipe
) -> NDArray[np.bool_]:
    """True for each word of `tokens[ids]` whose latest negation is later than its latest mark.

    `starts` are the places at which a new text begins.
    """
    if recipe.tokenizer == "characters" or len(ids) == 0:
        return np.zeros(len(ids), bool)
    bare = [token.lower() for token in without_marks(tokens)]
    opens = np.array([word in NEGATIONS or word.endswith("n't") for word in bare])[ids]
    closes = np.array([token.endswith(CLAUSE_ENDS) for token in tokens])[ids]
    is_word = np.array([any(map(str.isalnum, word)) and not IS_EMOTICON(word) for word in bare])
    ends = np.asarray(starts) - 1
    closes[ends[ends >= 0]] = True
    places = np.arange(1, len(ids) + 1, dtype=np.int32)
    still_open = np.maximum.accumulate(places * opens) > np.maximum.accumulate(places * closes)
    return np.append(False, still_open[:-1]) & is_word[ids]
