"""Excel and OpenDocument workbooks, one sheet at a time."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path

from nbcore.errors import InputError
from nbcore.reading.guessing import guess_layout
from nbcore.reading.table import MAX_BYTES, Table, check_cells, without_empty_rows

SHEETS_TRIED = 10
SECONDS = 60
TOO_LARGE = (
    f"The sheet is too large: over {MAX_BYTES >> 20} MB once unpacked, or with cells far outside "
    "its table. Copy the text and label columns to a new workbook, or save them as CSV."
)


def read_workbook(data: bytes, sheet: str | None) -> Table:
    """The named sheet, or else the first that holds labelled texts, or else the fullest."""
    tables = [_read_sheet(data, sheet)]
    if sheet is not None:
        return tables[0]
    for title in tables[0].sheets[1:SHEETS_TRIED]:
        if guess_layout(tables[-1]).is_labelled:
            break
        tables = [max(tables, key=lambda table: len(table.rows)), _read_sheet(data, title)]
    return max(tables, key=lambda table: (guess_layout(table).is_labelled, len(table.rows)))


def _read_sheet(data: bytes, sheet: str | None) -> Table:
    request = json.dumps({"sheet": sheet, "max_size": MAX_BYTES}).encode()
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
            raise InputError(TOO_LARGE)
        raise InputError("The workbook is damaged or of an unknown kind. Save it again as .xlsx.")
    output = map(json.loads, io.BytesIO(done.stdout))
    sheets = tuple(next(output))
    if sheet and sheet not in sheets:
        raise InputError(f"There is no sheet {sheet!r}. The sheets: {', '.join(sheets)}.")
    check_cells(done.stdout.count(b'", "'))
    lines, rows = without_empty_rows(output)
    return Table("workbook", rows, lines, "row", sheets=sheets, sheet=sheet or sheets[0])
