"""From a drop to a reading, and again after each correction."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import streamlit as st

from nbcore.reading import Choices, Reading
from nbcore.recipe import Recipe
from nbcore.sources.loading import Upload
from pages.common.inputs import loading
from pages.common.numbers import plural
from pages.common.server import internals, tuning

# Files up to this size are read at once; larger ones go to a worker.
QUICK_BYTES, QUICK_IN_A_CROWD = 1_000_000, 20_000


@dataclass(frozen=True, eq=False)
class Opened:
    upload: Upload
    reading: Reading
    token: str = field(default_factory=secrets.token_hex, kw_only=True)  # for its buttons' keys


def upload_box(
    label: str, take: Callable[[Upload], None], folder: bool = False, one_up_to: int = 0
) -> None:
    """A box that takes what is dropped on it, and is then empty again. With `one_up_to`, it takes
    a single file of at most that many bytes."""
    # Random, so that a new session never takes over a box that the browser still has.
    key = f"box-{folder}-{st.session_state.setdefault('box', secrets.token_hex(4))}"

    def dropped() -> None:
        given = st.session_state[key]
        if given and (files := internals.take_files([given] if one_up_to else given)):
            st.session_state.box = secrets.token_hex(4)
            take(Upload(_name([name for name, _ in files]), files))

    if one_up_to:
        megabytes = one_up_to // 10**6
        st.file_uploader(label, key=key, on_change=dropped, max_upload_size=megabytes, width=400)
    else:
        several: Literal["directory", True] = "directory" if folder else True
        st.file_uploader(label, accept_multiple_files=several, key=key, on_change=dropped)


def read(
    upload: Upload,
    work: Callable[..., Iterator[Any]],
    receive: Callable[[Any], None],
    recipe: Recipe | None = None,
) -> None:
    """`receive` gets the last step of `work`. With a recipe, that counts the words too."""
    failure = f"{upload.name} could not be read, so nothing has changed."
    quick = upload.size <= (QUICK_IN_A_CROWD if tuning.is_crowded() else QUICK_BYTES)
    arguments, needs = (upload, recipe) if recipe else (upload,), upload.footprint(recipe)
    loading.expect(loading.Arrival(work, arguments, receive, failure, quick, needs))


def corrected(upload: Upload, **changes: Any) -> Upload:
    """With other `Choices`, or with another encoding, separator or sheet."""
    if changes.keys() & {"encoding", "separator", "sheet"}:  # the columns may be others now
        return replace(upload, choices=Choices(), **changes)
    return replace(upload, choices=replace(upload.choices, **changes))


def _name(paths: list[str]) -> str:
    tops = {path.partition("/")[0] for path in paths}
    if len(tops) == 1 or (len(tops) == 2 and len(paths) == 2):
        return " and ".join(sorted(tops))
    return plural(len(paths), "file")
