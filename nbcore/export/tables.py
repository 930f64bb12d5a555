"""Tables to download, in which numbers stay numbers and a user's text stays text."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import Any

from nbcore.errors import InputError
from nbcore.text.formulas import guard

Cell = str | int | float
EXCEL_CELL, EXCEL_ROWS, EXCEL_COLUMNS = 32_767, 1_048_576, 16_384

# XlsxWriter takes the first for its own markup and escapes the second wrongly, unless it is
# given the text in pieces.
MISREAD = re.compile(r"\A<r>.*</r>\Z|_x[0-9A-Fa-f]{4}_x[0-9A-Fa-f]{4}", re.DOTALL)


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with the mark that Excel needs. `=1+1` is written as `'=1+1`; `unguard` undoes it."""
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    for row in (header, *rows):
        writer.writerow([guard(_cell(value)) for value in row])
    return output.getvalue().encode("utf-8-sig")


def to_xlsx(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    import xlsxwriter

    output = io.BytesIO()
    book = xlsxwriter.Workbook(output, {"in_memory": True})
    sheet = book.add_worksheet()
    sheet.freeze_panes(1, 0)
    # The text format keeps a cell from turning into a formula or a date when it is edited.
    plain, bold = (book.add_format({"num_format": "@", "bold": bold}) for bold in (False, True))
    widths = [10] * len(header)
    for number, row in enumerate((header, *rows)):
        if number >= EXCEL_ROWS or len(row) > EXCEL_COLUMNS:
            raise InputError("The table has too many rows or columns for Excel. Download the CSV.")
        for column, cell in enumerate(map(_cell, row)):
            style = plain if number else bold
            if not isinstance(cell, str):
                sheet.write_number(number, column, cell)
            elif len(cell.encode("utf-16-le")) > 2 * EXCEL_CELL:  # Excel counts an emoji as two
                raise InputError(
                    f"The text in row {number + 1:,} is longer than the {EXCEL_CELL:,} characters "
                    "that an Excel cell holds. Download the CSV, which keeps it whole."
                )
            elif cell:
                if not write_text(sheet, number, column, cell, style):
                    raise InputError(f"Excel cannot hold row {number + 1:,}. Download the CSV.")
                widths[column : column + 1] = [max([len(cell) + 2, *widths[column : column + 1]])]
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width, 80))
    book.close()
    return output.getvalue()


def write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> bool:
    """Put a text in an XlsxWriter sheet exactly as it is. False if it does not fit."""
    if MISREAD.search(text):
        pieces = [text[0], text[1], *re.split("(?<=_)(?=x)", text[2:])]
        return not sheet.write_rich_string(row, column, *pieces, style)
    return not sheet.write_string(row, column, text, style)


def encodable(text: str) -> str:
    """Half an emoji becomes a question mark, as it does when the app counts."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        return encodable(value)
    if isinstance(value, bool) or not isinstance(value, Real):
        return "" if value is None else str(value)
    if isinstance(value, Integral):
        return int(value)
    number = float(value)
    if math.isfinite(number):
        return number
    return "" if math.isnan(number) else str(number).replace("inf", "∞").replace("-", "−")
