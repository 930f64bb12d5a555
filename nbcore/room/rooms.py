"""Opening a room, finding it again, and erasing it."""

import hashlib
import re
import secrets
import time
from contextlib import closing
from sqlite3 import Connection

from nbcore.errors import InputError
from nbcore.room import activities, database, limits

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels: no words, and no O or I to mistake for a digit
CODE_LENGTH = 6
CLOSED = "This room has closed."


class Gone(InputError):
    """There is no such room, or none for this visitor."""


def open_room(db: Connection) -> str:
    """Returns the room's secret, of which only a hash is kept."""
    codes = {code for (code,) in db.execute("SELECT code FROM rooms")}
    if len(versions(db)) >= limits.ROOMS:
        raise InputError(f"This server has {limits.ROOMS} rooms open already. Close one first.")
    while (code := new_code(CODE_LENGTH)) in codes:
        pass
    secret, values = secrets.token_urlsafe(24), [code, secrets.token_urlsafe(12), expiry()]
    room = db.execute("INSERT INTO rooms (code, ticket, expires) VALUES (?, ?, ?)", values)
    db.execute("INSERT INTO hosts VALUES (?, ?, FALSE)", [hashed(secret), room.lastrowid])
    return secret


def new_code(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def as_code(typed: str) -> str:
    return re.sub("[^A-Z0-9]", "", typed.upper())


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def expiry() -> float:
    return time.time() + limits.LIFE_HOURS * 3600


def by_secret(db: Connection, secret: str) -> int:
    """Every act of a lecturer starts here."""
    return _room(db, "id = (SELECT room FROM hosts WHERE token = ?)", hashed(secret))


def by_ticket(db: Connection, ticket: str) -> int:
    return _room(db, "ticket = ?", ticket)


def by_code(db: Connection, typed: str) -> int:
    return _room(db, "code = ?", as_code(typed))


def _room(db: Connection, condition: str, value: str) -> int:
    query = f"SELECT id FROM rooms WHERE {condition} AND expires > ?"
    if (row := db.execute(query, [value, time.time()]).fetchone()) is None:
        raise Gone(CLOSED)
    return row[0]


def ticket(db: Connection, room: int) -> str:
    return db.execute("SELECT ticket FROM rooms WHERE id = ?", [room]).fetchone()[0]


def versions(db: Connection) -> dict[int, int]:
    """Of the rooms that are open."""
    return dict(db.execute("SELECT id, version FROM rooms WHERE expires > ?", [time.time()]))


def touch(db: Connection, room: int, **columns: object) -> None:
    """Note that the room has changed, and set these columns of it."""
    settings = "".join(f", {name} = ?" for name in columns)
    query = f"UPDATE rooms SET version = version + 1{settings} WHERE id = ?"
    db.execute(query, [*columns.values(), room])


def close(secret: str) -> None:
    with database.opened() as db:
        touch(db, by_secret(db, secret), expires=0)
    sweep()


def sweep() -> None:
    """Erase the rooms whose time is up."""
    if not database.path().exists():
        return
    with closing(database.connect()) as db:
        with database.transaction(db):
            if db.execute("DELETE FROM rooms WHERE expires <= ?", [time.time()]).rowcount:
                db.execute("INSERT INTO unscrubbed DEFAULT VALUES")
                activities.trained.cache_clear()
        database.scrub(db)
