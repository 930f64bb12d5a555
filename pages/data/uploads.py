"""The files that a user has dropped, and what was made of them.

A file that cannot be trained on has a slot of its own, so it never displaces the one that can.
"""

import secrets
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

import streamlit as st

from nbcore.errors import InputError
from nbcore.reading import NO_LABEL, Choices, Reading
from nbcore.sources.loading import LoadProgress, Upload, load_upload
from pages.common.inputs import held_once, loading, state
from pages.common.numbers import plural
from pages.common.server import internals, tuning

# Files up to this size are read at once; larger ones go to a worker.
QUICK_BYTES, QUICK_IN_A_CROWD = 1_000_000, 20_000

Slot = Literal["corpus", "trouble", "unlabelled"]


@dataclass(frozen=True, eq=False)
class Opened:
    upload: Upload
    reading: Reading
    token: str = field(default_factory=secrets.token_hex)  # for the keys of its own buttons

    @property
    def source(self) -> state.Source:
        return state.Source(self.reading.require_corpus(), self.upload.name, "upload")

    @property
    def is_in_use(self) -> bool:
        """Another corpus may have been chosen since, or come back through Undo."""
        mine = state.inputs()
        same = (mine.source.name, mine.source.corpus) == (self.upload.name, self.reading.corpus)
        return same and not mine.lost


def opened(slot: Slot) -> Opened | None:
    return st.session_state.get(f"opened-{slot}")


def latest(unlabelled: bool) -> Opened:
    """The file that the corrections on the page are for.

    Callbacks look it up here: Streamlit keeps old ones, and with them any file that they hold.
    """
    file = opened("unlabelled") if unlabelled else opened("trouble") or opened("corpus")
    if file is None:
        raise InputError("That file is no longer open. Choose it again.")
    return file


def put(slot: Slot, file: Opened | None) -> None:
    st.session_state[f"opened-{slot}"] = file
    if slot == "unlabelled":  # after a reload, the page asks for it by name
        state.inputs().kept["unlabelled_file"] = file and file.upload.name


def upload_box(label: str, unlabelled: bool = False, folder: bool = False) -> None:
    """A box that takes what is dropped on it, and is then empty again."""
    # Random, so that a new session never takes over a box that the browser still has.
    key = f"box-{unlabelled}-{folder}-{st.session_state.setdefault('box', secrets.token_hex(4))}"

    def dropped() -> None:
        if files := internals.take_files(st.session_state[key]):
            st.session_state.box = secrets.token_hex(4)
            choices = Choices(label_column=NO_LABEL if unlabelled else None)
            read(Upload(_name([name for name, _ in files]), files, choices=choices), unlabelled)

    several: Literal["directory", True] = "directory" if folder else True
    st.file_uploader(label, accept_multiple_files=several, key=key, on_change=dropped)


def read(upload: Upload, unlabelled: bool) -> None:
    receive = partial(_receive_unlabelled if unlabelled else _receive_corpus, upload)
    arguments = (upload, None if unlabelled else state.inputs().recipe)
    failure = f"{upload.name} could not be read, so nothing has changed."
    quick = upload.size <= (QUICK_IN_A_CROWD if tuning.is_crowded() else QUICK_BYTES)
    needs = upload.footprint(arguments[1])
    loading.expect(loading.Arrival(load_upload, arguments, receive, failure, quick, needs))


def correct(unlabelled: bool, **changes: Any) -> None:
    """Read a file again with other `Choices`, or with another encoding, separator or sheet."""
    upload = latest(unlabelled).upload
    if changes.keys() & {"encoding", "separator", "sheet"}:  # the columns may be others now
        fresh = Choices(label_column=NO_LABEL if unlabelled else None)
        read(replace(upload, choices=fresh, **changes), unlabelled)
    else:
        read(replace(upload, choices=replace(upload.choices, **changes)), unlabelled)


def treat_as_unlabelled() -> None:
    """Take the file that could not be trained on as texts to classify or label."""
    upload = latest(unlabelled=False).upload
    choices = Choices(upload.choices.header_row, upload.choices.text_columns, NO_LABEL)
    read(replace(upload, choices=choices), unlabelled=True)
    put("trouble", None)


def _receive_corpus(upload: Upload, step: LoadProgress) -> None:
    assert step.reading
    file = Opened(*held_once.file(upload, step.reading))
    state.inputs().kept["data_tab"] = "File"
    put("trouble", None if step.corpus else file)
    if step.corpus:
        put("corpus", file)
        loading.adopt(file.source, step)


def _receive_unlabelled(upload: Upload, step: LoadProgress) -> None:
    assert step.reading
    put("unlabelled", Opened(*held_once.file(upload, step.reading)))


def _name(paths: list[str]) -> str:
    tops = {path.partition("/")[0] for path in paths}
    if len(tops) == 1 or (len(tops) == 2 and len(paths) == 2):
        return " and ".join(sorted(tops))
    return plural(len(paths), "file")
