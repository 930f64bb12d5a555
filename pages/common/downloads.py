"""A table as a workbook or a CSV file, built only when it is asked for."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from nbcore.corpus import Corpus
from nbcore.export.tables import EXCEL_CELL, to_csv, to_xlsx
from nbcore.sources.editing import rows_of
from pages.common.server import shelves, workers

Build = Callable[[], tuple[Sequence[str], Iterable[Sequence[object]]]]

QUICK_CELLS, QUICK_CHARACTERS = 2000, 100_000


def download(label: str, data: bytes | str | Callable[[], Any], *rest: Any, **options: Any) -> bool:
    """A function is called on the click. Its slow part belongs in `workers.call`."""
    data = shelves.for_later(data) if callable(data) else data
    options = {"on_click": "ignore", "icon": ":material/download:"} | options
    return st.download_button(label, data, *rest, **options)


def written(write: Callable[..., bytes], build: Build) -> bytes:
    """The table as `to_csv` or `to_xlsx` writes it, in a worker unless it is small."""
    header, rows = build()
    rows = list(rows)
    slow = len(rows) * len(header) > QUICK_CELLS or len(str(rows)) > QUICK_CHARACTERS
    return workers.call(write, header, rows, slow=slow)


def table_downloads(name: str, build: Build, cells: Iterable[str]) -> None:
    """`build` gives the header and the rows. `cells` are those that may be too long for Excel."""
    long = (cell for cell in cells if len(cell) > EXCEL_CELL // 2)
    too_long = any(len(cell.encode("utf-16-le", "replace")) > 2 * EXCEL_CELL for cell in long)
    excuse = "A text is too long for an Excel cell. The CSV keeps it whole." if too_long else None
    for label, suffix, write in (("Excel", "xlsx", to_xlsx), ("CSV", "csv", to_csv)):
        download(
            label,
            partial(written, write, build),
            f"{name}.{suffix}",
            key=f"download-{name}-{suffix}",
            help=excuse if write is to_xlsx else None,
            disabled=too_long and write is to_xlsx,
            size="small",
        )


def corpus_downloads(corpus: Corpus) -> None:
    table_downloads("corpus", lambda: (["text", "label"], rows_of(corpus)), corpus.texts)
