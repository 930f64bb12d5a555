"""From a user's file to a Corpus, in two steps.

`read_table` decodes and splits the file once. `interpret` chooses the header and the columns and
accounts for every row; it is cheap enough to repeat after each correction.
"""

from typing import Any

from nbcore.corpus import Corpus
from nbcore.reading.account import Account
from nbcore.reading.delimited import ENCODINGS, SEPARATORS
from nbcore.reading.labels import suggest_groups
from nbcore.reading.meaning import NO_HEADER, NO_LABEL, Choices, Problem, Reading, interpret
from nbcore.reading.sources import Source, read_pasted, read_table
from nbcore.reading.table import MAX_BYTES, Remark, Table, table_from_rows

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "NO_HEADER",
    "NO_LABEL",
    "SEPARATORS",
    "Account",
    "Choices",
    "Problem",
    "Reading",
    "Remark",
    "Table",
    "interpret",
    "read_corpus",
    "read_pasted",
    "read_table",
    "suggest_groups",
    "table_from_rows",
]


def read_corpus(
    source: Source,
    *,
    name: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | None = None,
    **choices: Any,
) -> Corpus:
    """Labelled texts from a file, folder or list of files. `choices` are the fields of Choices."""
    table = read_table(source, name=name, encoding=encoding, separator=separator, sheet=sheet)
    return interpret(table, Choices(**choices)).require_corpus()
