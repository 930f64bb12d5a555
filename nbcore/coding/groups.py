"""The rows of a sheet, grouped by one of its other columns."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from nbcore.coding.sheet import Sheet
from nbcore.corpus import Indices

MOST_GROUPS = 24
EMPTY, OTHERS = "(empty)", "(all others)"
DATE = re.compile(r"\d{4}-\d\d-\d\d\b.*")
NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")
MONTHS = "january february march april may june july august september october november december"
DAYS = "monday tuesday wednesday thursday friday saturday sunday"
CALENDAR = {
    name[:letters]: place
    for place, name in enumerate(f"{MONTHS} {DAYS}".split())
    for letters in (3, 4, None)
}


def other_columns(sheet: Sheet) -> list[str]:
    used = {*sheet.text_columns, sheet.label_column}
    return [name for name in sheet.columns if name not in used]


def groups(sheet: Sheet, column: str) -> dict[str, Indices]:
    """In natural order. Where a column has many values, dates are grouped by month and numbers by
    quarter of the rows, and of anything else only the commonest stand alone."""
    cells = [cell.strip() for cell in sheet.column(column)]
    values = set(cells) - {""}
    names = {value: value for value in values}
    if len(values) > MOST_GROUPS and all(map(DATE.fullmatch, values)):
        by_month = len({value[:7] for value in values}) <= MOST_GROUPS
        names = {value: value[: 7 if by_month else 4] for value in values}
    elif len(values) > MOST_GROUPS and all(map(NUMBER.fullmatch, values)):
        names = _quarters([cell for cell in cells if cell])
    named = [names.get(cell, EMPTY) for cell in cells]
    common = [name for name, _ in Counter(named).most_common(MOST_GROUPS)]
    places = {name: place for place, name in enumerate(sorted(common, key=_natural))}
    ids = np.array([places.get(name, len(places)) for name in named])
    found = {name: np.flatnonzero(ids == place) for place, name in enumerate([*places, OTHERS])}
    return {name: rows for name, rows in found.items() if len(rows)}


def _quarters(cells: Sequence[str]) -> dict[str, str]:
    cuts = np.quantile(list(map(float, cells)), [0.25, 0.5, 0.75])
    ordered = sorted(set(cells), key=float)
    ends = np.searchsorted(list(map(float, ordered)), cuts, side="right").tolist()
    parts = (ordered[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True))
    return {cell: f"{part[0]} to {part[-1]}" for part in parts for cell in part}


def _natural(name: str) -> tuple[bool, float, str]:
    number = NUMBER.match(name)
    place = float(number[0]) if number else CALENDAR.get(name.casefold(), np.inf)
    return name == EMPTY, place, name.casefold()
