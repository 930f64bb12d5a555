"""A reload, a lost connection or a restarted server loses nothing: the tab keeps the inputs.

The server stores none, so any of several app processes can pick a student up. A new session
asks the tab first (browser_storage.js), and draws no inputs until it has the answer.
"""

import json
import secrets
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import streamlit as st

from nbcore.errors import InputError
from nbcore.serving import share
from nbcore.sources.loading import READING_GROWTH
from pages.common.display import component
from pages.common.inputs import binding, edits, projects, saving, state
from pages.common.inputs.state import Source
from pages.common.server import internals, workers

DRAFT_CHARACTERS = 200_000
SLIGHT_CHARACTERS = 100_000  # saved texts that cost no more than the session does
NO_ROOM = (
    "The server's memory is full, so it cannot take your texts back yet. They are safe in this "
    "tab: keep it open, and reload it in a few minutes. The samples work in a new tab."
)


@dataclass
class Tab:
    """What this session knows of the browser tab."""

    recalled: bool  # it has handed over what it kept
    turned_away: bool = False  # it must go on keeping that, for the server has no room
    greeting: int = 0  # the number of its last message, which it waits to hear back
    corpora: set[str] = field(default_factory=set)  # the digests of those that it has


def tab() -> Tab:
    if "tab" not in st.session_state:
        st.session_state.tab = Tab(recalled=not internals.is_for_browser())
    return st.session_state.tab


def draft_box(label: str, name: str, **keywords: Any) -> str:
    """A text area for `kept[name]`, which the browser keeps from the first keystroke."""
    kept = state.inputs().kept

    def write(text: str) -> None:
        if len(text) > DRAFT_CHARACTERS:
            raise InputError(
                f"That is over {DRAFT_CHARACTERS:,} characters, too many to paste. Use a file."
            )
        kept[name] = text

    binding.bind(st.text_area, f"draft-{name}", kept.get(name, ""), write, label=label, **keywords)
    return kept.get(name, "")


def typed_but_not_kept() -> list[Source]:
    mine = state.inputs()
    kept = saving.corpora_to_keep(mine)
    return [each for each in mine.owned if each.kind == "typed" and each.corpus.digest not in kept]


def remember() -> None:
    """Hand the tab the inputs as they are now, or ask it for its own if it has not yet answered."""
    mine, known = state.inputs(), tab()
    # The script runs only when its data change, and its last answer may have been lost.
    data: dict[str, Any] = {"longest_link": share.MAX_CHARACTERS, "asking": secrets.token_hex(4)}
    wanted = saving.corpora_to_keep(mine) if known.recalled else {}
    if known.recalled:
        new = wanted.keys() - known.corpora
        data = {
            "inputs": saving.saved(mine),
            "widgets": sorted(binding.drawn_keys()),
            "greeting": known.greeting,
            "pressed": projects.last_press(),
            "unsaved": projects.is_unsaved(),
            "wanted": list(wanted),
            "corpora": {digest: saving.packed(wanted[digest]) for digest in new},
        }
    component("browser_storage")(key="memory", data=data, on_hello_change=_hello)
    known.corpora = set(wanted)  # if they do not arrive, the tab says so


def _hello() -> None:
    said, known = st.session_state.memory.hello, tab()
    known.greeting, known.corpora = said["greeting"], set(said["corpora"])
    if not known.recalled and "recall" in said:
        known.recalled = _has_room_for(said["recall"]["corpora"])
        known.turned_away = not known.recalled
        if known.recalled:
            take_back(said["recall"])
    if known.recalled:
        projects.take_presses(said.get("presses", []))
    if known.recalled and said.get("cell"):
        _hand_back(said["cell"])


def _has_room_for(corpora: saving.Json) -> bool:
    characters = len(json.dumps(corpora, ensure_ascii=False))
    try:
        if characters > SLIGHT_CHARACTERS:
            workers.wait_for_room(READING_GROWTH * characters)
    except InputError:
        return False
    return True


def _hand_back(cell: str) -> None:
    """What was being typed in the table. Only Streamlit knew in which cell, so it is shown."""
    corpus = state.inputs().source.corpus
    if cell.strip() not in map(str.strip, chain(corpus.texts, corpus.classes, *edits.unfinished())):
        st.session_state.problem = f"Your last edit was cut off. Enter it again: {cell}"


def take_back(recall: dict[str, Any]) -> None:
    if recall["link"] is not None:
        st.session_state.payload = str(recall["link"])
    if recall["inputs"] is None:
        return
    try:
        gone = saving.restore(recall["inputs"], recall["typed"], recall["corpora"])
    except (LookupError, TypeError, ValueError, AttributeError):
        st.session_state.problem = "What this tab had saved could not be read back."
        return
    if gone:
        names = ", ".join(gone)
        st.session_state.problem = f"This browser had no room to keep {names}. Choose it again."
