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
from typing import Any, Protocol, TypeVar

from nbcore.jobs.worker import whereabouts
from nbcore.room import database, rooms
from nbcore.room.snapshot import Room, snapshot

Result = TypeVar("Result")
Work = Callable[[Connection], Any]

TICK_SECONDS, RETRY_SECONDS, SWEEP_SECONDS = 0.03, 1, 60


class Watcher(Protocol):
    @property
    def member(self) -> int | None:
        """None for one of the lecturer's screens."""

    def see(self, room: Room | None) -> None:
        """None once the room has closed."""


@dataclass
class Watched:
    room: Room | None = None
    watchers: set[Watcher] = field(default_factory=set)

    @property
    def version(self) -> int | None:
        return self.room.version if self.room else None

    def update(self, room: Room | None) -> None:
        """One student's vote is not told to a thousand phones."""
        affected = room.affected_since(self.room) if room and self.room else None
        self.room = room
        for watcher in self.watchers:
            if affected is None or watcher.member is None or watcher.member in affected:
                watcher.see(room)


class Hub:
    def __init__(self) -> None:
        self._jobs: list[tuple[Work, asyncio.Future]] = []
        self._watched: dict[int, Watched] = {}
        self._wanted = asyncio.Event()
        self._db: Connection | None = None

    async def do(self, work: Callable[[Connection], Result]) -> Result:
        """Returns once the work is on the disk, and the watchers have seen its effect."""
        done = asyncio.get_running_loop().create_future()
        self._jobs.append((work, done))
        self._wanted.set()
        return await done

    @contextmanager
    def watching(self, room: int, watcher: Watcher) -> Iterator[None]:
        watched = self._watched.setdefault(room, Watched())
        watched.watchers.add(watcher)
        self._wanted.set()
        if watched.room:
            watcher.see(watched.room)
        try:
            yield
        finally:
            watched.watchers.discard(watcher)
            if not watched.watchers:
                del self._watched[room]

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
        known = {room: each.version for room, each in self._watched.items()}
        results, changed = await asyncio.to_thread(self._step, [work for work, _ in jobs], known)
        for room in changed.keys() & self._watched.keys():
            self._watched[room].update(changed[room])
        for (_, done), result in zip(jobs, results, strict=True):
            if not done.cancelled():
                (done.set_exception if isinstance(result, Exception) else done.set_result)(result)

    def _step(
        self, works: list[Work], known: dict[int, int | None]
    ) -> tuple[list[Any], dict[int, Room | None]]:
        self._db = self._db or database.connect()
        with database.transaction(self._db, writes=bool(works)) as db:
            results = [_attempt(work, db) for work in works]
            now = rooms.versions(db)
            return results, {
                room: snapshot(db, room) if room in now else None
                for room, version in known.items()
                if room not in now or now[room] != version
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
