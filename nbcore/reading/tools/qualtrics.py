"""Qualtrics: a row of codes, a row of questions and, in CSV, a row of import ids."""

import re
from dataclasses import replace
from itertools import zip_longest

from nbcore.reading.table import MAX_TITLE_ROWS, Row, Table, as_title
from nbcore.reading.tools.shapes import blanked, declare

IMPORT_ID = re.compile(r"""\{["']ImportId["']""")
BOOKKEEPING = re.compile(
    r"StartDate|EndDate|Status|IPAddress|Progress|Duration \(in seconds\)|Finished|RecordedDate"
    r"|Response(Id|ID|Set)|Recipient\w+|External\w*Reference|Location(Latitude|Longitude|Accuracy)"
    r"|DistributionChannel|UserLanguage|Q_\w+|V([1-9]|10)|.*_DO(_.*)?"
    r"|.*_(First Click|Last Click|Page Submit|Click Count)"
    r"|.*_(Browser|Version|Operating System|Resolution)"
)
# The first two rows of a column that every export has, today and in the legacy format.
SIGNATURES = {("StartDate", "Start Date"), ("ResponseId", "Response ID"), ("V1", "ResponseID")}
UNANSWERED = {"-99"}


def from_table(table: Table) -> Table | None:
    if len(table.rows) < 2:
        return None
    table = _from_codes_on(table)
    codes, questions = table.titles, list(map(as_title, table.rows[1]))
    ids = [at for at, row in enumerate(table.rows[1:3], start=1) if _has_ids(row)]
    if not ids and SIGNATURES.isdisjoint(zip(codes, questions, strict=False)):
        return None
    titles, ignored = [], set()
    for code, question in zip_longest(codes, [] if ids == [1] else questions[: len(codes)]):
        if BOOKKEEPING.fullmatch(code):
            ignored.add(code)
        titles.append(
            code if code in ignored or question in (None, "", code) else f"{code}: {question}"
        )
    height = ids[0] + 1 if ids else 2
    table = blanked(table, height, lambda _: UNANSWERED)
    return declare(table, "Qualtrics", titles=tuple(titles), header_rows=height, ignored=ignored)


def _has_ids(row: Row) -> bool:
    return any(map(IMPORT_ID.match, row[:5]))


def _from_codes_on(table: Table) -> Table:
    """Without the title rows that someone has typed above the export."""
    start = next((at for at, row in enumerate(table.rows[:MAX_TITLE_ROWS]) if _has_ids(row)), 0) - 2
    if start <= 0:
        return table
    above = tuple(table.remark(at, "above the table") for at in range(start))
    return replace(table, rows=table.rows[start:], lines=table.lines[start:], skipped=above)
