"""Guess the header row, the text column and the label column from a sample of the rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from nbcore.corpus import MAX_CLASSES
from nbcore.lazy import cached_property
from nbcore.reading import names
from nbcore.reading.labels import spelling_key
from nbcore.reading.table import MAX_TITLE_ROWS, Row, Table, check_columns

NUMBER = re.compile(r"[-+]?\d[\d.,]*(e[-+]?\d+)?%?", re.IGNORECASE)
DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.{0,24}|.{0,16}\b\d\d?:\d\d:\d\d\b.{0,16}")
ADDRESS = re.compile(r"https?://\S+|[^\s@]+@\S+\.\w+|(?=.*\d)[\w-]{8,}", re.ASCII)


@dataclass(frozen=True)
class Column:
    """One column of the sample."""

    name: str
    cells: list[str]  # the filled ones, cut short
    height: int

    @cached_property
    def values(self) -> Counter[str]:
        return Counter(map(spelling_key, self.cells))

    @property
    def filled(self) -> float:
        return len(self.cells) / max(self.height, 1)

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        some = self.cells[:100]
        return sum(bool(pattern.fullmatch(cell)) for cell in some) > 0.8 * len(some)

    @property
    def repeats(self) -> bool:
        """Whether the cells are a few values over and over, as labels are."""
        return 0 < len(self.values) <= min(MAX_CLASSES, 0.7 * len(self.cells))

    @property
    def text_score(self) -> float:
        """Texts are long, differ from one another and are made of words."""
        words = names.words_in(self.name)
        if not self.cells:
            return 0
        if words == {"text"}:
            return float("inf")
        if not words & names.TEXT and (self.mostly(NUMBER) or self.mostly(DATE)):
            return 0
        length = sum(len(cell.encode()) + 3 * cell.count(" ") for cell in self.cells) / self.height
        score = length * (len(self.values) / len(self.cells)) ** 0.5
        if words & (names.NEITHER | names.LABEL) or self.mostly(ADDRESS):
            return score / 10
        return score * (6 if "text" in words else 3 if words & names.TEXT else 1)

    @property
    def label_score(self) -> float:
        """Labels are a few short values that fill the column. 0 if this cannot be the label."""
        words = names.words_in(self.name)
        if not self.cells or (words & names.NEITHER and not words & (names.LABEL | {"y"})):
            return 0
        familiar = self.values.keys() <= names.CLASSES
        flags = self.values.keys() <= names.FLAGS and len(self.cells) > 1
        if words and words <= names.LABEL:
            named = 12 + bool(words & {"label", "class"})
        elif words & (names.LABEL | names.MAYBE_LABEL | names.RATING) and self.repeats:
            named = 7 if words & names.LABEL else 5 if words & names.MAYBE_LABEL else 4
        elif familiar or flags or words & names.MAYBE_LABEL or self._could_be_classes():
            named = 0
        else:
            return 0
        few = 2 / log(len(self.values) + 1) if len(self.values) > 1 else 0
        score = (1 + named + few + 3 * familiar + flags / 2) * self.filled
        return score / (2 if words & names.NEITHER else 1) / (4 if len(self.values) == 1 else 1)

    def _could_be_classes(self) -> bool:
        short = sum(map(len, self.cells)) < 50 * len(self.cells)
        few_rows = len(self.values) < len(self.cells) <= 12
        return (self.repeats or few_rows) and short and self.filled > 0.3 and not self.mostly(DATE)


@dataclass(frozen=True)
class Layout:
    """Where the data starts in a table, and what its columns hold."""

    header: int | None  # a position in `table.rows`
    start: int
    columns: tuple[Column, ...]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A different, non-empty name for every column."""
        unique: dict[str, None] = {}
        for number, column in enumerate(self.columns, start=1):
            name = column.name or f"column {number}"
            while name in unique:
                name = f"{name} ({number})"
            unique[name] = None
        return tuple(unique)

    def text_column(self, taken: Sequence[int | None] = ()) -> int | None:
        return _best([column.text_score for column in self.columns], taken)

    def label_column(self, taken: Sequence[int | None]) -> int | None:
        return _best([column.label_score for column in self.columns], taken)

    @property
    def is_labelled(self) -> bool:
        text = self.text_column()
        label = None if text is None else self.label_column([text])
        return label is not None and len(self.columns[label].values) > 1


def guess_layout(table: Table) -> Layout:
    if table.names is not None:
        return Layout(None, 0, _profile(table.rows, table.names))
    rows = table.rows
    top = range(min(MAX_TITLE_ROWS, len(rows)))
    # A title fills fewer cells than the rows of the table do.
    usual = _commonest([_count_filled(row) for row in _sample(rows)])
    start = next((index for index in top if _count_filled(rows[index]) >= min(usual, 2)), 0)
    named = max(top, key=lambda index: _count_names(rows, index), default=0)
    count = _count_names(rows, named) if rows else 0
    if count > 1 or (count and named == start):
        return layout_below(table, named)
    # A title may happen to hold the separator, so look one row further if it is set apart.
    for index in range(start, min(start + 4, len(rows))):
        if not _is_header(rows[index], layout_below(table, index)):
            break
        if index + 2 >= len(rows) or not _is_title(table, index):
            return layout_below(table, index)
    if count and named == start - 1 and usual <= 2:  # a header with one name, as in ",text"
        return layout_below(table, named)
    return layout_below(table, None, start)


def layout_below(table: Table, header: int | None, start: int = 0) -> Layout:
    """The layout with this header, or with none and the data from `start` on."""
    start = start if header is None else header + 1
    body = table.rows[start:]
    sample = _sample(body)
    titles = [] if header is None else [" ".join(cell[:300].split()) for cell in table.rows[header]]
    width = max(len(titles), _usual_width(sample))
    if table.separator and _count_filled(titles) > 1 and table.rows[start - 1][-1].strip():
        width = len(titles) + _has_row_names(titles, sample)
        titles = [""] * (width - len(titles)) + titles
    check_columns(width)
    columns = list(_profile(body, titles + [""] * (width - len(titles))))
    # Nameless, nearly empty columns at the right hold only what spilled over.
    while len(columns) > 1 and not columns[-1].name and columns[-1].filled < 0.3:
        columns.pop()
    return Layout(header, start, tuple(columns))


def _usual_width(sample: list[Row]) -> int:
    widths = [len(row) for row in sample]
    usual = _commonest(widths)
    if widths.count(usual) > 0.9 * len(widths):
        return usual
    # Texts were cut at their own commas. A piece that starts with a space is no new cell.
    uncut = [1 + sum(not cell.startswith(" ") for cell in row[1:]) for row in sample]
    return max(_commonest(uncut), min(usual, 2))


def _has_row_names(titles: Row, sample: list[Row]) -> bool:
    """R's write.table numbers the rows and gives that column no place in the header."""
    return bool(sample) and all(len(row) == len(titles) + 1 and row[0].isdigit() for row in sample)


def _is_header(row: Row, below: Layout) -> bool:
    """A header differs in kind from the cells below it: it is no number, date or class."""
    cells = [cell.strip() for cell in row]
    numbered = [cell for cell in cells if cell]
    if len(numbered) > 1 and numbered == [str(number) for number in range(len(numbered))]:
        return True  # how pandas saves columns that have no names
    pairs = [(cell[:300], column) for cell, column in zip(cells, below.columns, strict=False)]
    # A text cut at its commas pushes its label beyond the columns of the rows below.
    filled = [column for column in below.columns if column.filled > 0.5]
    if filled and len(cells) > len(filled) and spelling_key(cells[-1][:300]) in filled[-1].values:
        return False
    long_texts = any(c.cells and all(map(_is_statement, c.cells)) for c in below.columns)
    typed = [
        bool(pattern.fullmatch(cell))
        for cell, column in pairs
        for pattern in (NUMBER, DATE)
        if cell and column.mostly(pattern)
    ]
    classes = [
        spelling_key(cell) in column.values or spelling_key(cell) in names.CLASSES
        for cell, column in pairs
        if cell and len(pairs) > 1 and (column.repeats or (long_texts and column.label_score))
    ]
    if any(typed) or any(classes):
        return False
    return bool(typed) or (bool(classes) and not any(map(_is_statement, cells)))


def _is_statement(cell: str) -> bool:
    """A long header is a survey's question; other long cells are texts."""
    long = cell.count(" ") > 2 or len(cell.encode()) > 30
    return long and not cell.endswith(("?", "？", ":"))


def _is_title(table: Table, index: int) -> bool:
    row, following = table.rows[index : index + 2]
    apart = (
        table.lines[index + 1] > table.lines[index] + 1
        or _count_filled(row) < _count_filled(following) - 1
        or any(cell.startswith(" ") for cell in row[1:])
    )
    return apart and _is_header(following, layout_below(table, index + 1))


def _count_names(rows: list[Row], index: int) -> int:
    """How many cells are familiar column names. A class called "spam" is not one: it recurs."""
    cells = {position: cell for position, cell in enumerate(rows[index][:100]) if cell.strip()}
    known = {position for position, cell in cells.items() if names.is_column_name(cell)}
    if not known:
        return 0
    others = [row for row in _sample(rows) if row != rows[index]]
    like_data = {
        position
        for position, cell in cells.items()
        if any(row[position : position + 1] == [cell] for row in others)
        or spelling_key(cell[:300]) in names.CLASSES
    }
    if known == cells.keys() and known - like_data:
        return len(known)
    return len(known - like_data) if len(known - like_data) > bool(like_data) else 0


def _profile(rows: list[Row], titles: Sequence[str]) -> tuple[Column, ...]:
    sample = _sample(rows)
    # Where a row has too many cells, nobody knows yet which column each belongs to.
    sample = [row for row in sample if not any(row[len(titles) :])] or sample
    columns = []
    for position, title in enumerate(titles):
        cells = (row[position].strip()[:300] for row in sample if position < len(row))
        columns.append(Column(title, list(filter(None, cells)), len(sample)))
    return tuple(columns)


def _sample(rows: list[Row]) -> list[Row]:
    """The first rows and a spread of the rest, since files are often sorted by class."""
    return rows[:100] + rows[100 :: len(rows) // 800 * 2 + 1]


def _best(scores: list[float], taken: Sequence[int | None]) -> int | None:
    free = [index for index, score in enumerate(scores) if score > 0 and index not in taken]
    return max(free, key=scores.__getitem__, default=None)


def _count_filled(row: Row) -> int:
    return sum(1 for cell in row if cell and not cell.isspace())


def _commonest(numbers: list[int]) -> int:
    counts = Counter(numbers)
    return max(sorted(counts), key=counts.__getitem__, default=0)
