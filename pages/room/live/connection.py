"""One screen's WebSocket.

Its first message says who it is, so no token is ever in an address. Each later one has an `id`, and
is acknowledged under `done` once it is on the disk. Until then the screen keeps it, and sends it
again on its next connection.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import Any
from weakref import WeakValueDictionary

from starlette.websockets import WebSocket, WebSocketDisconnect

from nbcore.errors import InputError
from nbcore.room import answering, limits, pairing, rooms
from nbcore.room.pacing import Allowance, Busy, Turnstile
from pages.room.live.hub import Hub, Result, Watched, report
from pages.room.live.screens import NOT_PAIRED, NOT_UNDERSTOOD, Desk, Json, Phone, Screen, Wall

HELLO_SECONDS = 30
SHORTEST_TOKEN = 16
NO_SUCH_CODE = "No room has that code. Check it against the screen at the front."
FAULT = "That met a fault in the app, and was not counted."
BUSY = "Many wrong codes are being tried. Scan the QR code, or wait: this page keeps trying."
# The other end has gone. Starlette raises RuntimeError on a socket that it knows to be closed.
LOST = (WebSocketDisconnect, OSError, RuntimeError)


class Door:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._turnstile = hub, Turnstile()
        self._allowances: WeakValueDictionary[int, Allowance] = WeakValueDictionary()

    async def serve(self, socket: WebSocket) -> None:
        with suppress(*LOST):
            await socket.accept()
            try:
                async with asyncio.timeout(HELLO_SECONDS):
                    hello = await _receive(socket)
                await self._attend(socket, *await self._admit(hello))
            except Busy:
                await socket.send_json({"busy": BUSY})
            except InputError as error:
                await socket.send_json({"ended": str(error)})
            except LOST:
                pass
            except Exception as fault:
                report(fault)
            await socket.close()

    async def _admit(self, hello: Json) -> tuple[Screen, Json]:
        """The screen, and what it is told first."""
        do, token = self._hub.do, hello.get("token")
        if not isinstance(token, str) or len(token) < SHORTEST_TOKEN:
            raise InputError(NOT_UNDERSTOOD)
        match hello:
            case {"as": "phone", "ticket": str(ticket)}:
                return await do(partial(_join, rooms.by_ticket, ticket, token))
            case {"as": "phone", "code": str(code)}:
                return await self._in_turn(partial(_join, rooms.by_code, code, token), NO_SUCH_CODE)
            case {"as": "wall", "address": str(address)}:
                return Wall(await do(lambda db: rooms.by_secret(db, token)), token, address), {}
            case {"as": "desk"}:
                with suppress(rooms.Gone):
                    return Desk(await do(lambda db: rooms.by_secret(db, token)), token), {}
                if not isinstance(typed := hello.get("code"), str):
                    raise InputError(NOT_PAIRED)
                room = await self._in_turn(
                    lambda db: pairing.claim(db, typed, token), pairing.SPENT
                )
                return Desk(room, token), {}
        raise InputError(NOT_UNDERSTOOD)

    async def _in_turn(self, by_code: Callable[[Connection], Result], refusal: str) -> Result:
        try:
            found = await self._hub.do(by_code)
        except rooms.Gone:
            await self._turnstile.wait(is_right=False)
            raise InputError(refusal) from None
        await self._turnstile.wait(is_right=True)
        return found

    async def _attend(self, socket: WebSocket, screen: Screen, news: Json) -> None:
        """A slow screen holds up only itself, and then gets the latest view, not each one."""
        with self._hub.watching(screen) as watched:
            both = [
                asyncio.create_task(self._listen(socket, screen, news)),
                asyncio.create_task(_tell(socket, screen, watched, news)),
            ]
            try:
                ended, _ = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in both:
                    task.cancel()
        faults = [task.exception() for task in ended]
        raise faults[0] or ConnectionAbortedError

    async def _listen(self, socket: WebSocket, screen: Screen, news: Json) -> None:
        fresh = Allowance(limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND)
        allowance = self._allowances.setdefault(screen.member, fresh) if screen.member else None
        while True:
            message = await _receive(socket)
            if allowance and (seconds := allowance.take()):
                await asyncio.sleep(seconds)  # later, but not lost
            done = {"id": message.get("id")}
            try:
                if message.get("do") != "ping":
                    await self._hub.do(partial(screen.act, message=message))
            except InputError as error:
                done["error"] = str(error)
            except ConnectionAbortedError:  # not stored, so the screen must send it again
                raise
            except Exception as fault:  # sent again, it would block all that came after it
                report(fault)
                done["error"] = FAULT
            news.setdefault("done", []).append(done)
            screen.is_stale.set()


def _join(
    find: Callable[[Connection, str], int], key: str, token: str, db: Connection
) -> tuple[Screen, Json]:
    room = find(db, key)
    member, name = answering.join(db, room, token)
    return Phone(room, member), {"ticket": rooms.ticket(db, room), "name": name}


async def _tell(socket: WebSocket, screen: Screen, watched: Watched, news: Json) -> None:
    shown: Json = {}
    await watched.is_read.wait()
    while await screen.is_stale.wait():
        screen.is_stale.clear()
        if watched.room is None:
            raise rooms.Gone(rooms.CLOSED)
        said = dict(news)  # before the view, which must be no older than what it acknowledges
        news.clear()
        if (view := await screen.view(watched.room)) != shown:
            said["view"] = shown = view
        if said:
            await socket.send_json(said)


async def _receive(socket: WebSocket) -> Json:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text = received.get("text") or ""
    with suppress(ValueError, RecursionError):
        if len(text) <= limits.MESSAGE:
            message = json.loads(text, parse_int=_small, object_hook=_printable)
            json.dumps(message, ensure_ascii=False, allow_nan=False).encode()
            if isinstance(message, dict):
                return message
    raise InputError(NOT_UNDERSTOOD)


def _small(digits: str) -> int:
    if len(digits) > 15:
        raise ValueError("too large for the database")
    return int(digits)


def _printable(fields: Json) -> dict[str, Any]:
    """A text box can cut an emoji in half."""
    return {
        name: value.encode(errors="replace").decode() if isinstance(value, str) else value
        for name, value in fields.items()
    }
