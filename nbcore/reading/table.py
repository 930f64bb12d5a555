"""Rows of text cells: the one shape that every kind of file is brought to, and its limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from nbcore.corpus import MAX_ROWS
from nbcore.errors import InputError

MAX_BYTES = 100 * 2**20
MAX_CELLS = 10_000_000
MAX_COLUMNS = 1_000
MAX_TITLE_ROWS = 30

Row = list[str]


@dataclass(frozen=True, slots=True)
class Remark:
    """What happened to one row, and where the user can find it."""

    line: int  # 0 for a whole file
    place: str  # "line 8", "row 3" or "pos/12.txt"
    reason: str
    content: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    """A file's rows, the empty ones apart, before any column has been given a meaning."""

    kind: str  # for people: "delimited text", "workbook", "JSON", "files" and so on
    rows: list[Row] = field(repr=False)
    lines: Sequence[int] = field(repr=False)  # where each row starts, counting from 1
    unit: str = "line"  # what `lines` counts
    names: tuple[str, ...] | None = None  # set where the format itself names the columns
    files: Sequence[str] = field(default=(), repr=False)  # each row's file, if there are several
    skipped: tuple[Remark, ...] = field(default=(), repr=False)  # what never became a row
    encoding: str | None = None
    separator: str | None = None  # "" where each line is one text
    padded: bool = False  # a space follows each separator
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    def __post_init__(self) -> None:
        check_rows(len(self.rows))
        check_columns(len(self.names or ()))

    def remark(self, index: int, reason: str) -> Remark:
        line = self.lines[index]
        place = [self.files[index] if self.files else "", f"{self.unit} {line}" if line else ""]
        content = (self.separator or " | ").join(self.rows[index])
        return Remark(line, ", ".join(filter(None, place)), reason, content[:200])


def table_from_rows(names: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """Typed rows as a table, so that they are tidied and accounted for as a file's are."""
    cells = (["" if cell is None or cell != cell else str(cell) for cell in row] for row in rows)
    lines, filled = without_empty_rows(enumerate(cells, start=1))
    return Table("typed", filled, lines, unit="row", names=tuple(names))


def without_empty_rows(numbered: Iterable[tuple[int, Row]]) -> tuple[list[int], list[Row]]:
    """The line numbers and the rows. Stops as soon as there are too many."""
    lines, rows = [], []
    for line, row in numbered:
        if any(map(str.strip, row)):
            lines.append(line)
            rows.append(row)
            check_rows(len(rows))
    return lines, rows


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
