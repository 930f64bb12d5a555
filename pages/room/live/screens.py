"""The three kinds of screen: what each is shown, and what each may ask for."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any

from nbcore.errors import InputError
from nbcore.room import answering, rooms, steering
from nbcore.room.snapshot import Room
from pages.room.views import desk, phone, wall

Json = dict[str, Any]

NOT_UNDERSTOOD = "The room did not understand that. Reload the page."
NOT_PAIRED = "This screen is not paired. Choose Pair a phone on the laptop for a new code."
STEPS: dict[str, Callable[[Connection, int, int, int], None]] = {
    "tally": steering.tally,
    "again": steering.again,
    "reveal": steering.reveal,
}


@dataclass(eq=False)
class Phone:
    room_id: int
    member: int
    is_stale: asyncio.Event = field(default_factory=asyncio.Event)

    async def view(self, room: Room) -> Json:
        return {"html": phone.view(room, self.member)}

    def act(self, db: Connection, message: Json) -> None:
        who = db, self.room_id, self.member
        match message:
            case {"do": "answer", "activity": int(to), "round": int(round), "answer": str(answer)}:
                answering.answer(*who, to, round, answer)
            case {"do": "write", "activity": int(to), "text": str(text), "label": str(label)}:
                answering.write(*who, to, text, label)
            case {"do": "name", "name": str(name)}:
                answering.give_name(*who, name)
            case _:
                raise InputError(NOT_UNDERSTOOD)


@dataclass(eq=False)
class Host:
    room_id: int
    token: str
    is_stale: asyncio.Event = field(default_factory=asyncio.Event, init=False)
    member = None

    def act(self, db: Connection, message: Json) -> None:
        here = db, rooms.by_secret(db, self.token)  # each time: a phone can be unpaired
        match message:
            case {"do": "show", "wall": str(what)}:
                steering.show(*here, what)
            case {"do": str(name), "activity": int(activity), "to": int(to)} if name in STEPS:
                STEPS[name](*here, activity, to)
            case {"do": "open", "activity": int(activity), "opened": str(opened)}:
                steering.open_working(*here, activity, opened)
            case {"do": "decide", "texts": list(texts), "status": str(status)}:
                steering.decide(*here, texts, status)
            case {"do": "press", "key": str(key), "count": int(count)}:
                steering.press(*here, key, count)
            case _:
                raise InputError(NOT_UNDERSTOOD)


@dataclass(eq=False)
class Wall(Host):
    """The projected window. It is never sent what the class may not see."""

    address: str

    async def view(self, room: Room) -> Json:
        if rooms.hashed(self.token) not in room.hosts:
            raise rooms.Gone(NOT_PAIRED)
        return await asyncio.to_thread(wall.view, room, self.address)  # it may train a model


class Desk(Host):
    """The lecturer's private screen, or a phone that is waiting to become one."""

    async def view(self, room: Room) -> Json:
        token = rooms.hashed(self.token)
        if token in room.hosts:
            return {"html": await asyncio.to_thread(desk.view, room)}
        if room.pairing and room.pairing.token == token:
            return {"html": desk.waiting(room.pairing)}
        raise rooms.Gone(NOT_PAIRED)


Screen = Phone | Wall | Desk
