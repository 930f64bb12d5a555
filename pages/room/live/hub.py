"""One loop in each process: it commits all that has come in, and tells the screens what changed.

A thousand votes share a few commits. The same look at the database finds what the lecturer's page
or another process has written, so there is no other channel between them.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from sqlite3 import Connection, DatabaseError
from typing import Any, TypeVar

from nbcore.jobs.worker import whereabouts
from nbcore.room import database, rooms
from nbcore.room.snapshot import Room, snapshot
from pages.room.live.screens import Screen

Result = TypeVar("Result")
Work = Callable[[Connection], Any]

TICK_SECONDS, RETRY_SECONDS, SWEEP_SECONDS = 0.03, 1, 60


@dataclass
class Watched:
    """A room that has screens. All of them are drawn from its latest snapshot."""

    room: Room | None = None  # None again once it has closed
    is_read: asyncio.Event = field(default_factory=asyncio.Event)
    screens: set[Screen] = field(default_factory=set)

    def update(self, room: Room | None) -> None:
        """One student's vote is not told to a thousand phones."""
        affected = room.affected_since(self.room) if room and self.room else None
        self.room = room
        self.is_read.set()
        for screen in self.screens:
            if affected is None or screen.member is None or screen.member in affected:
                screen.is_stale.set()


class Hub:
    def __init__(self) -> None:
        self._jobs: list[tuple[Work, asyncio.Future]] = []
        self._watched: dict[int, Watched] = {}
        self._wanted = asyncio.Event()
        self._db: Connection | None = None

    async def do(self, work: Callable[[Connection], Result]) -> Result:
        """Returns once the work is on the disk, and the screens can see its effect."""
        done = asyncio.get_running_loop().create_future()
        self._jobs.append((work, done))
        self._wanted.set()
        return await done

    @contextmanager
    def watching(self, screen: Screen) -> Iterator[Watched]:
        watched = self._watched.setdefault(screen.room_id, Watched())
        watched.screens.add(screen)
        screen.is_stale.set()
        self._wanted.set()
        try:
            yield watched
        finally:
            watched.screens.discard(screen)
            if not watched.screens:
                del self._watched[screen.room_id]

    async def run(self) -> None:
        while True:
            if not (self._jobs or self._watched):
                self._wanted.clear()
                self._disconnect()
            await self._wanted.wait()
            jobs, self._jobs = self._jobs, []
            try:
                await self._tick(jobs)
            except Exception as fault:  # such as a full disk: the phones keep what they sent
                report(fault)
                self._disconnect()
                for _, done in jobs:
                    if not done.done():
                        done.set_exception(ConnectionAbortedError())
                await asyncio.sleep(RETRY_SECONDS)
            await asyncio.sleep(TICK_SECONDS)

    async def _tick(self, jobs: list[tuple[Work, asyncio.Future]]) -> None:
        known = {room: each.room for room, each in self._watched.items()}
        results, changed = await asyncio.to_thread(self._step, [work for work, _ in jobs], known)
        for room in changed.keys() & self._watched.keys():
            self._watched[room].update(changed[room])
        for (_, done), result in zip(jobs, results, strict=True):
            if not done.cancelled():
                (done.set_exception if isinstance(result, Exception) else done.set_result)(result)

    def _step(
        self, works: list[Work], known: dict[int, Room | None]
    ) -> tuple[list[Any], dict[int, Room | None]]:
        self._db = self._db or database.connect()
        with database.transaction(self._db, writes=bool(works)) as db:
            results = [_attempt(work, db) for work in works]
            now = rooms.versions(db)
            return results, {
                room: snapshot(db, room) if room in now else None
                for room, seen in known.items()
                if not seen or seen.version != now.get(room)
            }

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None


def _attempt(work: Work, db: Connection) -> Any:
    """One sender's mistake is theirs alone. A failure of the database undoes the whole batch."""
    try:
        return work(db)
    except DatabaseError:
        raise
    except Exception as error:
        return error


async def sweep_rooms() -> None:
    while True:
        try:
            await asyncio.to_thread(rooms.sweep)
        except Exception as fault:
            report(fault)
        await asyncio.sleep(SWEEP_SECONDS)


def report(fault: Exception) -> None:
    logging.getLogger(__name__).error("A room failed with %s", whereabouts(fault))
