"""What the pieces for the different tools share."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from nbcore.errors import InputError
from nbcore.reading.table import Declared, Table

Records = list[tuple[int, Any]]  # parsed JSON, each with its line or its number in the file
Export = tuple[Records, Declared]


def all_are(records: Records, signature: Callable[[dict[str, Any]], object]) -> bool:
    return bool(records) and all(isinstance(one, dict) and signature(one) for _, one in records)


def dicts_in(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def declare(table: Table, tool: str, **said: Any) -> Table:
    """The table as this tool's export, whose first row is the header unless it says otherwise."""
    said.setdefault("titles", table.titles)
    said.setdefault("marks_missing", bool(tool) or table.declared.marks_missing)
    return replace(table, declared=Declared(tool, **said))


def blanked(table: Table, start: int, marks: Callable[[int], Collection[str]]) -> Table:
    """From row `start` on, the `marks` of each column become empty cells."""
    by_column = [marks(at) for at in range(max(map(len, table.rows)))]
    rows = (
        ["" if cell in own else cell for cell, own in zip(row, by_column, strict=False)]
        for row in table.rows[start:]
    )
    return replace(table, rows=[*table.rows[:start], *rows])


def only_spans(tool: str) -> InputError:
    return InputError(
        f"This {tool} export labels parts of texts, not whole texts. "
        "Export a text classification project."
    )
