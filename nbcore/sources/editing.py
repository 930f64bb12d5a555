"""A corpus as rows that someone types, and what an edit did to it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from nbcore.corpus import Corpus, Indices
from nbcore.errors import InputError
from nbcore.reading import NO_HEADER, Reading, interpret, names, read_table
from nbcore.reading.classes import UNLABELLED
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


def pasted_rows(pasted: str, classes: Sequence[str] = ()) -> list[Row]:
    """The rows of a pasted list. A label that is missing stays empty.

    It is read as a file is if that finds its labels. A few lines are too few to guess from, so
    otherwise each is what the box asks for: a text, a comma or a tab, and a label.
    """
    if not pasted.strip():
        raise InputError("Paste some lines first.")
    reading = interpret(read_table(pasted.encode(errors="replace"), encoding="utf-8"))
    if not _has_sure_labels(reading, classes):
        lines = enumerate(re.split(r"\r\n?|\n", pasted), start=1)
        return [_text_and_label(line, number) for number, line in lines if line.strip()]
    for remark in reading.account.left_out:
        if remark.reason != UNLABELLED:
            raise InputError(f"Correct or remove {remark.place}: {remark.reason}.")
    return list(zip(reading.texts, reading.labels, strict=True))


def _has_sure_labels(reading: Reading, classes: Sequence[str]) -> bool:
    """Whether the labels stand under a header, repeat, or are names that we know."""
    labels = [spelling_key(label) for label in reading.labels if label]
    ours = set(map(spelling_key, classes))
    if not labels or ours.issuperset(map(spelling_key, reading.texts)):  # the columns are swapped
        return False
    known = names.CLASSES | ours
    if reading.header_row != NO_HEADER:
        return spelling_key(reading.label_column) not in known
    return len(set(labels)) < len(labels) or known.issuperset(labels)


def _text_and_label(line: str, number: int) -> Row:
    text, separator, label = line.rpartition("\t" if "\t" in line else ",")
    if not separator or label.count('"') % 2:  # no comma, or only one inside quotes
        text, label = line, ""
    if not text.strip():
        raise InputError(f"Correct or remove line {number}: no text.")
    return _unquoted(text), _unquoted(label)


def _unquoted(cell: str) -> str:
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', cell.strip())
    return quoted[1].replace('""', '"') if quoted else cell.strip()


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
    # A text that the edit removed goes with its near copies, if any stayed.
    stayed = np.array([text in sides for text in old.texts], bool)
    with_twin = ~stayed & np.isin(old.originals, old.originals[stayed])
    held[with_twin] = np.isin(old.originals[with_twin], old.originals[stayed & held])
    return Split(np.flatnonzero(~held), np.flatnonzero(held))
