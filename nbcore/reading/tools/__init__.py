"""The programs whose exports are known, each by its own signature.

A tool's piece leaves alone what it does not recognise. Otherwise it brings the file to plain rows,
with an empty cell for its own mark of "no label", and declares what its layout says.
"""

from collections.abc import Callable

from nbcore.reading.table import Table
from nbcore.reading.tools import doccano, forms, label_studio, orange, prodigy, qualtrics, spacy
from nbcore.reading.tools.shapes import Export, Records

RECORD_TOOLS: tuple[Callable[[Records], Export | None], ...] = (
    label_studio.from_records,
    prodigy.from_records,
    spacy.from_records,
    doccano.from_records,
)
TABLE_TOOLS: tuple[Callable[[Table], Table | None], ...] = (
    qualtrics.from_table,
    orange.from_table,
    label_studio.from_table,
    doccano.from_table,
    forms.from_table,
)


def known_records(records: Records) -> Export | None:
    return next(filter(None, (tool(records) for tool in RECORD_TOOLS)), None)


def known_table(table: Table) -> Table:
    if table.declared.verbatim or table.declared.labels or not table.rows:
        return table
    return next(filter(None, (tool(table) for tool in TABLE_TOOLS)), table)
