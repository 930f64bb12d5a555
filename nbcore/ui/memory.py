"""A reload or a restarted server loses nothing: the browser tab keeps the user's inputs.

The server stores nothing, so any of several app processes can pick a student up.
"""

import secrets
from typing import Any

import streamlit as st

from nbcore.corpus import Corpus
from nbcore.recipe import Recipe
from nbcore.ui import state
from nbcore.ui.display import component, live
from nbcore.ui.state import Source

# Browsers give a tab about five million characters. Larger corpora must be opened again.
KEPT_CHARACTERS = 2_000_000
KEPT_TEXTS = 50_000


def fits(corpus: Corpus) -> bool:
    return corpus.characters <= KEPT_CHARACTERS and len(corpus) <= KEPT_TEXTS


@live
def remember() -> None:
    mine, session = state.inputs(), st.session_state
    inputs = {
        "session": session.setdefault("session", secrets.token_hex(8)),
        "source": _described(mine.source),
        "own": mine.own and _described(mine.own),
        "settings": mine.recipe.changes(),
        "suggestion": mine.text if mine.suggested else None,
        "text_version": mine.text_version,
        "lost": mine.lost,
        "kept": mine.kept,
    }
    data = {"inputs": inputs, "text": mine.text, "recalled": "recalled" in session}
    stored = session.get("memory", {}).get("stored")
    if mine.own and fits(own := mine.own.corpus) and own.digest != stored:
        data["corpus"] = {"digest": own.digest, "texts": own.texts, "labels": own.labels}
    mount = component("memory")
    mount(key="memory", data=data, on_recall_change=_recall, on_stored_change=lambda: None)


def _described(source: Source) -> dict[str, Any]:
    where = [source.name, source.kind, source.positive, source.negative]
    return {"where": where, "digest": source.corpus.digest, "fits": fits(source.corpus)}


def _recall() -> None:
    st.session_state.recalled = True
    try:
        restore(st.session_state.memory.recall)
    except (KeyError, TypeError, ValueError):
        st.session_state.problem = "What this tab had saved could not be read back."
    st.rerun()


def restore(saved: dict[str, Any]) -> None:
    mine, own, corpus = state.inputs(), saved["own"], saved["corpus"]
    mine.kept = saved["kept"] | mine.kept
    kept_own = None
    if own and corpus and corpus["digest"] == own["digest"]:
        kept_own = Source(Corpus(corpus["texts"], corpus["labels"]), *own["where"])
    mine.own = mine.own or kept_own
    if mine.from_link:  # the link says what to show
        return
    name, kind, *_ = where = saved["source"]["where"]
    source = Source(state.sample(name).corpus, *where) if kind == "sample" else kept_own
    state.set_scene(source, Recipe(**saved["settings"]))
    mine.lost = saved["lost"] if source else name
    state.set_text(saved["text"] or "", suggested=saved["text"] == saved["suggestion"])
