"""The files that a user has dropped, and what was made of them.

A file that cannot be trained on has a slot of its own, so it never displaces the one that can.
"""

from functools import partial
from typing import Any, Literal

import streamlit as st

from nbcore.coding.opening import is_project
from nbcore.errors import InputError
from nbcore.sources.loading import LoadProgress, Upload, load_upload
from pages.common import tabs
from pages.common.display import reporting
from pages.common.files import box, sheets
from pages.common.files.box import Opened
from pages.common.inputs import held_once, loading, state

Slot = Literal["corpus", "trouble"]


def opened(slot: Slot) -> Opened | None:
    return st.session_state.get(f"opened-{slot}")


def is_in_use(file: Opened) -> bool:
    """Another corpus may have been chosen since, or come back through Undo."""
    mine = state.inputs()
    same = (mine.source.name, mine.source.corpus) == (file.upload.name, file.reading.corpus)
    return same and not mine.lost


def latest() -> Opened:
    """The file that the corrections on the page are for.

    Callbacks look it up here: Streamlit keeps old ones, and with them any file that they hold.
    """
    file = opened("trouble") or opened("corpus")
    if file is None:
        raise InputError("That file is no longer open. Choose it again.")
    return file


def put(slot: Slot, file: Opened | None) -> None:
    st.session_state[f"opened-{slot}"] = file


def read(upload: Upload) -> None:
    if is_project(upload):
        sheets.read(upload)
    else:
        box.read(upload, load_upload, partial(_receive, upload), state.inputs().recipe)


@reporting
def correct(**changes: Any) -> None:
    read(box.corrected(latest().upload, **changes))


@reporting
def open_as_project() -> None:
    sheets.read(latest().upload)
    put("trouble", None)


def _receive(upload: Upload, step: LoadProgress) -> None:
    assert step.reading
    file = Opened(*held_once.file(upload, step.reading))
    tabs.turn_to("data", "File")
    put("trouble", None if step.corpus else file)
    if step.corpus:
        put("corpus", file)
        loading.adopt(state.Source(step.corpus, upload.name, "upload"), step)
