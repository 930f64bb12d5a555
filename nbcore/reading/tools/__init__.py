"""The programs whose exports are known, each by its own signature.

A tool's piece leaves alone what it does not recognise. Otherwise it brings the file to plain rows,
with an empty cell for its own mark of "no label", and declares what its layout says.
"""

from nbcore.reading.table import Table
from nbcore.reading.tools import doccano, forms, label_studio, orange, prodigy, qualtrics, spacy
from nbcore.reading.tools.shapes import Export, Records


def known_records(records: Records) -> Export | None:
    tools = (label_studio, prodigy, spacy, doccano)
    return next(filter(None, (tool.from_records(records) for tool in tools)), None)


def known_table(table: Table) -> Table:
    """Only a table that has not named its own columns can be a tool's CSV or workbook."""
    if table.names or table.declared.labels or not table.rows:
        return table
    tools = (qualtrics, orange, label_studio, doccano, forms)
    return next(filter(None, (tool.from_table(table) for tool in tools)), table)
