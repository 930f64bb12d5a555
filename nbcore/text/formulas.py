"""The apostrophe that keeps a text in a CSV file from being run as a formula, put on and off."""

import codecs
import re

# What a spreadsheet would run as a formula. Texts that already start with apostrophes are
# included so that the guard can always be undone.
FORMULA = re.compile(r"(?![-+][0-9]+(\.[0-9]+)?\Z)'*(\s*[-=+@]|[\t\r])")


def guard(cell: str | float) -> str | float:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def is_our_csv(data: bytes) -> bool:
    """Whether a file starts as `export.tables.to_csv` starts one. Others keep their apostrophes."""
    return re.match(codecs.BOM_UTF8 + rb'"[^"]*"(,"[^"]*")*\r\n', data[:100_000]) is not None


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell
