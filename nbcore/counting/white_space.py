"""Splitting many texts on white space, with Apache Arrow doing the work that grows with them.

A piece is what stands between two spaces, such as `fun!`: it may hold several tokens.

Arrays are built from buffers, because pa.array and to_numpy import pandas and so delay a page.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Ids = NDArray[np.integer]

BLOCK_CHARACTERS = 2_000_000  # small enough for the processor's cache


@dataclass(frozen=True)
class Stream:
    """Texts end to end: text i is `names[id]` for each id in `ids[offsets[i]:offsets[i + 1]]`."""

    names: list[str]
    ids: Ids
    offsets: Ids


def by_distinct_piece(texts: Sequence[str], respace: Callable[[str], str]) -> Stream:
    """The tokens of all the texts. `respace` is called once, with each distinct piece on a line of
    its own, and puts spaces between the tokens of each line."""
    step = max(1, len(texts) * BLOCK_CHARACTERS // max(1, sum(map(len, texts))))
    blocks = [texts[start : start + step] for start in range(0, max(1, len(texts)), step)]
    with ThreadPoolExecutor(2) as threads:  # Arrow runs outside Python's lock
        each: Callable[..., Iterator] = threads.map if len(blocks) > 1 else map
        pieces, starts = zip(*each(lambda block: _split(_strings(block)), blocks), strict=True)
        chunks = pa.chunked_array(pieces).unify_dictionaries().chunks
        lines = _strings([respace(_lines(chunks[0].dictionary))])
        tokens, token_starts = _split(pc.split_pattern(lines, "\n").flatten())
        by_piece = pa.ListArray.from_arrays(token_starts, tokens.indices)
        placed = list(each(lambda chunk: by_piece.take(chunk.indices), chunks))
    lengths = [np.diff(_ids(p.offsets)[_ids(s)]) for p, s in zip(placed, starts, strict=True)]
    ids = np.concatenate([_ids(block.flatten()) for block in placed])
    if len(blocks) > 1:  # Arrow's freed memory would add to the peak of the counting
        del pieces, chunks, placed
        pa.default_memory_pool().release_unused()
    return Stream(_lines(tokens.dictionary).split("\n"), ids, _offsets(np.concatenate(lengths)))


def _split(strings: pa.Array) -> tuple[pa.DictionaryArray, pa.Array]:
    """All the pieces, each distinct one numbered, and where each string's pieces start."""
    lists = pc.ascii_split_whitespace(strings)
    return lists.flatten().dictionary_encode(), lists.offsets


def _strings(texts: Sequence[str]) -> pa.Array:
    encoded = list(map(str.encode, texts, repeat("utf-8"), repeat("replace")))
    offsets = _offsets(np.fromiter(map(len, encoded), np.int64, len(encoded)))
    buffers = map(pa.py_buffer, (offsets, b"".join(encoded)))
    return pa.StringArray.from_buffers(len(encoded), *buffers)


def _lines(strings: pa.Array) -> str:
    ends = pa.Array.from_buffers(pa.int32(), 2, [None, pa.py_buffer(_offsets([len(strings)]))])
    return pc.binary_join(pa.ListArray.from_arrays(ends, strings), _strings(["\n"]))[0].as_py()


def _ids(array: pa.Array) -> Ids:
    return np.from_dlpack(array).view(np.int32)


def _offsets(lengths: Ids | list[int]) -> Ids:
    return np.append(0, np.cumsum(lengths)).astype(np.int32)
