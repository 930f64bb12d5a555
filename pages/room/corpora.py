"""Corpora between a room and the app: the one that the class writes, and the one handed out."""

import threading
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from nbcore.corpus import Corpus
from nbcore.recipe import Recipe
from nbcore.room import database, handout, rooms
from nbcore.room.snapshot import Room
from pages.common import hosting
from pages.common.inputs import edits, held_once, saving, state
from pages.common.inputs.state import Source

CLASS_CORPUS = "The class's corpus"
ABOUT = ("name", "kind", "positive", "negative", "origin")

# A whole class taps at once, so it is read once, and all hold the same copy.
_in_use: WeakValueDictionary[str, Corpus] = WeakValueDictionary()
_reading = threading.Lock()


def follow_class(room: Room) -> None:
    """Keep the lecturer's copy up to date. It is taken in hand once, when it can first train."""
    mine, corpus = state.inputs(), room.corpus
    writing, digest = mine.kept.get("class_corpus") or (None, None)
    if [writing, digest] == [room.writing, corpus.digest]:
        return
    copies = (each for each in mine.owned if each.kind == "typed" and each.corpus.digest == digest)
    old = next(copies, None) if writing == room.writing else None
    if old and old == mine.source:
        state.use(replace(old, corpus=corpus), edited=True)
    elif old:
        state.own(replace(old, corpus=corpus))
    elif len(corpus.classes) < 2:
        return
    elif room.activity and room.activity.id == room.writing:
        edits.start(corpus, CLASS_CORPUS)
    else:
        state.own(edits.as_own(corpus, CLASS_CORPUS))
    mine.kept["class_corpus"] = [room.writing, corpus.digest]


def hand_out() -> None:
    mine = state.inputs()
    source, corpus = mine.source, mine.source.corpus
    about = {name: getattr(source, name) for name in ABOUT}
    about |= {"settings": mine.recipe.changes(), "text": mine.text}
    texts = None if source.kind == "sample" else handout.packed(corpus)
    hosting.steer(handout.publish, handout.Handout(source.title, corpus.digest, about), texts)


def take_handout(ticket: str) -> None:
    source, about = _handed_out(ticket)
    state.set_scene(source, Recipe(**about["settings"]), about["text"])
    state.inputs().kept["handout"] = ticket


def recover_handout() -> None:
    """After a reload, if it was too large for the browser to keep."""
    mine = state.inputs()
    if mine.lost and isinstance(ticket := mine.kept.pop("handout", None), str):
        source, _ = _handed_out(ticket)
        if source.name == mine.lost:
            state.use(source)
            mine.kept["handout"] = ticket


def _handed_out(ticket: str) -> tuple[Source, dict[str, Any]]:
    with database.opened(writes=False) as db:
        room = rooms.by_ticket(db, ticket)
        found = handout.find(db, room)
        fields = {name: found.about[name] for name in ABOUT}
        if fields["kind"] == "sample":
            return replace(state.sample(fields["name"]), **fields), found.about
        with _reading:
            corpus = _in_use.get(found.digest) or held_once.corpus(handout.corpus(db, room))
            _in_use[found.digest] = corpus
    if fields["kind"] != "public":  # as typed work it displaces nothing of their own
        own = edits.as_own(corpus, fields["name"])
        fields |= {"name": own.name, "kind": "typed"} if saving.fits(corpus) else {"kind": "upload"}
    return Source(corpus, **fields), found.about
