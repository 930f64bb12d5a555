"""This app's own downloads, which open again unchanged whatever their labels are."""

import io
import zipfile
from dataclasses import replace

from nbcore.reading.table import Table
from nbcore.reading.tools.shapes import declare
from nbcore.text.formulas import unguard

TOOL = "Naive Bayes Lab"


def from_csv(table: Table) -> Table:
    """For a file that `is_our_csv`."""
    rows = [[unguard(cell) if cell[:1] == "'" else cell for cell in row] for row in table.rows]
    return _as_corpus(replace(table, rows=rows))


def from_workbook(table: Table, data: bytes) -> Table:
    """Ours have no author, and cells in the text format. A spreadsheet that saves one signs it."""
    if table.titles != ("text", "label"):
        return table
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            about, styles = book.read("docProps/core.xml"), book.read("xl/styles.xml")
    except Exception:  # a part is missing or damaged, and zipfile has no one error for that
        return table
    unsigned = b"<dc:creator></dc:creator><cp:lastModifiedBy></cp:lastModifiedBy>" in about
    return _as_corpus(table) if unsigned and b'formatCode="@"' in styles else table


def _as_corpus(table: Table) -> Table:
    if table.titles != ("text", "label"):
        return table
    return declare(table, TOOL, texts={"text"}, labels={"label"}, verbatim=True)
