"""Read sheets of the workbook on standard input, and print their rows as JSON.

This runs as a process of its own. Calamine lays a sheet out as a full grid, so a tiny file with
one cell in the far corner asks for gigabytes, and a failed allocation ends the whole process.
Such gaps are closed first where the format allows it, and the memory is capped for the rest.
"""

import contextlib
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from typing import Any

SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
EXTENT = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,7})"')
CELL = re.compile(rb'(<c [^<>]*?\br=")([A-Z]{1,3})(\d{1,7})')
EMPTY_CELL = re.compile(rb"<c [^<>]*/>")

Merged = dict[tuple[int, int], int]  # the last row of each merged range, by its first cell


def cell_text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as a spreadsheet shows it: 1, not 1.0
    return str(cell)


def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def is_sparse(book: zipfile.ZipFile, member: zipfile.ZipInfo) -> bool:
    """Whether a sheet spans far more cells than its XML has room for."""
    with book.open(member) as file:
        extent = EXTENT.search(file.read(4096))
    cells = column_number(extent[1]) * int(extent[2]) if extent else 0
    return cells > max(member.file_size, 100_000)


def without_gaps(data: bytes) -> tuple[bytes, list[int], list[int]] | None:
    """A sparse .xlsx without its empty rows and columns, and where the others were, from 0."""
    if not data.startswith(b"PK"):
        return None
    book = zipfile.ZipFile(io.BytesIO(data))
    parts = [part for part in book.infolist() if SHEET.fullmatch(part.filename)]
    if not any(is_sparse(book, part) for part in parts):
        return None
    sheets = {part.filename: EMPTY_CELL.sub(b"", book.read(part)) for part in parts}
    letters, numbers = set(), set()
    for xml in sheets.values():
        for cell in CELL.finditer(xml):
            letters.add(cell[2])
            numbers.add(cell[3])
    names = (bytes(name) for size in (1, 2, 3) for name in product(range(65, 91), repeat=size))
    columns = dict(zip(sorted(letters, key=column_number), names, strict=False))
    rows = {old: b"%d" % new for new, old in enumerate(sorted(numbers, key=int), start=1)}
    with zipfile.ZipFile(output := io.BytesIO(), "w") as closed:
        for name in book.namelist():
            if name in sheets:
                moved = CELL.sub(lambda at: at[1] + columns[at[2]] + rows[at[3]], sheets[name])
            closed.writestr(name, moved if name in sheets else book.read(name))
    return output.getvalue(), [int(n) - 1 for n in rows], [column_number(c) - 1 for c in columns]


def load(book: Any, title: str) -> tuple[Any, Merged]:
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        return sheet, {(top, left): bottom for (top, left), (bottom, _) in sheet.merged_cell_ranges}
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(title, load_merged_cells=False), {}


def filled_rows(
    sheet: Any, merged: Merged, step: int, real_row: Sequence[int], real_column: Sequence[int]
) -> Iterator[tuple[int, list[str]]]:
    """The first hundred, and then one row in every `step`."""
    left = sheet.start[1] if sheet.start else 0
    above: dict[int, tuple[int, str]] = {}  # a label merged down its column belongs to each row
    rows = zip(real_row, sheet.iter_rows() if sheet.start else [], strict=False)
    for number, cells in chain(islice(rows, 100), islice(rows, 0, None, step)):
        row = list(map(cell_text, cells))
        if any(row):
            for at, cell in enumerate(row if merged else []):
                column = real_column[left + at]
                if (number, column) in merged:
                    above[column] = merged[number, column], cell
                elif column in above and number <= above[column][0]:
                    row[at] = above[column][1]
            yield number + 1, row


def main(request: dict[str, Any], data: bytes) -> None:
    """Prints which sheets are visible, and then each wanted sheet. A NUL ends each part."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    data, real_row, real_column = without_gaps(data) or (data, range(2**32), range(2**32))
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    visible = {sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in sheets}
    print(json.dumps(visible), end="\0", flush=True)
    wanted = [title for title in visible if request["sheet"] in (None, title)]
    size = 0
    for title in wanted[request["start"] : request["stop"]]:
        sheet, merged = load(book, title)
        # A sample shows whether a later sheet has labels. Its odd step meets labels that alternate.
        step = 1 if title == wanted[0] or merged else sheet.height // 1000 * 2 + 1
        print(step)
        for number, row in filled_rows(sheet, merged, step, real_row, real_column):
            size += len(row) + sum(map(len, row))
            if size > request["max_size"]:
                raise MemoryError
            print(json.dumps([number, row]))
        print(end="\0", flush=True)
        del sheet  # two at once might not fit


if __name__ == "__main__":
    asked = json.loads(sys.stdin.buffer.readline())
    with contextlib.suppress(ImportError, ValueError):  # only Linux has both limits
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (asked["memory"], asked["memory"]))
    main(asked, sys.stdin.buffer.read())
