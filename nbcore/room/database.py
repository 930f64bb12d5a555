"""The file that holds the rooms, which every process on this machine shares."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from platformdirs import user_data_path

from nbcore.errors import InputError

VERSION = 1
FOLDER_VARIABLE = "NBLAB_ROOMS"
PATIENCE_SECONDS = 30  # for another process to finish writing
PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",  # a commit is on the disk before anyone is told of it
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
)


def path() -> Path:
    folder = os.environ.get(FOLDER_VARIABLE) or user_data_path("naive-bayes-lab", appauthor=False)
    return Path(folder) / "rooms.sqlite"


def connect() -> Connection:
    """Any one thread at a time may use it."""
    file = path()
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():  # closing a file of our own would drop SQLite's locks on it
        file.touch(mode=0o600)
    db = sqlite3.connect(file, PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        if _version(db) > VERSION:
            raise InputError(f"A newer version of Naive Bayes Lab wrote {file}. Update this one.")
        for pragma in PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
        if not _version(db):
            _create(db)
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: Connection, writes: bool = True) -> Iterator[Connection]:
    db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
    with db:
        yield db


@contextmanager
def opened(writes: bool = True) -> Iterator[Connection]:
    """One transaction, on a connection of its own."""
    try:
        with closing(connect()) as db, transaction(db, writes):
            yield db
    except (OSError, sqlite3.DatabaseError) as error:
        advice = f"Set {FOLDER_VARIABLE} to another folder, or remove the file if it is damaged."
        raise InputError(f"The rooms' file {path()} cannot be used ({error}). {advice}") from None


def scrub(db: Connection) -> None:
    """Leave no trace of deleted rooms. `secure_delete` alone misses the log, and the stale copies
    that a page keeps of rows which have moved to another."""
    (last,) = db.execute("SELECT max(id) FROM unscrubbed").fetchone()
    if last is None:
        return
    db.execute("VACUUM")
    is_busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if not is_busy:  # or else the next sweep does it again
        db.execute("DELETE FROM unscrubbed WHERE id <= ?", [last])


def _version(db: Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def _create(db: Connection) -> None:
    with transaction(db):
        if not _version(db):  # another process may have come first
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            for statement in schema.split(";\n"):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {VERSION}")
