"""From a user's file to a Corpus, in two steps.

`read_table` decodes and splits the file once. `interpret` chooses the header and the columns and
accounts for every row; it is cheap enough to repeat after each correction.
"""

import warnings
from typing import Any

from nbcore.corpus import Corpus
from nbcore.reading.account import Account
from nbcore.reading.delimited import ENCODINGS, SEPARATORS
from nbcore.reading.labels import suggest_groups
from nbcore.reading.meaning import (
    NO_HEADER,
    NO_LABEL,
    UNWANTED,
    Choices,
    Problem,
    Reading,
    interpret,
)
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
    """Labelled texts from a file, folder or list of files. `choices` are the fields of Choices.

    Warns of rows that could not be used; `interpret` gives the full account.
    """
    table = read_table(source, name=name, encoding=encoding, separator=separator, sheet=sheet)
    reading = interpret(table, Choices(**choices))
    corpus = reading.require_corpus()
    if lost := [remark for remark in reading.account.left_out if remark.reason != UNWANTED]:
        some = "; ".join(f"{remark.place} ({remark.reason})" for remark in lost[:5])
        warnings.warn(f"{len(lost):,} left out: {some}{'; ...' * (len(lost) > 5)}", stacklevel=2)
    return corpus
