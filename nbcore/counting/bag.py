"""The bag of words: how often each term occurs in each text. A term is a token or an n-gram."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from scipy.sparse import csr_array, eye_array

from nbcore.corpus import Corpus
from nbcore.counting.stream import UNKNOWN, token_stream
from nbcore.counting.white_space import Ids, Stream
from nbcore.lazy import cached_property
from nbcore.recipe import Recipe
from nbcore.text.tokenizers import Tokens
from nbcore.tokens import glue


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
        return list(accumulate([0, len(self.tokens), *map(len, self.keys)]))

    @cached_property
    def _token_ids(self) -> dict[str, int]:
        return dict(zip(self.tokens, range(len(self.tokens)), strict=True))

    def __len__(self) -> int:
        return self.starts[-1]

    def parts(self, term: int) -> Tokens:
        kind = bisect(self.starts, term) - 1
        if kind == 0:
            return [self.tokens[term]]
        head, last = divmod(self.keys[kind - 1][term - self.starts[kind]], len(self.tokens))
        return [*self.parts(self.starts[kind - 1] + head), self.tokens[last]]

    def name(self, term: int) -> str:
        return glue(self.recipe).join(self.parts(term))

    def find(self, tokens: Tokens) -> Ids:
        """The number of each term of one text, in the order of `tokens.ngrams`."""
        return np.concatenate(self._runs(self._ids(tokens)))

    def count(self, texts: Sequence[str]) -> csr_array:
        """Count these terms in new texts."""
        stream = token_stream(texts, self.recipe)
        ids, offsets = _apart(self._ids(stream.names)[stream.ids], stream.offsets, self.recipe)
        return _tally(self._runs(ids), offsets, len(self))

    def _ids(self, tokens: Tokens) -> Ids:
        return np.array([self._token_ids.get(token, UNKNOWN) for token in tokens], np.int32)

    def _runs(self, ids: Ids) -> list[Ids]:
        """For each wanted length of n-gram, the term that starts at each place."""
        runs, grams = [ids], ids
        for n, known in enumerate(self.keys, start=2):
            keys = _keys(grams[:-1], ids[n - 1 :], len(self.tokens))
            grams = np.searchsorted(known, keys)
            found = grams < len(known)
            found[found] = known[grams[found]] == keys[found]
            grams[~found] = UNKNOWN
            runs.append(np.where(found, grams + self.starts[n - 1], UNKNOWN))
        return runs[self.recipe.ngram_range[0] - 1 :]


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
    ids, offsets = _apart(stream.ids, stream.offsets, recipe)
    runs, keys, grams, start = [ids], [], ids, len(stream.names)
    for n in range(2, high + 1):
        distinct, grams = _ranked(_keys(grams[:-1], ids[n - 1 :], len(stream.names)))
        runs.append(np.where(grams == UNKNOWN, UNKNOWN, grams + start))
        keys.append(distinct)
        start += len(distinct)
    terms = Terms(recipe.up_to("ngram_range"), stream.names, keys)
    return terms, _tally(runs[low - 1 :], offsets, start)


def _apart(ids: Ids, offsets: Ids, recipe: Recipe) -> tuple[Ids, Ids]:
    """End each text with an UNKNOWN, so that no n-gram reaches into the next."""
    if recipe.ngram_range[1] == 1:
        return ids, offsets
    return np.insert(ids, offsets[1:], UNKNOWN), offsets + np.arange(len(offsets))


def _keys(heads: Ids, lasts: Ids, tokens: int) -> Ids:
    keys = heads.astype(np.int64) * tokens + lasts
    keys[(heads == UNKNOWN) | (lasts == UNKNOWN)] = UNKNOWN
    return keys


def _ranked(keys: Ids) -> tuple[Ids, Ids]:
    """The distinct keys in order, and each key's place among them. UNKNOWN stays as it is."""
    spare_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + spare_bits > 63:
        order = np.argsort(keys)
        keys = keys[order]
    else:  # sorting numbers is far quicker than argsort, so each key carries its own place
        packed = np.sort(keys << spare_bits | np.arange(len(keys)))
        keys, order = packed >> spare_bits, packed & (1 << spare_bits) - 1
    is_new = np.diff(keys, prepend=UNKNOWN) > 0
    places = np.empty(len(keys), np.int32)
    places[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return keys[is_new], places


def _tally(runs: list[Ids], offsets: Ids, terms: int) -> csr_array:
    """Texts × terms."""
    shape, tallies = (len(offsets) - 1, max(terms, 1)), []
    for ids in runs:
        ones, columns = (ids >= 0).astype(np.int32), np.maximum(ids, 0).astype(np.int32, copy=False)
        marks = csr_array((ones, columns, np.minimum(offsets, len(ids), dtype=np.int32)), shape)
        # Multiplying by the identity adds up repeats without sorting them.
        tallies.append(marks @ eye_array(shape[1], terms, dtype=np.int32, format="csr"))
    return sum(tallies[1:], tallies[0])
