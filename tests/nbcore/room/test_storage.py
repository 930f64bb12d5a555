import random
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from nbcore import InputError, load_sample
from nbcore.room import answering, database, handout, limits, rooms, steering
from nbcore.room.activities import Writing
from nbcore.room.export import answers_csv
from nbcore.room.snapshot import snapshot
from tests.support.rooms import Lecturer, stored_bytes

VERSION_1 = Path(__file__).parents[2] / "inputs" / "rooms_v1.sql"
pytestmark = pytest.mark.usefixtures("own_rooms")


def fill(marks):
    """Rooms whose rows share pages, and move between them as names and statuses grow."""
    lecturers, chance = {mark: Lecturer() for mark in marks}, random.Random(0)
    asked = {mark: each.start(Writing(("a", "b"))) for mark, each in lecturers.items()}
    with database.opened() as db:
        for number in range(600):
            mark = chance.choice(marks)
            room = rooms.by_secret(db, lecturers[mark].secret)
            member, _ = answering.join(db, room, f"token {number}")
            answering.give_name(db, room, member, f"{mark} {number}")
            text = f"{mark} " * chance.randint(1, 20)
            answering.write(db, room, member, asked[mark], text, "a")
    for each in lecturers.values():
        each.approve()
    return lecturers.values()


def expire(lecturer):
    lecturer(lambda db, room: rooms.touch(db, room, expires=1))


@pytest.mark.parametrize("how", ["closed", "expired", "crashed"])
def test_no_byte_of_an_erased_room_is_left(own_rooms, monkeypatch, how):
    with closing(database.connect()) as other_process:  # which keeps the log from being removed
        erased, kept = fill(["ERASED", "KEPT"])
        other_process.execute("SELECT * FROM rooms").fetchall()
        traces, texts = [b"ERASED", erased.room.ticket.encode()], len(kept.room.corpus)
        assert all(trace in (own_rooms / "rooms.sqlite-wal").read_bytes() for trace in traces)
        if how == "closed":
            rooms.close(erased.secret)
        else:
            expire(erased)
            with monkeypatch.context() as patched:
                if how == "crashed":  # between the deletion and the scrubbing
                    patched.setattr(database, "scrub", lambda db: None)
                    rooms.sweep()
                    assert b"ERASED" in stored_bytes(own_rooms)
            rooms.sweep()
        assert [trace for trace in traces if trace in stored_bytes(own_rooms)] == []
        assert len(kept.room.corpus) == texts > 200


def test_a_room_ends_a_day_after_the_last_activity_began(monkeypatch):
    day, now = limits.LIFE_HOURS * 3600, [1e9]
    monkeypatch.setattr(rooms.time, "time", lambda: now[0])
    lecturer = Lecturer()
    for _ in range(2):
        now[0] += day - 1
        lecturer.start()
    code = lecturer.room.code
    now[0] += day
    with database.opened() as db:
        for find, key in ((rooms.by_secret, lecturer.secret), (rooms.by_code, code)):
            with pytest.raises(rooms.Gone):
                find(db, key)


def test_no_secret_or_token_is_stored(own_rooms):
    lecturer = Lecturer()
    lecturer.student("a token in a browser")
    for private in (lecturer.secret, "a token in a browser"):
        assert private.encode() not in stored_bytes(own_rooms)
    if sys.platform != "win32":
        assert database.path().stat().st_mode & 0o077 == 0


def test_nothing_is_written_until_there_is_a_room(own_rooms):
    rooms.sweep()
    assert not own_rooms.exists()


def test_rooms_live_in_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("NBLAB_ROOMS")
    monkeypatch.setattr(database, "user_data_path", lambda name, **_: tmp_path / name)
    assert database.path() == tmp_path / "naive-bayes-lab" / "rooms.sqlite"


def test_a_database_of_version_1_opens_whole(own_rooms):
    own_rooms.mkdir()
    with closing(sqlite3.connect(database.path())) as db:
        db.executescript(VERSION_1.read_text(encoding="utf-8"))
    with database.opened() as db:
        room = rooms.by_secret(db, "the secret of version 1")
        member, name = answering.join(db, room, "the token of version 1")
        steering.again(db, room, 4, 2)
        answering.answer(db, room, member, 4, 2, "1")
        now, table = snapshot(db, room), answers_csv(db, room).decode().splitlines()
        assert handout.corpus(db, room) == load_sample("tiny")
    assert (name, now.members, now.cue.notes) == ("A name", 1, "A note")
    assert now.tallies == [{"0": 1}, {"1": 1}]
    assert now.corpus.texts == ("fine", "dull")
    assert [line.split(",")[1] for line in table[1:]] == [
        *['"corpus"', '"corpus"', '"fool"', '"exercise"', '"vote"', '"vote"']
    ]


def test_a_newer_or_damaged_file_is_refused_and_left_alone():
    Lecturer()
    with closing(sqlite3.connect(database.path())) as db:
        db.execute(f"PRAGMA user_version = {database.VERSION + 1}")
    for message in ("newer version", "cannot be used"):
        before = database.path().read_bytes()
        with pytest.raises(InputError, match=message):
            Lecturer()
        assert database.path().read_bytes() == before
        database.path().write_bytes(b"not a database" * 100)
