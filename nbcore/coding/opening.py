"""From a user's file to a sheet. The reader is the same as for a corpus, but needs no labels."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nbcore.coding import project_file
from nbcore.coding.coded_sheet import BY_MODEL
from nbcore.coding.sheet import FROM, Sheet
from nbcore.reading import NO_LABEL, Choices, Reading, Table, interpret
from nbcore.reading.classes import UNLABELLED, UNWANTED
from nbcore.reading.labels import spelling_key
from nbcore.reading.meaning import find_roles
from nbcore.reading.names import RATING
from nbcore.reading.rows import IN_HEADER, NO_TEXT, sort_rows
from nbcore.sources.loading import LoadProgress, Upload

CODES = {"code", "codes", "coding", "theme", "themes"}  # what a survey's labels are called


class Opening(NamedTuple):
    """A project file gives `saved`. Any other gives a `reading`, and a `sheet` if it makes one."""

    share: float = 1
    doing: str = "Done"
    reading: Reading | None = None
    sheet: Sheet | None = None
    saved: project_file.Saved | None = None


def open_upload(upload: Upload) -> Iterator[LoadProgress | Opening]:
    yield LoadProgress(0.1, "Reading the file")
    if is_project(upload):
        yield Opening(saved=project_file.read(upload.files[0][1]))
        return
    table = upload.read()
    yield LoadProgress(0.5, f"Checking {len(table.rows):,} rows")
    reading = _reading(table, upload.choices)
    halts = reading.problem and reading.problem.kind in ("question", "no texts")
    yield Opening(reading=reading, sheet=None if halts else _sheet(upload.name, reading))


def is_project(upload: Upload) -> bool:
    return len(upload.files) == 1 and project_file.is_project_file(*upload.files[0])


def _reading(table: Table, choices: Choices) -> Reading:
    """A column that cannot be the labels is kept as any other is, and `problem` says why."""
    if choices.label_column is None and not table.question:
        choices = replace(choices, label_column=_label_column(table, choices))
    reading = interpret(table, choices)
    problem = reading.problem
    unusable = problem and problem.kind in ("no labels", "too many classes", "several labels")
    if unusable and any(reading.labels):
        reading = interpret(table, replace(choices, label_column=NO_LABEL))
        if reading.problem and reading.problem.kind == "no labels":
            reading = replace(reading, problem=problem)
    elif problem and problem.kind in ("no labels", "one class"):  # no trouble here
        reading = replace(reading, problem=None)
    lost = tuple(r for r in reading.account.left_out if r.reason not in (UNLABELLED, UNWANTED))
    account = replace(reading.account, rows_read=len(reading.texts), left_out=lost)
    return replace(reading, account=account)


def _label_column(table: Table, choices: Choices) -> str | None:
    """None leaves it to the reader, which would take a survey's `site` or `rating` for labels."""
    roles = find_roles(table, choices)
    columns = [roles.layout.columns[at] for at in roles.fair_labels]
    if table.declared.labels or any(
        (column.label_rank and column.words.isdisjoint(RATING))
        or column.is_familiar
        or column.filled < 0.5  # someone has made a start
        or not column.name
        for column in columns
    ):
        return None
    free = (name for at, name in enumerate(roles.layout.names) if at not in roles.texts)
    return next((name for name in free if spelling_key(name) in CODES), NO_LABEL)


def _sheet(name: str, reading: Reading) -> Sheet:
    given, label = reading.labels, reading.label_column
    if FROM.format(label) in reading.columns:  # our own download: a verdict is not a label
        at = reading.columns.index(FROM.format(label))
        pairs = zip(given, reading.rows, strict=True)
        given = tuple("" if row[at] == BY_MODEL else each for each, row in pairs)
    reasons = Counter(remark.reason for remark in reading.account.left_out)
    lines = _with_blank_answers(reading) if reasons[NO_TEXT] else reading.rows
    lost = {why: count for why, count in reasons.items() if why not in (NO_TEXT, IN_HEADER)}
    sheet = Sheet(name, reading.columns, lines, reading.text_columns, label, given, lost)
    numbers = list(map(reading.table.row_number, reading.lines))
    if not reading.table.files and numbers != list(map(sheet.number, range(len(sheet)))):
        sheet = replace(sheet, numbers=numbers)
    _ = sheet.digest, sheet.texts_digest, sheet.characters  # worked out here, they travel with it
    return sheet


def _with_blank_answers(reading: Reading) -> tuple[list[str], ...]:
    """So that the sheet that is handed back lines up with the user's own."""
    table, roles, width = reading.table, reading.roles, len(reading.columns)
    rows = sort_rows(table, roles.layout, roles.texts, roles.label)
    blank = (index for index, reason in rows.left_out.items() if reason == NO_TEXT)
    lines = rows.kept | {index: (table.rows[index] + [""] * width)[:width] for index in blank}
    return tuple(lines[index] for index in sorted(lines))
