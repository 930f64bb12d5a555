"""A student's practice, kept in the browser tab as one hand-in for each seed, and handed in."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from nbcore.errors import InputError
from nbcore.exercises import KINDS, Progress, read_hand_in, write_hand_in
from nbcore.exercises.hand_in import MAX_BYTES, from_document, to_document
from nbcore.exercises.progress import LONGEST_NAME, MAX_SEED
from nbcore.ui import state
from nbcore.ui.controls import bound
from nbcore.ui.display import show
from nbcore.ui.markup import b, notice, p, small


def recalled(name: str, default: Any = None) -> Any:
    mine = state.inputs()
    return (mine.drawn | mine.kept).get(f"practice_{name}", default)


def keep(name: str, value: Any) -> None:
    state.inputs().kept[f"practice_{name}"] = value


def keeping(name: str, default: Any) -> dict[str, Any]:
    """Keywords for a widget whose value survives a reload."""
    return bound(f"practice-{name}", recalled(name, default), lambda new: keep(name, new), False)


def mine() -> Progress:
    state.inputs().drawn.setdefault("practice_seed", 10**6 + secrets.randbelow(9 * 10**6))
    seed = recalled("seed")
    saved = recalled(f"work_{seed}")
    return Progress(seed, recalled("name", ""), from_document(saved).work if saved else {})


@contextmanager
def editing() -> Iterator[Progress]:
    progress = mine()
    yield progress
    keep("seed", progress.seed)
    keep("name", progress.name)
    keep(f"work_{progress.seed}", to_document(progress))


def seed_box() -> None:
    about = "The same seed gives the same questions. Your work on each seed is kept."
    st.number_input("Your seed", 0, MAX_SEED, help=about, width=115, **keeping("seed", 0))


def hand_in() -> None:
    progress = mine()
    solved = sum(progress.mark(kind) or 0 for kind in KINDS)
    show(
        p(f"{solved} of {len(KINDS)} solved", css="big"),
        p("The file holds your name, your seed (", b(str(progress.seed)), ") and your answers. "),
        small("A reload keeps your work, but closing the tab does not: download it first."),
    )
    st.text_input("Your name", max_chars=LONGEST_NAME, live="0ms", width=400, **keeping("name", ""))
    name = "-".join(re.findall(r"\w+", progress.name))[:40]
    st.download_button(
        "Download your hand-in",
        write_hand_in(progress),
        f"hand-in-{name}-{progress.seed}.json",
        "application/json",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
        disabled=not progress.name.strip(),
    )
    st.file_uploader(
        "Carry on from a hand-in",
        key="resume",
        on_change=_resume,
        max_upload_size=MAX_BYTES // 10**6,
        width=400,
    )
    if st.session_state.get("resume"):
        show(st.session_state.get("resumed"))


def _resume() -> None:
    if not st.session_state.resume:
        return
    try:
        loaded = read_hand_in(st.session_state.resume.getvalue())
    except InputError as error:
        st.session_state.resumed = notice(str(error), kind="error")
        return
    keep("seed", loaded.seed)
    with editing() as progress:
        progress.take_in(loaded)
    st.session_state.resumed = notice(f"You are back on seed {loaded.seed}, with that file's work.")
