"""Making the lecturer's phone a host, in front of a class that can read the projector.

The laptop shows a code, which one phone can claim. That phone shows four digits, and gains nothing
until the laptop confirms them. The room's secret never travels.
"""

import secrets
import time
from sqlite3 import Connection

from nbcore.errors import InputError
from nbcore.room import limits, rooms

CODE_LENGTH = 8
SPENT = "That code is wrong, used or too old. Choose Pair a phone on the laptop for a new one."


def begin(db: Connection, room: int) -> None:
    values = [room, rooms.new_code(CODE_LENGTH), time.time() + limits.PAIRING_MINUTES * 60]
    db.execute("INSERT OR REPLACE INTO pairings (room, code, expires) VALUES (?, ?, ?)", values)
    rooms.touch(db, room)


def claim(db: Connection, typed: str, token: str) -> int:
    """Returns the room whose code this is, unless another phone has claimed it."""
    row = db.execute(
        "SELECT room FROM pairings WHERE code = ? AND expires > ? AND (token = ? OR token IS NULL)",
        [rooms.as_code(typed), time.time(), rooms.hashed(token)],
    ).fetchone()
    if row is None:
        raise rooms.Gone(SPENT)
    (room,) = row
    query = "UPDATE pairings SET token = ?, digits = ? WHERE room = ? AND token IS NULL"
    db.execute(query, [rooms.hashed(token), f"{secrets.randbelow(10_000):04}", room])
    rooms.touch(db, room)
    return room


def confirm(db: Connection, room: int, digits: str) -> None:
    query = "SELECT token FROM pairings WHERE room = ? AND digits = ? AND expires > ?"
    if (row := db.execute(query, [room, digits, time.time()]).fetchone()) is None:
        raise InputError("That pairing has run out. Start it again.")
    db.execute("INSERT OR REPLACE INTO hosts VALUES (?, ?, TRUE)", [row[0], room])
    cancel(db, room)


def cancel(db: Connection, room: int) -> None:
    db.execute("DELETE FROM pairings WHERE room = ?", [room])
    rooms.touch(db, room)


def unpair(db: Connection, room: int) -> None:
    db.execute("DELETE FROM hosts WHERE room = ? AND paired", [room])
    rooms.touch(db, room)
