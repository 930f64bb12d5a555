"""A student's practice, kept in the browser tab as one hand-in for each seed, and handed in."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import streamlit as st

from nbcore.exercises import KINDS, Progress, read_hand_in, write_hand_in
from nbcore.exercises.hand_in import MAX_BYTES, from_document, to_document
from nbcore.exercises.progress import LONGEST_NAME, MAX_SEED
from nbcore.sources.loading import Upload
from pages.common.display import reporting, show
from pages.common.downloads import download
from pages.common.files.box import upload_box
from pages.common.inputs import state
from pages.common.inputs.binding import bind
from pages.common.markup import b, notice, p, small


def recalled(name: str, default: Any = None) -> Any:
    mine = state.inputs()
    return (mine.drawn | mine.kept).get(f"practice_{name}", default)


def keep(name: str, value: Any) -> None:
    state.inputs().kept[f"practice_{name}"] = value


def kept_widget(widget: Callable[..., Any], name: str, default: Any, **keywords: Any) -> Any:
    """A widget whose value survives a reload. The tab keeps a text box's from each keystroke."""
    box = f"draft-practice_{name}" if widget.__name__ == "text_input" else f"practice-{name}"
    return bind(widget, box, recalled(name, default), partial(keep, name), redraw=False, **keywords)


def homework() -> list[str]:
    """The exercises that a link has set, if any."""
    return recalled("homework") or []


def _seed_name() -> str:
    """Homework has a seed of its own: the class may all have typed the same one in the lab."""
    return "_".join(["seed", *homework()])


def mine() -> Progress:
    fresh = 10**6 + secrets.randbelow(9 * 10**6)
    state.inputs().drawn.setdefault(f"practice_{_seed_name()}", fresh)
    seed = recalled(_seed_name())
    saved = recalled(f"work_{seed}")
    return Progress(seed, recalled("name", ""), from_document(saved).work if saved else {})


@contextmanager
def editing() -> Iterator[Progress]:
    progress = mine()
    yield progress
    keep(_seed_name(), progress.seed)
    keep("name", progress.name)
    keep(f"work_{progress.seed}", to_document(progress))


def seed_box() -> None:
    about = "The same seed gives the same questions. Your work on each seed is kept."
    limits = {"min_value": 0, "max_value": MAX_SEED}
    kept_widget(st.number_input, "seed", 0, label="Your seed", help=about, width=115, **limits)


def hand_in() -> None:
    progress, kinds = mine(), homework() or KINDS
    solved = sum(progress.mark(kind) or 0 for kind in kinds)
    show(
        p(f"{solved} of {len(kinds)} solved", css="big"),
        p("The file holds your name, your seed (", b(str(progress.seed)), ") and your answers. "),
        small("A reload keeps your work, but closing the tab does not: download it first."),
    )
    box = {"label": "Your name", "max_chars": LONGEST_NAME, "live": "0ms", "width": 400}
    kept_widget(st.text_input, "name", "", **box)
    _download(progress)
    upload_box("Carry on from a hand-in", reporting(_resume), one_up_to=MAX_BYTES)


def _download(progress: Progress) -> None:
    label = "Download your hand-in"
    if progress.name.strip():
        name = "-".join(re.findall(r"\w+", progress.name))[:40]
        file = write_hand_in(progress), f"hand-in-{name}-{progress.seed}.json", "application/json"
        download(label, *file, key="hand-in", type="primary")
    # Never disabled: a name may be on its way.
    elif st.button(label, key="download-nameless", type="primary", icon=":material/download:"):
        show(notice("Type your name first.", kind="warning"))


def _resume(upload: Upload) -> None:
    ((_, data),) = upload.files
    loaded = read_hand_in(data)
    keep(_seed_name(), loaded.seed)
    with editing() as progress:
        progress.take_in(loaded)
    st.toast(f"You are back on seed {loaded.seed}, with that file's work.")
