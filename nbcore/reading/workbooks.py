"""Excel and OpenDocument workbooks, one sheet at a time."""

import io
import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from nbcore.errors import InputError
from nbcore.reading.guessing import guess_layout
from nbcore.reading.roles import is_labelled
from nbcore.reading.table import MAX_BYTES, Remark, Table, check_cells, without_empty_rows
from nbcore.reading.tools import known_table, own

SHEETS_TRIED = 10
SECONDS = 60
LEAST_MEMORY, MEMORY_PER_BYTE, MOST_MEMORY = 150 * 2**20, 40, 1200 * 2**20
TOO_LARGE = (
    f"The sheet is too large: over {MAX_BYTES >> 20} MB once unpacked, or with cells far outside "
    "its table. Copy the text and label columns to a new workbook, or save them as CSV."
)


class SheetTooLarge(InputError):
    def __init__(self, sheets: tuple[str, ...]) -> None:
        super().__init__(TOO_LARGE)
        self.sheets = sheets


def read_workbook(data: bytes, unpacked_size: int, sheet: str | None) -> Table:
    """The named sheet, or else the first that holds labelled texts, or else the fullest."""
    if sheet is not None:
        return _read_sheet(data, unpacked_size, sheet)
    fullest: Table | None = None
    too_large: list[Remark] = []
    sheets: tuple[str, ...] = ()
    for place in range(SHEETS_TRIED):
        try:
            table = _read_sheet(data, unpacked_size, sheets[place] if place else None)
        except SheetTooLarge as error:
            if not (sheets := sheets or error.sheets):
                break
            too_large.append(Remark(0, f"sheet {sheets[place]}", "too large to read"))
        else:
            if is_labelled(guess_layout(table), table.declared):
                return replace(table, skipped=tuple(too_large))
            sheets = table.sheets
            fullest = table if fullest is None or len(table.rows) > len(fullest.rows) else fullest
        if place + 1 == len(sheets):
            break
    if fullest is None or too_large:
        raise InputError(TOO_LARGE)
    return fullest


def _read_sheet(data: bytes, unpacked_size: int, sheet: str | None) -> Table:
    memory = min(LEAST_MEMORY + MEMORY_PER_BYTE * unpacked_size, MOST_MEMORY)
    request = json.dumps({"sheet": sheet, "max_size": MAX_BYTES, "memory": memory}).encode()
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_process.py"))]
    try:
        done = subprocess.run(
            command, input=request + b"\n" + data, capture_output=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        raise InputError(TOO_LARGE) from None
    if done.returncode:
        if b"PasswordError" in done.stderr:
            raise InputError("The workbook has a password. Save a copy without one.")
        if re.search(rb"MemoryError|memory allocation|limit exceeded", done.stderr):
            raise SheetTooLarge(tuple(json.loads(done.stdout.partition(b"\n")[0] or b"[]")))
        raise InputError("The workbook is damaged or of an unknown kind. Save it again as .xlsx.")
    output = map(json.loads, io.BytesIO(done.stdout))
    sheets = tuple(next(output))
    if sheet and sheet not in sheets:
        raise InputError(f"There is no sheet {sheet!r}. The sheets: {', '.join(sheets)}.")
    check_cells(done.stdout.count(b'", "'))
    lines, rows = without_empty_rows(output)
    table = Table("workbook", rows, lines, "row", sheets=sheets, sheet=sheet or sheets[0])
    return known_table(own.from_workbook(table, data))
