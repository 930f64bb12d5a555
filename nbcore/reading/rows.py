"""Sort a table's rows into those that hold a text and those that are left out, with the reason."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from nbcore.reading.guessing import Layout
from nbcore.reading.labels import spelling_key
from nbcore.reading.table import Row, Table, as_wide_as

TOTAL = re.compile(r" *(grand )?totals?:?[ \d.,]*", re.IGNORECASE)
IN_HEADER = "part of the header"
NO_TEXT = "no text"
RULE = re.compile(r"[ :]*[-=]{2}[-=+: ]*")  # as under the header of a Markdown table


@dataclass
class SortedRows:
    """All three are keyed by position in `table.rows`."""

    kept: dict[int, Row] = field(default_factory=dict)  # each exactly as wide as the layout
    left_out: dict[int, str] = field(default_factory=dict)
    repaired: dict[int, str] = field(default_factory=dict)


def sort_rows(table: Table, layout: Layout, texts: Sequence[int], label: int | None) -> SortedRows:
    result, width = SortedRows(), len(layout.columns)
    for index in range(layout.start):
        if layout.header is None or index < layout.header:
            result.left_out[index] = "above the table"
        elif index > layout.header:
            result.left_out[index] = IN_HEADER
    untidy = not table.declared.verbatim
    header = table.rows[layout.header] if untidy and layout.header is not None else None
    last = len(table.rows) - 1 if untidy else None
    classes: set[str] | None = None
    for index in range(layout.start, len(table.rows)):
        row = table.rows[index]
        if row == header:
            result.left_out[index] = "repeats the header"
            continue
        if header and index == layout.start and RULE.fullmatch("".join(row)):
            result.left_out[index] = "a rule under the header"
            continue
        if index == last and _is_total(table, label):
            result.left_out[index] = "a total below the table"
            continue
        if len(row) > width and texts and table.separator and any(map(str.strip, row[width:])):
            classes = _classes(table, layout, texts[-1], label) if classes is None else classes
            cells = _without_empty_end(row)
            found = f"has {len(cells)} fields where the table has {width}"
            row = _rejoin(cells, width, texts[-1], table.separator + " " * table.padded)
            if label is None or spelling_key(row[label]) in classes:
                result.repaired[index] = f"{found}: the extra ones were read as part of the text"
            elif spelling_key(cells[label]) in classes:
                row = cells
                result.repaired[index] = f"{found}: the extra ones were ignored"
            else:
                result.left_out[index] = f"{found}: put quotes round a text with a separator in it"
                continue
        if len(row) != width:
            row = as_wide_as(row, width)
        if texts and (row[texts[0]].strip() or any(row[column].strip() for column in texts)):
            result.kept[index] = row
        else:
            result.left_out[index] = NO_TEXT
    return result


def _is_total(table: Table, label: int | None) -> bool:
    """Whether the last row sums up the others, and would otherwise make a class of its own."""
    last = table.rows[-1]
    if label is None or not TOTAL.fullmatch(" ".join(last)):
        return False
    return all(row[label : label + 1] != last[label : label + 1] for row in table.rows[:-1])


def _rejoin(cells: Row, width: int, text: int, separator: str) -> Row:
    """Put a text back together that was cut at its own commas."""
    end = text + len(cells) - width + 1
    return [*cells[:text], separator.join(cells[text:end]), *cells[end:]]


def _classes(table: Table, layout: Layout, text: int, label: int | None) -> set[str]:
    """The labels of the rows that are in no doubt."""
    if label is None:
        return set()
    width, body = len(layout.columns), table.rows[layout.start :]
    # A label to the left of the text cannot have been pushed along.
    sure = (row for row in body if label < text or not any(row[width:]))
    found = {row[label] for row in sure if label < len(row)}
    return set(map(spelling_key, found)) - {""}


def _without_empty_end(row: Row) -> Row:
    return row[: max(position for position, cell in enumerate(row) if cell.strip()) + 1]
