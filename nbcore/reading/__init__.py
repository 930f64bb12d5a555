"""From a user's file to a Corpus, in two steps.

`read_table` decodes and splits the file once. `interpret` chooses the header and the columns and
accounts for every row; it is cheap enough to repeat after each correction. A reading that makes
no sense is refused, and where two are fair, the result is a question.

Read `table.py` first. The first step starts in `sources.py`, and goes on in `text_files.py`,
`workbooks.py` or `folders/`. The second is `guessing.py`, `roles.py`, `meaning.py`, `checking.py`.
"""

import warnings
from typing import Any

from nbcore.corpus import Corpus
from nbcore.reading.checking import interpret
from nbcore.reading.choices import NO_HEADER, NO_LABEL, Candidate, Choices, Problem
from nbcore.reading.classes import UNWANTED
from nbcore.reading.decoding import ENCODINGS
from nbcore.reading.delimited import SEPARATORS
from nbcore.reading.meaning import Reading
from nbcore.reading.rows import IN_HEADER
from nbcore.reading.sources import Source, read_table
from nbcore.reading.table import MAX_BYTES, Remark, Table

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "NO_HEADER",
    "NO_LABEL",
    "SEPARATORS",
    "Candidate",
    "Choices",
    "Problem",
    "Reading",
    "Remark",
    "Table",
    "interpret",
    "read_corpus",
    "read_table",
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

    Warns of rows that could not be used as they were; `interpret` gives the full account.
    """
    table = read_table(source, name=name, encoding=encoding, separator=separator, sheet=sheet)
    reading = interpret(table, Choices(**choices))
    corpus = reading.require_corpus()
    lost = [one for one in reading.account.left_out if one.reason not in (UNWANTED, IN_HEADER)]
    for remarks, what in ((lost, "left out"), (list(table.damaged), "damaged")):
        if remarks:
            some = "; ".join(f"{remark.place} ({remark.reason})" for remark in remarks[:5])
            more = "; ..." * (len(remarks) > 5)
            warnings.warn(f"{len(remarks):,} {what}: {some}{more}", stacklevel=2)
    return corpus
