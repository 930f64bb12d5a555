"""The corpus that the lecturer publishes to a room, with its settings and sentence."""

import json
import zlib
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from nbcore.corpus import Corpus
from nbcore.room import rooms

NOTHING = "The room has closed, or its lecturer has taken the corpus back."


@dataclass(frozen=True)
class Handout:
    title: str
    digest: str
    about: dict[str, Any]  # what the app needs beside the texts, as JSON


def packed(corpus: Corpus) -> bytes:
    """Slow for a large corpus, so do it before the transaction."""
    parts = [corpus.texts, corpus.labels, corpus.unscored, corpus.first_labels]
    return zlib.compress(json.dumps(parts).encode(), 1)


def publish(db: Connection, room: int, handout: Handout, corpus: bytes | None) -> None:
    values = [room, handout.title, handout.digest, json.dumps(handout.about), corpus]
    db.execute("INSERT OR REPLACE INTO handouts VALUES (?, ?, ?, ?, ?)", values)
    rooms.touch(db, room, expires=rooms.expiry())


def take_back(db: Connection, room: int) -> None:
    db.execute("DELETE FROM handouts WHERE room = ?", [room])
    rooms.touch(db, room)


def find(db: Connection, room: int) -> Handout:
    query = "SELECT title, digest, about FROM handouts WHERE room = ?"
    if (row := db.execute(query, [room]).fetchone()) is None:
        raise rooms.Gone(NOTHING)
    return Handout(row[0], row[1], json.loads(row[2]))


def corpus(db: Connection, room: int) -> Corpus:
    (stored,) = db.execute("SELECT corpus FROM handouts WHERE room = ?", [room]).fetchone()
    return Corpus(*json.loads(zlib.decompress(stored)))
