"""Read one sheet of the workbook on standard input, and print its rows as JSON.

This runs as a process of its own. Calamine lays a sheet out as a full grid, so a tiny file with
one cell in the far corner asks for gigabytes, and a failed allocation ends the whole process.
"""

import contextlib
import io
import json
import sys
from typing import Any

MEMORY = 1200 * 2**20


def cell_text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as a spreadsheet shows it: 1, not 1.0
    return str(cell)


def main() -> None:
    from python_calamine import (
        CalamineWorkbook,
        MergedCellsNotSupported,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    request = json.loads(sys.stdin.buffer.readline())
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    titles = [sheet.name for sheet in sheets]
    print(json.dumps(titles))
    title = request["sheet"] or titles[0]
    if title not in titles:
        return
    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        merged = {(top, left): bottom for (top, left), (bottom, _) in sheet.merged_cell_ranges}
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(title, load_merged_cells=False), {}
    size, left = 0, sheet.start[1] if sheet.start else 0
    above: dict[int, tuple[int, str]] = {}  # a label merged down its column belongs to each row
    for number, cells in enumerate(sheet.iter_rows() if sheet.start else [], start=1):
        row = list(map(cell_text, cells))
        if any(row):
            for column, cell in enumerate(row if merged else [], start=left):
                if (number - 1, column) in merged:
                    above[column] = merged[number - 1, column], cell
                elif column in above and number - 1 <= above[column][0]:
                    row[column - left] = above[column][1]
            size += len(row) + sum(map(len, row))
            if size > request["max_size"]:
                raise MemoryError
            print(json.dumps([number, row]))


if __name__ == "__main__":
    with contextlib.suppress(ImportError, ValueError):  # only Linux has both limits
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    main()
