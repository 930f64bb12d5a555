"""Rows of text cells: the one shape that every kind of file is brought to, and its limits."""

import json
import re
from bisect import bisect
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from nbcore.corpus import MAX_ROWS
from nbcore.errors import InputError
from nbcore.reading.choices import Problem

MAX_BYTES = 100 * 2**20
MAX_CELLS = 10_000_000
MAX_COLUMNS = 1_000
MAX_TITLE_ROWS = 30
SURROGATE = re.compile("[\ud800-\udfff]")

Row = list[str]
Files = dict[str, bytes]  # by path, with "/" between folders


@dataclass(frozen=True, slots=True)
class Remark:
    """What happened to one row, and where the user can find it."""

    line: int  # 0 for a whole file
    place: str  # "line 8", "row 3" or "pos/12.txt"
    reason: str
    content: str = ""

    def within(self, path: str) -> "Remark":
        return replace(self, place=f"{path}, {self.place}")


@dataclass(frozen=True)
class Declared:
    """What a file's own layout says about its columns, so that it need not be guessed."""

    tool: str = ""  # the program that wrote the file
    titles: tuple[str, ...] = ()  # the columns' names, where the first rows are the header
    header_rows: int = 1
    texts: Collection[str] = ()  # if there are any, the texts are in one of these columns
    labels: Collection[str] = ()  # and the labels in one of these
    ignored: Collection[str] = ()  # the program's own bookkeeping
    joiner: str = ""  # what stands between several labels in one cell
    marks_missing: bool = False  # it has a mark for "no label", so whatever is left is a label
    verbatim: bool = False  # each row is a text and its label, however odd they look


@dataclass(frozen=True, eq=False)
class Table:
    """A file's rows, the empty ones apart, before any column has been given a meaning."""

    rows: list[Row] = field(repr=False)
    lines: Sequence[int] = field(repr=False)  # where each row starts, counting from 1
    unit: str = "line"  # what `lines` counts
    inner_lines: Sequence[int] = field(default=(), repr=False)  # no rows to a spreadsheet
    names: tuple[str, ...] | None = None  # set where the format itself names the columns
    files: Sequence[str] = field(default=(), repr=False)  # each row's file or split, among several
    skipped: tuple[Remark, ...] = field(default=(), repr=False)  # what never became a row
    encoding: str | None = None
    separator: str | None = None  # "" where each line is one text
    padded: bool = False  # a space follows each separator
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    declared: Declared = field(default_factory=Declared)
    damaged: tuple[Remark, ...] = field(default=(), repr=False)  # lines with a stray byte
    question: Problem | None = None  # what must be answered before there can be any rows

    def __post_init__(self) -> None:
        check_rows(len(self.rows))
        check_columns(len(self.names or ()))

    @property
    def titles(self) -> tuple[str, ...]:
        """The names that the columns have if the first row is a header."""
        return self.names or tuple(map(as_title, self.rows[0] if self.rows else ()))

    def row_number(self, line: int) -> int:
        """As a spreadsheet shows it, to which a text of several lines is one row."""
        return line - bisect(self.inner_lines, line)

    def place(self, line: int) -> str:
        row = self.row_number(line)
        return f"{self.unit} {line}" if row == line else f"row {row} on line {line}"

    def remark(self, index: int, reason: str) -> Remark:
        line = self.lines[index]
        place = [self.files[index] if self.files else "", self.place(line) if line else ""]
        content = (self.separator or " | ").join(self.rows[index])
        return Remark(line, ", ".join(filter(None, place)), reason, content[:200])


ReadFile = Callable[[str, bytes], Table]


def as_title(cell: str) -> str:
    return " ".join(cell[:300].split())


def as_cell(value: Any) -> str:
    """A JSON value as the cell of a table."""
    if not isinstance(value, str):
        if isinstance(value, list) and len(value) < 2:
            return as_cell(value[0]) if value else ""
        value = "" if value is None else json.dumps(value, ensure_ascii=False)
    # Half an emoji, left by a program that cut a text short, cannot be shown or saved.
    return value if value.isascii() else SURROGATE.sub("\ufffd", value)


def as_wide_as(row: Row, width: int) -> Row:
    return row[:width] + [""] * (width - len(row))


def as_table(numbered: Iterable[tuple[int, Row]], **about: Any) -> Table:
    """From rows with their line numbers. Stops as soon as there are too many."""
    lines, rows = [], []
    for line, row in numbered:
        if any(map(str.strip, row)):
            lines.append(line)
            rows.append(row)
            check_rows(len(rows))
    return Table(rows, lines, **about)


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} is over the limit of {MAX_BYTES >> 20} MB. Use a part of it.")


def check_rows(count: int) -> None:
    if count > MAX_ROWS + MAX_TITLE_ROWS:
        raise InputError(f"There are more than {MAX_ROWS:,} rows, the limit. Use a part of them.")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise InputError(
            f"There are more than {MAX_COLUMNS:,} columns, the limit. "
            "Give each text a row of its own, with its label beside it."
        )


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(
            f"There are more than {MAX_CELLS:,} cells, the limit. "
            "Keep only the text and label columns, or use fewer rows."
        )
