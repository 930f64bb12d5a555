"""A reload or a restarted server loses nothing: the browser tab keeps the user's inputs.

The server stores nothing, so any of several app processes can pick a student up.
"""

import secrets
from typing import Any

import streamlit as st

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.recipe import Recipe
from nbcore.ui import state
from nbcore.ui.controls import bound
from nbcore.ui.display import component, live
from nbcore.ui.state import Source

# Browsers give a tab about five million characters. Larger corpora must be opened again.
KEPT_CHARACTERS = 2_000_000  # in one corpus
KEPT_TEXTS = 50_000
ALL_CORPORA = 3_300_000
DRAFT_CHARACTERS = 200_000
PER_TEXT = 7  # quotes, commas and the number of its class


def fits(corpus: Corpus) -> bool:
    return corpus.characters <= KEPT_CHARACTERS and len(corpus) <= KEPT_TEXTS


def draft_box(label: str, name: str, **keywords: Any) -> str:
    """A text area for `kept[name]`, which the browser keeps from the first keystroke."""
    kept = state.inputs().kept

    def write(text: str) -> None:
        if len(text) > DRAFT_CHARACTERS:
            raise InputError(
                f"That is over {DRAFT_CHARACTERS:,} characters, too many to paste. Use a file."
            )
        kept[name] = text

    st.text_area(label, **keywords, **bound(f"draft-{name}", kept.get(name, ""), write, False))
    return kept.get(name, "")


def typed_but_not_kept() -> list[Source]:
    owned = state.inputs().owned
    kept = _to_keep(owned)
    return [each for each in owned if each.kind == "typed" and each.corpus.digest not in kept]


@live
def remember() -> None:
    mine, session = state.inputs(), st.session_state
    inputs = {
        "session": session.setdefault("session", secrets.token_hex(8)),
        "source": _described(mine.source),
        "owned": [_described(source) for source in mine.owned],
        "settings": mine.recipe.changes(),
        "suggestion": mine.text if mine.suggested else None,
        "text_version": mine.text_version,
        "lost": mine.lost,
        "kept": mine.drawn | mine.kept,
    }
    wanted = _to_keep(mine.owned)
    stored = session.get("memory", {}).get("stored") or []
    data = {
        "inputs": inputs,
        "text": mine.text,
        "recalled": "recalled" in session,
        "wanted": list(wanted),
        "stored": stored,
        "corpora": {key: _packed(corpus) for key, corpus in wanted.items() if key not in stored},
    }
    mount = component("memory")
    mount(key="memory", data=data, on_recall_change=_recall, on_stored_change=lambda: None)


def _to_keep(sources: list[Source]) -> dict[str, Corpus]:
    """By digest. Typed work comes first, since a file can be opened again."""
    room, chosen = ALL_CORPORA, {}
    for source in sorted(sources, key=lambda source: source.kind != "typed"):
        corpus = source.corpus
        size = corpus.characters + PER_TEXT * len(corpus)
        if fits(corpus) and size <= room:
            chosen[corpus.digest] = corpus
            room -= size
    return chosen


def _packed(corpus: Corpus) -> dict[str, Any]:
    return {"texts": corpus.texts, "classes": corpus.classes, "ids": corpus.class_ids.tolist()}


def _described(source: Source) -> dict[str, Any]:
    where = [source.name, source.kind, source.positive, source.negative, source.origin]
    return {"where": where, "digest": source.corpus.digest}


def _recalled(described: dict[str, Any], corpora: dict[str, Any]) -> Source | None:
    name, kind, *_ = where = described["where"]
    if kind == "sample":
        return Source(state.sample(name).corpus, *where)
    if not (packed := corpora.get(described["digest"])):
        return None
    return Source(Corpus(packed["texts"], [packed["classes"][i] for i in packed["ids"]]), *where)


def _recall() -> None:
    st.session_state.recalled = True
    try:
        restore(st.session_state.memory.recall)
    except (LookupError, TypeError, ValueError):
        st.session_state.problem = "What this tab had saved could not be read back."
    st.rerun()


def restore(saved: dict[str, Any]) -> None:
    mine, in_hand = state.inputs(), saved["source"]["where"]
    mine.kept = saved["kept"] | saved["drafts"] | mine.kept
    found = [(each["where"], _recalled(each, saved["corpora"])) for each in saved["owned"]]
    mine.owned = mine.owned + [source for _, source in found if source]
    missing = [at[0] for at, source in found if not source and (mine.from_link or at != in_hand)]
    if missing:
        names = ", ".join(missing)
        st.session_state.problem = f"This browser had no room to keep {names}. Choose it again."
    if mine.from_link:  # the link says what to show
        return
    source = _recalled(saved["source"], saved["corpora"])
    state.set_scene(source, Recipe(**saved["settings"]))
    mine.lost = saved["lost"] if source else in_hand[0]
    state.set_text(saved["text"] or "", suggested=saved["text"] == saved["suggestion"])
