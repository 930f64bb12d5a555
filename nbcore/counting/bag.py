"""The bag of words: how often each term occurs in each text. A term is a token or an n-gram."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array

from nbcore.corpus import Corpus
from nbcore.counting.stream import token_stream
from nbcore.counting.white_space import Ids, Stream
from nbcore.lazy import cached_property
from nbcore.recipe import Recipe
from nbcore.text.tokenizers import Tokens
from nbcore.tokens import glue

UNKNOWN = -1


@dataclass(frozen=True, eq=False)
class Terms:
    """A number for each term: tokens first, then bigrams, and so on, each kind in sorted order.

    A corpus has millions of n-grams and a page shows twenty, so they are kept as integer keys:
    the number of the n-gram without its last token × the number of tokens + that last token.
    """

    recipe: Recipe
    tokens: Tokens
    keys: list[Ids]  # of the bigrams, the trigrams...

    @cached_property
    def starts(self) -> list[int]:
        """The first number of each kind of term, and last of all the number of terms."""
        return np.cumsum([0, len(self.tokens), *map(len, self.keys)]).tolist()

    @cached_property
    def _token_ids(self) -> dict[str, int]:
        return dict(zip(self.tokens, range(len(self.tokens)), strict=True))

    def __len__(self) -> int:
        return self.starts[-1]

    def parts(self, term: int) -> Tokens:
        kind = int(np.searchsorted(self.starts, term, side="right")) - 1
        if kind == 0:
            return [self.tokens[term]]
        head, last = divmod(self.keys[kind - 1][term - self.starts[kind]], len(self.tokens))
        return [*self.parts(self.starts[kind - 1] + head), self.tokens[last]]

    def name(self, term: int) -> str:
        return glue(self.recipe).join(self.parts(term))

    def ids(self, tokens: Tokens) -> Ids:
        return np.array([self._token_ids.get(token, UNKNOWN) for token in tokens], np.int32)

    def find(self, tokens: Tokens) -> Ids:
        """The number of each term of one text, in the order of `tokens.ngrams`."""
        found = self._runs(self.ids(tokens), np.array([0, len(tokens)]))
        return np.concatenate([ids for ids, _ in found])

    def count(self, texts: Sequence[str]) -> csr_array:
        """Count these terms in new texts."""
        stream = token_stream(texts, self.recipe)
        return _tally(list(self._runs(self.ids(stream.names)[stream.ids], stream.offsets)), self)

    def _runs(self, ids: Ids, offsets: Ids) -> Iterator[tuple[Ids, Ids]]:
        """For each wanted length of n-gram, the terms in reading order and where texts start."""
        low = self.recipe.ngram_range[0]
        if low == 1:
            yield ids, offsets
        grams = ids
        for n, known in enumerate(self.keys, start=2):
            heads, lasts, gram_offsets = _extended(grams, ids, offsets, n)
            keys = heads.astype(np.int64) * len(self.tokens) + lasts
            grams = np.searchsorted(known, keys)
            found = (heads >= 0) & (lasts >= 0) & (grams < len(known))
            found[found] = known[grams[found]] == keys[found]
            grams[~found] = UNKNOWN
            if n >= low:
                yield np.where(found, grams + self.starts[n - 1], UNKNOWN), gram_offsets


@dataclass(frozen=True, eq=False)
class Bag:
    """A whole corpus, counted once. Counting learns nothing, so test texts may be in it too."""

    corpus: Corpus
    terms: Terms
    counts: csr_array  # texts × terms


def count_texts(texts: Sequence[str], recipe: Recipe) -> tuple[Terms, csr_array]:
    return count_stream(token_stream(texts, recipe), recipe)


def count_stream(stream: Stream, recipe: Recipe) -> tuple[Terms, csr_array]:
    low, high = recipe.ngram_range
    runs, keys = [(stream.ids, stream.offsets)], []
    grams, start = stream.ids, len(stream.names)
    for n in range(2, high + 1):
        heads, lasts, offsets = _extended(grams, stream.ids, stream.offsets, n)
        distinct, grams = _ranked(heads.astype(np.int64) * len(stream.names) + lasts)
        runs.append((grams + start, offsets))
        keys.append(distinct)
        start += len(distinct)
    terms = Terms(recipe.up_to("ngram_range"), stream.names, keys)
    return terms, _tally(runs[low - 1 :], terms)


def _ranked(keys: Ids) -> tuple[Ids, Ids]:
    """The distinct keys in order, and each key's place among them."""
    spare_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + spare_bits > 63:
        order = np.argsort(keys)
        keys = keys[order]
    else:  # sorting numbers is far quicker than argsort, so each key carries its own place
        packed = np.sort(keys << spare_bits | np.arange(len(keys)))
        keys, order = packed >> spare_bits, packed & (1 << spare_bits) - 1
    is_new = np.diff(keys, prepend=-1) > 0
    places = np.empty(len(keys), np.int32)
    places[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return keys[is_new], places


def _extended(grams: Ids, ids: Ids, offsets: Ids, n: int) -> tuple[Ids, Ids, Ids]:
    """Pair each (n − 1)-gram with the token after it, never across the end of a text."""
    lengths = np.diff(offsets)
    shorter = np.maximum(lengths - (n - 2), 0)
    heads = np.delete(grams, np.cumsum(shorter)[shorter > 0] - 1)
    first_tokens = [offsets[:-1][lengths > place] + place for place in range(n - 1)]
    lasts = np.delete(ids, np.concatenate(first_tokens))
    return heads, lasts, np.append(0, np.cumsum(np.maximum(shorter - 1, 0)))


def _tally(runs: list[tuple[Ids, Ids]], terms: Terms) -> csr_array:
    total = None
    for ids, offsets in runs:
        ones, columns = (ids >= 0).astype(np.int32), np.maximum(ids, 0).astype(np.int32, copy=False)
        shape = (len(offsets) - 1, max(len(terms), 1))
        marks = csr_array((ones, columns, offsets.astype(np.int32)), shape)
        # Multiplying by the identity adds up repeats without sorting them.
        counts = marks @ eye_array(shape[1], len(terms), dtype=np.int32, format="csr")
        total = counts if total is None else total + counts
    return total
