"""A sheet with the work on it: each row's label, the random sample, and what to label next.

The sheet is shuffled once. The sample is the start of that order, as far as the user has been
asked, and takes in whatever rows there had a label already. Drawing from the unlabelled rows
instead would miss the very texts that doubt or a search had picked out.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice, zip_longest

import numpy as np

from nbcore.coding.labelling import UNLABELLED, Labelling
from nbcore.coding.sheet import Sheet
from nbcore.coding.work import How, Label, Work
from nbcore.corpus import Corpus, Indices
from nbcore.features import Flags
from nbcore.lazy import cached_property

RANDOM_FIRST = 30  # a model of fewer labels doubts everything

Card = tuple[int, How]  # a row to ask about, and why


@lru_cache(maxsize=16)
def shuffled(size: int, seed: int) -> Indices:
    # Project files rely on this order. NumPy promises never to change RandomState's.
    return np.random.RandomState(seed).permutation(size)


@dataclass(frozen=True, eq=False)
class Project:
    sheet: Sheet
    work: Work

    def label(self, row: int) -> Label | None:
        if row in self.work.labels or not (given := self.sheet.given[row]):
            return self.work.labels.get(row)
        name = self.work.renamed.get(given, given)
        return Label(name, name, "file")

    def corrected(self, row: int, name: str) -> Work:
        """The work after the user has picked out a row, and given it this label."""
        was = self.label(row)
        if was is None or was.name is None:
            return self.work.with_answer(row, name, "search")
        return self.work.with_label(row, was._replace(name=name, checked=True))

    @cached_property
    def ids(self) -> Indices:
        return self._ids("name")

    @cached_property
    def labelled(self) -> Indices:
        return np.flatnonzero(self.ids != UNLABELLED)

    @cached_property
    def skipped(self) -> list[int]:
        return [row for row, label in self.work.labels.items() if label.name is None]

    @cached_property
    def class_sizes(self) -> dict[str, int]:
        sizes = np.bincount(self.ids[self.labelled], minlength=len(self.work.classes))
        return dict(zip(self.work.classes, sizes.tolist(), strict=True))

    @property
    def unasked(self) -> int:
        return len(self.sheet) - int(self._settled.sum())

    @property
    def can_teach(self) -> bool:
        return sum(map(bool, self.class_sizes.values())) > 1

    @cached_property
    def origins(self) -> Counter[How]:
        """How many labels were come by in each way."""
        counts = Counter(label.how for label in self.work.labels.values() if label.name)
        counts["file"] += len(self.labelled) - counts.total()
        return +counts

    @property
    def file_may_be_sample(self) -> bool:
        return self.sheet.may_be_random and len(self.labelled) < len(self.sheet)

    @property
    def must_ask_about_file(self) -> bool:
        return self.file_may_be_sample and self.work.file_is_random is None

    @cached_property
    def in_sample(self) -> Flags:
        """Skipped rows too."""
        order = self._order
        if self._settled.all():
            return self._settled
        start = order[: self._settled[order].argmin()]
        # It ends at a row that was drawn. Rows just after that would get in for having a label.
        asked = np.flatnonzero(self._drawn[start])
        chosen = (self.sheet.given_ids != UNLABELLED) & bool(self.work.file_is_random)
        chosen[start[: asked.max(initial=-1) + 1]] = True
        return chosen

    @cached_property
    def sample(self) -> Indices:
        return np.flatnonzero(self.in_sample & (self.ids != UNLABELLED))

    @cached_property
    def corpus(self) -> Corpus:
        """The labelled rows."""
        texts, classes = self.sheet.texts, self.work.classes
        ids, first = self.ids[self.labelled], self._ids("first")[self.labelled]
        return Corpus(
            [texts[row] for row in self.labelled.tolist()],
            [classes[place] for place in ids.tolist()],
            unscored=np.flatnonzero(~self.in_sample[self.labelled]).tolist(),
            first_labels=[(at, classes[first[at]]) for at in np.flatnonzero(first != ids).tolist()],
        )

    def classes_with(self, teacher: Corpus | None) -> tuple[str, ...]:
        borrowed = teacher.classes if teacher else ()
        return self.work.with_classes(*map(self.work.renamed.get, borrowed, borrowed)).classes

    def labelling(self, teacher: Corpus | None = None) -> Labelling:
        classes, renamed = self.classes_with(teacher), self.work.renamed
        if teacher and not renamed.keys().isdisjoint(teacher.classes):
            teacher = Corpus(teacher.texts, map(renamed.get, teacher.labels, teacher.labels))
        skipped = np.flatnonzero(self.in_sample & (self.ids == UNLABELLED))
        first = self._ids("first")
        return Labelling(self.sheet.texts, classes, self.ids, first, self.sample, skipped, teacher)

    def next_drawn(self, most: int) -> list[int]:
        return self._order[~self._settled[self._order]][:most].tolist()

    def queue(self, doubtful: Iterable[int], most: int) -> list[Card]:
        """The rows that the model doubts most and the next of the shuffle, turn about."""
        drawn = self.next_drawn(most)
        fresh = (row for row in doubtful if self.label(row) is None and row not in drawn)
        doubted = islice(fresh, most * (len(self.labelled) >= RANDOM_FIRST))
        turns = zip_longest(_cards(doubted, "doubt"), _cards(drawn, "random"))
        return list(islice(filter(None, chain.from_iterable(turns)), most))

    @property
    def _order(self) -> Indices:
        return shuffled(len(self.sheet), self.work.seed)

    @cached_property
    def _drawn(self) -> Flags:
        drawn = np.zeros(len(self.sheet), bool)
        drawn[[row for row, label in self.work.labels.items() if label.how == "random"]] = True
        return drawn

    @cached_property
    def _settled(self) -> Flags:
        """A row that was skipped when it came up by doubt is asked again in its turn."""
        return self._drawn | (self.ids != UNLABELLED)

    def _ids(self, which: str) -> Indices:
        places = {name: place for place, name in enumerate(self.work.classes)}
        given = [places[self.work.renamed.get(name, name)] for name in self.sheet.given_classes]
        ids = np.array([*given, UNLABELLED])[self.sheet.given_ids]
        names = (getattr(label, which) for label in self.work.labels.values())
        ids[list(self.work.labels)] = [places.get(name, UNLABELLED) for name in names]
        return ids


def _cards(rows: Iterable[int], how: How) -> list[Card]:
    return [(row, how) for row in rows]
