"""One column of a sample of the rows: how much it looks like texts, and how much like labels."""

import re
from collections import Counter
from dataclasses import dataclass
from math import log

from nbcore.corpus import MAX_CLASSES
from nbcore.lazy import cached_property
from nbcore.reading import names
from nbcore.reading.labels import spelling_key

NUMBER = re.compile(r"[-+]?\d[\d.,]*(e[-+]?\d+)?%?", re.IGNORECASE)
DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.{0,24}|.{0,16}\b\d\d?:\d\d:\d\d\b.{0,16}")
ADDRESS = re.compile(r"https?://\S+|[^\s@]+@\S+\.\w+|(?=.*\d)[\w-]{8,}", re.ASCII)
LONGEST_NAME = 3  # in words; a longer one is a survey's question, whose words say little
NAMED_AS_LABEL = 3  # from this `label_rank` on


@dataclass(frozen=True)
class Column:
    name: str
    sample: list[str]  # a cell for each row of the sample, cut short

    @cached_property
    def cells(self) -> list[str]:
        """The filled ones."""
        return list(filter(None, self.sample))

    @cached_property
    def values(self) -> Counter[str]:
        return Counter(map(spelling_key, self.cells))

    @cached_property
    def words(self) -> set[str]:
        return names.words_in(self.name)

    @property
    def filled(self) -> float:
        return len(self.cells) / max(len(self.sample), 1)

    @cached_property
    def length(self) -> float:
        """The mean length of a cell, in which a space counts extra."""
        total = sum(len(cell.encode()) + 3 * cell.count(" ") for cell in self.cells)
        return total / max(len(self.cells), 1)

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        some = self.cells[:100]
        return sum(bool(pattern.fullmatch(cell)) for cell in some) > 0.8 * len(some)

    @property
    def repeats(self) -> bool:
        """Whether the cells are a few values over and over, as labels are."""
        return 0 < len(self.values) <= min(MAX_CLASSES, 0.7 * len(self.cells))

    @property
    def text_rank(self) -> int:
        """How plainly the name says "text": 0 for `reply`, 1 for `title`, 2 for `review`."""
        if self.words == {"text"}:
            return 3
        if len(self.words) > LONGEST_NAME:
            return 1
        if self.words & names.ASIDES:
            return 0
        return 2 if self.words & names.TEXT and not self.words & names.HEADINGS else 1

    @property
    def label_rank(self) -> int:
        """How plainly the name says "label": 1 for `stars`, 2 for `category`, 4 for `label`."""
        words = names.words_of(self.name)
        if not words or self.words & names.PREDICTED:
            return 0
        # A target that is a word is as often the subject of an opinion.
        vague = words[-1] == "target" and not (self.mostly(NUMBER) or self.is_familiar)
        if vague or len(words) > LONGEST_NAME or not self.words & names.LABEL:
            return int(bool(self.words & (names.LABEL | names.MAYBE_LABEL | names.RATING)))
        if words[-1] not in names.LABEL - names.LOOSE_LABEL:
            return 2
        return 3 if words[-1] in names.SENTIMENT else 4

    @property
    def is_familiar(self) -> bool:
        return all(value in names.CLASSES or value.startswith("__label__") for value in self.values)

    @cached_property
    def text_score(self) -> float:
        """Texts are long, differ from one another and are made of words."""
        words = self.words
        if not self.cells:
            return 0
        if words == {"text"}:
            return float("inf")
        if not words & names.TEXT and (self.mostly(NUMBER) or self.mostly(DATE)):
            return 0
        score = self.length * self.filled * (len(self.values) / len(self.cells)) ** 0.5
        if self.is_named_otherwise or self.mostly(ADDRESS):
            return score / 10
        return score * (6 if "text" in words else 3 if words & names.TEXT else 1)

    @property
    def is_named_otherwise(self) -> bool:
        """Whether the name says that this is not the text: an id, a date or the label."""
        return len(self.words) <= LONGEST_NAME and bool(self.words & (names.NEITHER | names.LABEL))

    @cached_property
    def label_score(self) -> float:
        """Labels are a few short values that fill the column. 0 if this cannot be the label."""
        words, rank = self.words, self.label_rank
        other = len(words) <= LONGEST_NAME and bool(words & names.NEITHER)
        if not self.cells or (other and not words & (names.LABEL | {"y"})):
            return 0
        flags = self.values.keys() <= names.FLAGS and len(self.cells) > 1
        handful = len(self.values) <= 12 and self.length < 25
        named = rank >= NAMED_AS_LABEL or names.is_label_name(self.name)
        named = named or (rank > 0 and (self.repeats or handful))
        if not (named or self.is_familiar or flags or self._could_be_classes()):
            return 0
        few = 2 / log(len(self.values) + 1) if len(self.values) > 1 else 0
        score = (1 + 3 * rank + few + 3 * self.is_familiar + flags / 2) * self.filled
        return score / (2 if other else 1) / (4 if len(self.values) == 1 else 1)

    def _could_be_classes(self) -> bool:
        short = sum(map(len, self.cells)) < 50 * len(self.cells)
        few_rows = len(self.values) < len(self.cells) <= 12
        return (self.repeats or few_rows) and short and self.filled > 0.3 and not self.mostly(DATE)
