"""The text pipeline at the scale of a corpus.

A corpus repeats itself, so it is split on white space and each *distinct* piece goes through
the pipeline once. From there on, a text is a run of integers.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from nbcore import tokens as steps
from nbcore.counting.white_space import Ids, Stream, by_distinct_piece
from nbcore.errors import InputError
from nbcore.recipe import Recipe
from nbcore.text.marks import NOT, under_negation
from nbcore.text.tokenizers import (
    TOKENIZERS,
    Tokens,
    elision,
    lower,
    part_elisions,
    remove_html,
    remove_noise,
)

UNKNOWN = -1  # in the place of a number, for what has none
MAX_TERMS = 45_000_000  # occurrences of tokens and n-grams in a whole corpus
MAX_CHARACTERS_FOR_NLTK = 20_000_000
CHARACTERS_PER_WORD = 5
FEW_CHARACTERS = 5_000  # these are read text by text sooner than Arrow gets going
HAN = re.compile("[\u4e00-\u9fff\u3041-\u3096]")  # and hiragana
# Each of these is a token of its own, unless something OTHER, such as an accent, stands beside it.
ALONE = HAN.pattern[1:-1] + "、。《》「」“”，：；！？（）％·—…"
OTHER = f"[^{ALONE} a-zA-Z0-9]"
UNSPACED_RUN = re.compile(f"[{ALONE}](?<!{OTHER}.)[{ALONE}]*(?!{OTHER})")


def token_stream(texts: Sequence[str], recipe: Recipe) -> Stream:
    """The finished tokens of all the texts, with their names in alphabetical order."""
    return finished(raw_stream(texts, recipe), recipe)


def finished(raw: Stream, recipe: Recipe) -> Stream:
    """The steps that follow the tokenizer."""
    stopped = steps.remove_stop_words(raw.names, recipe)
    names = steps.stem(steps.remove_punctuation(stopped, recipe), recipe)
    ids = raw.ids
    if recipe.negation:
        # Each token gets a twin that starts with NOT_, and negated places point to the twin.
        marked = under_negation(stopped, ids, raw.offsets, recipe)
        ids = np.where(marked, ids + len(names), ids)
        twins = [NOT + name for name in names]
        used = np.bincount(ids, minlength=2 * len(names)).tolist()
        names = [name if n else steps.GONE for name, n in zip(names + twins, used, strict=True)]
    return _merged(steps.drop(names, recipe), ids, raw.offsets)


def refuse_if_too_large(characters: int, recipe: Recipe) -> None:
    tokens = characters // (1 if recipe.tokenizer == "characters" else CHARACTERS_PER_WORD)
    terms = tokens * recipe.ngram_range[1]
    if terms > MAX_TERMS:
        raise InputError(
            f"These settings would count about {terms / 1e6:,.0f} million terms; the limit is "
            f"{MAX_TERMS / 1e6:.0f} million. Use shorter n-grams, whole words or fewer texts."
        )
    if recipe.tokenizer in ("treebank", "tweet") and characters > MAX_CHARACTERS_FOR_NLTK:
        raise InputError(
            f"NLTK's tokenizers are too slow for {characters / 1e6:,.0f} million characters; the "
            f"limit is {MAX_CHARACTERS_FOR_NLTK / 1e6:.0f} million. Use the words tokenizer."
        )


def counting_seconds(characters: int, recipe: Recipe) -> float:
    """Roughly how long counting keeps Python busy."""
    if recipe.tokenizer in ("treebank", "tweet"):
        return characters / 400_000
    by_word = recipe.tokenizer != "characters" and recipe.stemming == "none"
    return characters / (20_000_000 if by_word else 2_000_000)


def raw_stream(texts: Sequence[str], recipe: Recipe) -> Stream:
    characters = sum(map(len, texts))
    refuse_if_too_large(characters, recipe)
    cut = TOKENIZERS[recipe.tokenizer]
    if recipe.remove_html:
        texts = [remove_html(text, recipe) for text in texts]

    def prepared(text: str) -> str:
        return part_elisions(lower(remove_noise(text, recipe), recipe), recipe)

    looks_across_spaces = recipe.tokenizer not in ("words", "whitespace")
    if looks_across_spaces or characters < FEW_CHARACTERS:
        return _numbered(cut(prepared(text)) for text in texts)

    def respace(pieces: str) -> str:
        lines = prepared(pieces).split("\n")
        # Most pieces are one plain word, or one character, already.
        return "\n".join(
            [p if p.isalnum() and (p.isascii() or len(p) == 1) else " ".join(cut(p)) for p in lines]
        )

    if recipe.tokenizer == "words" and not elision(recipe):  # a new space could make an elision
        texts = [t if t.isascii() or not HAN.search(t, 0, 60) else _spaced(t) for t in texts]
    return by_distinct_piece(texts, respace)


def _spaced(text: str) -> str:
    """Without spaces each clause would be a piece, and no piece would ever repeat."""
    return UNSPACED_RUN.sub(lambda run: run[0].replace("", " "), text)


def _numbered(token_lists: Iterable[Tokens]) -> Stream:
    number: defaultdict[str, int] = defaultdict(count().__next__)
    ids: list[int] = []
    offsets = [0]
    for tokens in token_lists:
        ids += map(number.__getitem__, tokens)
        offsets.append(len(ids))
    return Stream(list(number), np.array(ids, np.int32), np.array(offsets, np.int32))


def _merged(names: Tokens, ids: Ids, offsets: Ids) -> Stream:
    """Give equal names one id, and close the gaps that removed tokens left."""
    distinct = sorted(filter(None, dict.fromkeys(names)))
    place = dict(zip(distinct, count()))
    place[steps.GONE] = UNKNOWN
    ids = np.fromiter(map(place.__getitem__, names), np.int32, len(names)).take(ids)
    kept = ids != UNKNOWN
    gaps_before = np.searchsorted(np.flatnonzero(~kept), offsets)
    return Stream(distinct, ids[kept], (offsets - gaps_before).astype(np.int32))
