"""The three kinds of screen: what each is shown, and what each may ask for."""

import asyncio
from collections.abc import Callable
from sqlite3 import Connection
from typing import Any

from nbcore.errors import InputError
from nbcore.room import answering, rooms, steering
from nbcore.room.snapshot import Room
from pages.room.views import desk, phone, wall

Json = dict[str, Any]

NOT_UNDERSTOOD = "The room did not understand that. Reload the page."
NOT_PAIRED = "This screen is not paired. Choose Pair a phone on the laptop for a new code."


class Screen:
    member: int | None = None

    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        self.is_seen, self.is_stale = asyncio.Event(), asyncio.Event()
        self.seen: Any = None  # what it is drawn from; None again once the room has closed

    def see(self, room: Room | None) -> None:
        self.seen = room and self.part_of(room)
        self.is_seen.set()
        self.is_stale.set()

    def part_of(self, room: Room) -> object:
        return room

    async def view(self, seen: Any) -> Json:
        raise NotImplementedError

    def act(self, db: Connection, message: Json) -> None:
        raise NotImplementedError


class Phone(Screen):
    member: int

    def __init__(self, room_id: int, member: int) -> None:
        super().__init__(room_id)
        self.member = member

    def part_of(self, room: Room) -> phone.Seen:
        return phone.seen_by(room, self.member)

    async def view(self, seen: phone.Seen) -> Json:
        return {"html": phone.view(seen)}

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


class Host(Screen):
    def __init__(self, room_id: int, token: str) -> None:
        super().__init__(room_id)
        self.token = token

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


STEPS: dict[str, Callable[[Connection, int, int, int], None]] = {
    "tally": steering.tally,
    "again": steering.again,
    "reveal": steering.reveal,
}


class Wall(Host):
    """The projected window. It is never sent what the class may not see."""

    def __init__(self, room_id: int, token: str, address: str) -> None:
        super().__init__(room_id, token)
        self.address = address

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
