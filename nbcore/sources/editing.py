"""A corpus as rows that someone types, and what an edit did to it."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from nbcore.corpus import Corpus, Indices
from nbcore.errors import InputError
from nbcore.reading import interpret, read_pasted
from nbcore.reading.labels import spelling_key
from nbcore.splitting import Split

Row = Sequence[str]  # a text and its label


def rows_of(corpus: Corpus) -> list[Row]:
    return list(zip(corpus.texts, corpus.labels, strict=True))


def from_rows(rows: Iterable[Row], classes: Sequence[str] = ()) -> tuple[Corpus, list[Row]]:
    """The corpus, and the rows that still lack their text or their label.

    A label that differs only in case or spaces from one of `classes`, or an earlier one, joins it.
    """
    spellings = {spelling_key(name): name for name in classes}
    known = {name: name for name in classes}
    texts, labels, unfinished = [], [], []
    for row in rows:
        text, label = row
        if text.strip() and label.strip():
            if label not in known:
                known[label] = spellings.setdefault(spelling_key(label), label.strip())
            texts.append(text)
            labels.append(known[label])
        elif text.strip() or label.strip():
            unfinished.append(row)
    return Corpus(texts, labels), unfinished


def pasted_rows(pasted: str) -> list[Row]:
    """The rows of a pasted list, read as a file's are. A label that is missing stays empty."""
    if not pasted.strip():
        raise InputError("Paste some lines first.")
    reading = interpret(read_pasted(pasted))
    for remark in reading.account.left_out:
        if remark.line not in reading.lines:
            raise InputError(f"Correct or remove {remark.place}: {remark.reason}.")
    return list(zip(reading.texts, reading.labels, strict=True))


def only_in(corpus: Corpus, other: Corpus) -> Indices:
    """The rows of `corpus` that `other` lacks. A second copy of a row counts as another row."""
    spare, found = Counter(rows_of(other)), []
    for place, row in enumerate(rows_of(corpus)):
        spare[row] -= 1
        if spare[row] < 0:
            found.append(place)
    return np.array(found, np.intp)


def split_like(old: Corpus, old_split: Split, new: Corpus, new_split: Split) -> Split:
    """Split `old` so that each text it shares with `new` is on the same side as there.

    An edit can deal the held-out texts afresh. Without this, the luck of the deal would pass for
    the effect of the edit.
    """
    sides = dict.fromkeys(new.texts, False) | {new.texts[row]: True for row in new_split.test}
    was_held = np.isin(np.arange(len(old)), old_split.test).tolist()
    held = np.array(list(map(sides.get, old.texts, was_held)), bool)
    return Split(np.flatnonzero(~held), np.flatnonzero(held))
