"""A table as a workbook or a CSV file, built only when it is asked for."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import streamlit as st

from nbcore.corpus import Corpus
from nbcore.export.tables import EXCEL_CELL, to_csv, to_xlsx
from nbcore.sources.editing import rows_of

Build = Callable[[], tuple[Sequence[str], Iterable[Sequence[object]]]]

download = partial(st.download_button, on_click="ignore", icon=":material/download:")


def table_downloads(name: str, build: Build, cells: Iterable[str]) -> None:
    """`build` gives the header and the rows. `cells` are those that may be too long for Excel."""
    long = (cell for cell in cells if len(cell) > EXCEL_CELL // 2)
    too_long = any(len(cell.encode("utf-16-le", "replace")) > 2 * EXCEL_CELL for cell in long)
    excuse = "A text is too long for an Excel cell. The CSV keeps it whole." if too_long else None
    for label, suffix, write in (("Excel", "xlsx", to_xlsx), ("CSV", "csv", to_csv)):
        download(
            label,
            lambda write=write: write(*build()),  # type: ignore[misc]
            f"{name}.{suffix}",
            key=f"download-{name}-{suffix}",
            help=excuse if write is to_xlsx else None,
            disabled=too_long and write is to_xlsx,
            size="small",
        )


def corpus_downloads(corpus: Corpus) -> None:
    table_downloads("corpus", lambda: (["text", "label"], rows_of(corpus)), corpus.texts)
