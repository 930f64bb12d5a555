"""A file on its way to being a project. It waits until the user has seen how it was read."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from nbcore.coding.opening import Opening, open_upload
from nbcore.coding.sheet import Sheet
from nbcore.errors import InputError
from nbcore.reading import NO_LABEL
from nbcore.sources.loading import Upload
from pages.common.display import reporting
from pages.common.files import box
from pages.common.inputs import projects, state

PASTED = "pasted texts"


@dataclass(frozen=True, eq=False)
class Waiting(box.Opened):
    sheet: Sheet | None  # None until the reader's questions are answered


def waiting() -> Waiting | None:
    return st.session_state.get("waiting-sheet")


def put_away() -> None:
    st.session_state["waiting-sheet"] = None


def read(upload: Upload) -> None:
    box.read(upload, open_upload, reporting(partial(_receive, upload)))


def read_pasted() -> None:
    pasted = state.inputs().kept.get("pasted", "")
    lines = [line for line in re.split(r"\r\n?|\n", pasted) if line.strip()]
    if not lines:
        raise InputError("Paste some texts first.")
    if "\t" in pasted:  # cells from a spreadsheet
        read(Upload(PASTED, [(PASTED, pasted.encode(errors="replace"))], "utf-8", "\t"))
    else:
        rows, blank, numbers = list(zip(lines)), [""] * len(lines), list(range(1, len(lines) + 1))
        projects.open_sheet(Sheet(PASTED, ["text"], rows, ["text"], "", blank, numbers=numbers))


def correct(**changes: Any) -> None:
    if file := waiting():
        read(box.corrected(file.upload, **changes))


def without_labels() -> None:
    correct(label_column=NO_LABEL)


def accept() -> None:
    if (file := waiting()) and file.sheet:
        projects.open_sheet(file.sheet)
        put_away()


def _receive(upload: Upload, opening: Opening) -> None:
    mine = state.inputs()
    put_away()
    if opening.saved:
        projects.open_saved(opening.saved)
    elif opening.sheet and projects.is_awaited(opening.sheet) and not opening.sheet.given_classes:
        projects.open_sheet(opening.sheet)
    elif opening.reading:
        st.session_state["waiting-sheet"] = Waiting(upload, opening.reading, opening.sheet)
    if mine.page == "data":
        state.go_to("project")
