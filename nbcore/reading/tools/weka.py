"""Weka's CSV: single quotes, backslashes before special characters, and ? for a missing value."""

import re

from nbcore.reading.table import Declared, Remark, Table, as_table, check_cells

CELL = r"""(?:'(?:[^'\\]|\\.)*+'|[^,'"\s]*+)"""
ROW = re.compile(rf"{CELL}(?:,{CELL})++\s*")
CELLS = re.compile(rf",({CELL})")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def from_lines(lines: list[str]) -> Table | None:
    top = [line for line in lines[:200] if line.strip()]
    if not all(map(ROW.fullmatch, top)) or not any("'" in line for line in top):
        return None
    check_cells(sum(line.count(",") for line in lines))
    rows, broken = [], []
    for number, line in enumerate(lines, start=1):
        if ROW.fullmatch(line):
            rows.append((number, list(map(_value, CELLS.findall("," + line)))))
        elif line.strip():
            broken.append(Remark(number, f"line {number}", "its quotes do not pair up", line[:200]))
    said = Declared("Weka", marks_missing=True)
    return as_table(rows, skipped=tuple(broken), separator=",", declared=said)


def _value(cell: str) -> str:
    if not cell.startswith("'"):
        return "" if cell == "?" else cell
    return re.sub(r"""\\([nrt\\'"%])""", lambda found: ESCAPES.get(found[1], found[1]), cell[1:-1])
