"""Guess the header row and the columns from a sample of the rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from nbcore.lazy import cached_property
from nbcore.reading import names
from nbcore.reading.columns import DATE, NUMBER, Column
from nbcore.reading.labels import spelling_key
from nbcore.reading.table import MAX_TITLE_ROWS, Row, Table, as_title, as_wide_as, check_columns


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


def guess_layout(table: Table) -> Layout:
    if table.names is not None:
        return Layout(None, 0, _profile(table.rows, table.names))
    if titles := table.declared.titles:
        start = table.declared.header_rows
        return Layout(0, start, _profile(table.rows[start:], titles))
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
    titles = [] if header is None else list(map(as_title, table.rows[header]))
    width = max(len(titles), _usual_width(sample))
    if table.separator and _count_filled(titles) > 1 and table.rows[start - 1][-1].strip():
        width = len(titles) + _has_row_names(titles, sample)
        titles = [""] * (width - len(titles)) + titles
    check_columns(width)
    columns = list(_profile(body, as_wide_as(titles, width)))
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
        if not column.mostly(NUMBER)  # above 0 and 1, "pos" is a title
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
        cells = [row[position].strip()[:300] if position < len(row) else "" for row in sample]
        columns.append(Column(title, cells))
    return tuple(columns)


def _sample(rows: list[Row]) -> list[Row]:
    """The first rows and a spread of the rest, since files are often sorted by class."""
    return rows[:100] + rows[100 :: len(rows) // 800 * 2 + 1]


def _count_filled(row: Row) -> int:
    return sum(1 for cell in row if cell and not cell.isspace())


def _commonest(numbers: list[int]) -> int:
    counts = Counter(numbers)
    return max(sorted(counts), key=counts.__getitem__, default=0)
