"""Excel and OpenDocument workbooks: which sheet holds the texts?"""

import io
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.reading.checking import interpret, which, with_rows
from nbcore.reading.choices import Candidate, Problem
from nbcore.reading.guessing import guess_layout
from nbcore.reading.meaning import Reading
from nbcore.reading.roles import is_labelled
from nbcore.reading.table import MAX_BYTES, Remark, Table, as_table, check_cells
from nbcore.reading.tools import known_table, own

SHEETS_TRIED = 10
SECONDS = 60
LEAST_MEMORY, MEMORY_PER_BYTE, MOST_MEMORY = 150 * 2**20, 40, 1200 * 2**20
DAMAGED = "The workbook is damaged or of an unknown kind. Save it again as .xlsx."
TOO_LARGE = (
    f"The sheet is too large: over {MAX_BYTES >> 20} MB once unpacked, or with cells far outside "
    "its table. Copy the text and label columns to a new workbook, or save them as CSV."
)


class Sheet(NamedTuple):
    title: str
    visible: bool
    content: Table | InputError
    labelled: bool = False


class SeveralSheets(InputError):
    """Its message is for a workbook among other files, where the question cannot be put."""

    def __init__(self, question: Problem, sheets: tuple[str, ...]) -> None:
        super().__init__(f"{question.message} Open this workbook on its own to choose.")
        first = question.candidates[0].title
        self.table = Table([], [], names=(), sheets=sheets, sheet=first, question=question)


def read_workbook(data: bytes, unpacked_size: int, sheet: str | None) -> Table:
    """The named sheet, or else the one that holds labelled texts, or else the fullest."""
    tables: list[Table] = []
    labelled: list[Table] = []
    refused: dict[str, InputError] = {}
    for one in _sheets(data, unpacked_size, sheet):
        if labelled and not one.visible:
            break
        if isinstance(one.content, Table):
            (labelled if one.labelled else tables).append(one.content)
        else:
            refused[one.title] = one.content
    if not labelled:
        if refused or not tables:
            raise next(iter(refused.values()), InputError("The file is empty."))
        return max(tables, key=lambda table: len(table.rows))
    table = _only_fair_one(labelled) if len(labelled) > 1 else labelled[0]
    skipped = (
        Remark(0, f"sheet {title}", "damaged" if str(error) == DAMAGED else "too large to read")
        for title, error in refused.items()
    )
    return replace(table, skipped=(*table.skipped, *skipped))


def _only_fair_one(tables: list[Table]) -> Table:
    fair = list(filter(_is_corpus, map(interpret, tables)))
    if len(fair) < 2:
        return fair[0].table if fair else tables[0]
    candidates = tuple(
        with_rows(Candidate(one.table.sheet or "", {"sheet": one.table.sheet}), one) for one in fair
    )
    raise SeveralSheets(which("sheet holds the texts", candidates), tables[0].sheets)


def _is_corpus(reading: Reading) -> bool:
    """A key to the labels, or a summary, has one row for each class."""
    sound = reading.problem is None or reading.problem.kind == "question"
    return sound and max(reading.account.class_sizes.values(), default=0) > 1


def _sheets(data: bytes, unpacked_size: int, sheet: str | None, start: int = 0) -> Iterator[Sheet]:
    (listing, *printed), failure = _run(data, unpacked_size, sheet, start)
    visible = json.loads(listing)
    titles = tuple(visible)
    if sheet and sheet not in titles:
        raise InputError(f"There is no sheet {sheet!r}. The sheets: {', '.join(titles)}.")
    wanted = (sheet,) if sheet else titles[start:SHEETS_TRIED]
    found = False
    for title, output in zip(wanted, printed, strict=False):
        printed_lines = io.BytesIO(output)
        sampled = int(next(printed_lines)) > 1
        try:
            check_cells(output.count(b'", "'))
            table = as_table(map(json.loads, printed_lines), unit="row", sheets=titles, sheet=title)
            table = known_table(own.from_workbook(table, data))
            labelled = is_labelled(guess_layout(table), table.declared)
            if sampled and (labelled or not found):  # it may be used, so it is needed whole
                yield from _sheets(data, unpacked_size, title)
            else:
                yield Sheet(title, visible[title], table, labelled)
            found |= labelled
        except InputError as past_a_limit:
            yield Sheet(title, visible[title], past_a_limit)
    if unread := wanted[len(printed) :]:  # the first of these ended the process
        yield Sheet(unread[0], visible[unread[0]], failure)
        if unread[1:]:
            yield from _sheets(data, unpacked_size, None, start + len(printed) + 1)


def _run(
    data: bytes, unpacked_size: int, sheet: str | None, start: int
) -> tuple[list[bytes], InputError]:
    """The parts that the process printed in full, and why it stopped if any are missing."""
    memory = min(LEAST_MEMORY + MEMORY_PER_BYTE * unpacked_size, MOST_MEMORY)
    wanted = {"sheet": sheet or None, "start": start, "stop": SHEETS_TRIED}
    request = json.dumps(wanted | {"max_size": MAX_BYTES, "memory": memory}).encode()
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_process.py"))]
    try:
        done = subprocess.run(
            command, input=request + b"\n" + data, capture_output=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        raise InputError(TOO_LARGE) from None
    if b"PasswordError" in done.stderr:
        raise InputError("The workbook has a password. Save a copy without one.")
    out_of_memory = re.search(rb"MemoryError|memory allocation|limit exceeded", done.stderr)
    failure = InputError(TOO_LARGE if out_of_memory else DAMAGED)
    if not done.stdout:
        raise failure
    return done.stdout.split(b"\0")[:-1], failure
