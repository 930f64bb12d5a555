"""A user's table, whole: every row and column, and the labels that came with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from nbcore.corpus import Indices
from nbcore.lazy import cached_property
from nbcore.text.copies import fingerprint
from nbcore.text.spelling import normalise

FROM = "{} from"  # in a sheet that was handed back, the column that says who gave each label
BY_USER = "you"


@dataclass(frozen=True, eq=False, repr=False)
class Sheet:
    """A "row" is a place in `texts`. A line without a text is only kept to be handed back."""

    name: str
    columns: Sequence[str]
    lines: Sequence[Sequence[str]]  # all the cells, under `columns`
    text_columns: Sequence[str]
    label_column: str  # or ""
    given: Sequence[str]  # the file's label for each row, or ""
    left_out: Mapping[str, int] = field(default_factory=dict)  # what was not read, by reason
    numbers: Sequence[int] = ()  # of each row in the user's file, where `number` needs telling

    def __len__(self) -> int:
        return len(self.given)

    @cached_property
    def _line_texts(self) -> list[str]:
        places = [self.columns.index(name) for name in self.text_columns]
        return [" ".join([line[at] for at in places if line[at].strip()]) for line in self.lines]

    @cached_property
    def places(self) -> list[int]:
        """Where each row is among the lines."""
        return [place for place, text in enumerate(self._line_texts) if text]

    @cached_property
    def texts(self) -> tuple[str, ...]:
        return tuple(filter(None, self._line_texts))

    def number(self, row: int) -> int:
        """As a spreadsheet shows it. Usually the lines follow a header in row 1."""
        return self.numbers[row] if self.numbers else self.places[row] + 2

    def column(self, name: str) -> list[str]:
        at = self.columns.index(name)
        return [self.lines[place][at] for place in self.places]

    def holding(self, query: str, rows: Indices) -> Indices:
        """Those of the rows that have each word of the query in some cell."""
        for word in _plain(query).split():
            rows = rows[np.array([word in self._searched[row] for row in rows.tolist()], bool)]
        return rows

    @cached_property
    def _searched(self) -> list[str]:
        return [_plain("\n".join(self.lines[place])) for place in self.places]

    @cached_property
    def given_classes(self) -> tuple[str, ...]:
        return tuple(sorted(set(self.given) - {""}))

    @cached_property
    def may_be_random(self) -> bool:
        """Whether the file's labels could be a sample. Of those given here, only some are."""
        origin = FROM.format(self.label_column)
        origins = self.column(origin) if origin in self.columns else []
        return bool(self.given_classes) and not any(each.startswith(BY_USER) for each in origins)

    @cached_property
    def given_ids(self) -> Indices:
        """Places in `given_classes`; −1 for no label."""
        places = {name: place for place, name in enumerate(self.given_classes)}
        return np.array([places.get(name, -1) for name in self.given], np.intp)

    @cached_property
    def texts_digest(self) -> str:
        """Labels belong to any sheet that has these very texts, in this order."""
        return fingerprint(self.texts)

    @cached_property
    def digest(self) -> str:
        cells = list(chain.from_iterable(self.lines))
        about = [self.name, self.label_column], self.columns, self.text_columns
        return fingerprint(*about, list(map(str, self.numbers)), self.given, cells)

    @cached_property
    def characters(self) -> int:
        """About as many as it takes to write the sheet as JSON."""
        cells = chain(self.given, *self.lines)
        return sum(len(cell) + 3 for cell in cells) + 6 * len(self.numbers)


def _plain(text: str) -> str:
    return normalise(text).casefold()
