"""Labelled texts: what every model learns from."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from nbcore.errors import InputError, check_rows, one_column
from nbcore.lazy import cached_property
from nbcore.text.copies import find_originals, fingerprint
from nbcore.text.labels import lookalikes

MAX_ROWS = 500_000
MAX_CLASSES = 200

Indices = NDArray[np.intp]


class Corpus:
    """Texts with one label each. It never changes, and equal content means an equal corpus."""

    def __init__(
        self,
        texts: Iterable[str],
        labels: Iterable[object],
        unscored: Iterable[int] = (),
        first_labels: Iterable[tuple[int, str]] = (),
    ) -> None:
        self.unscored = list(unscored)  # rows that are no random sample: they only teach
        self.first_labels = [(row, label) for row, label in first_labels]  # of corrected rows
        self.texts: tuple[str, ...] = one_column(texts, "texts")
        given = one_column(labels, "labels")
        self.labels: tuple[str, ...] = tuple(map(str, given))
        if len(self.texts) > MAX_ROWS:
            raise InputError(f"There are {len(self.texts):,} texts; the limit is {MAX_ROWS:,}.")
        sizes = Counter(self.labels)
        check_rows(self.texts, given, sizes)
        if renamed := lookalikes(sizes):
            self.labels = tuple(map(renamed.get, self.labels, self.labels))
            sizes = Counter(self.labels)
        self.class_sizes: dict[str, int] = dict(sorted(sizes.items()))
        self.classes: tuple[str, ...] = tuple(self.class_sizes)
        if len(self.classes) > MAX_CLASSES:
            raise InputError(
                f"There are {len(self.classes):,} different labels; the limit is {MAX_CLASSES} "
                "classes. Is the label column really an id, a date or a text?"
            )

    def __len__(self) -> int:
        return len(self.texts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Corpus) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Corpus({len(self):,} texts, {len(self.classes)} classes)"

    @cached_property
    def digest(self) -> str:
        """A fingerprint of every text and label: the key under which results are cached."""
        marks = [[str(each)] for each in (self.unscored, self.first_labels) if each]
        return fingerprint(self.texts, self.labels, *marks)

    @cached_property
    def class_ids(self) -> Indices:
        """Each text's class, as a position in `classes`."""
        position = {name: index for index, name in enumerate(self.classes)}
        return np.fromiter(map(position.__getitem__, self.labels), np.intp, len(self))

    @cached_property
    def true_ids(self) -> Indices:
        """What verdicts are scored against: the labels as first given, while their class exists.
        A label that was corrected to agree with a model would flatter it."""
        ids = self.class_ids.copy()
        for row, label in self.first_labels:
            if label in self.class_sizes:
                ids[row] = self.classes.index(label)
        return ids

    def true_label(self, row: int) -> str:
        return self.classes[self.true_ids[row]]

    @cached_property
    def originals(self) -> Indices:
        """For each text, the first row with the same text or a near copy of it."""
        return find_originals(self.texts)

    @cached_property
    def characters(self) -> int:
        return sum(map(len, self.texts))

    def subset(self, rows: Iterable[int]) -> "Corpus":
        rows = list(rows)
        return Corpus([self.texts[row] for row in rows], [self.labels[row] for row in rows])

    def to_score(self, rows: Indices) -> "Corpus":
        return Corpus([self.texts[row] for row in rows], map(self.true_label, rows))

    def require_two_classes(self) -> None:
        if not self.classes:
            raise InputError("There are no texts yet: add some from at least two classes.")
        if len(self.classes) == 1:
            raise InputError(f"There is only one class ({self.classes[0]}): training needs two.")
