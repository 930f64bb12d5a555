"""The room that this browser holds: who may open one, and the way to its database."""

import hmac
import os
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from nbcore.errors import InputError
from nbcore.room import database, rooms
from nbcore.room.snapshot import Room, snapshot
from pages.common.inputs import state
from pages.common.server import classroom

Result = TypeVar("Result")

KEY_VARIABLE = "NBLAB_HOST_KEY"
WRONG_KEY_SECONDS = 1
WRONG_KEY = "That is not the host's key."
ASK_KEY = "From this browser, opening a room takes the host's key."
NO_KEY = (
    "A room can be opened only on the computer that runs the app, or with the host's key. "
    f"This server has none: whoever runs it can set {KEY_VARIABLE}."
)

_one_key_at_a_time = threading.Lock()


def secret() -> str | None:
    held = state.inputs().kept.get("room")
    return held if isinstance(held, str) else None


def hold(room_secret: str | None) -> None:
    state.inputs().kept["room"] = room_secret


def has_key() -> bool:
    return bool(os.environ.get(KEY_VARIABLE))


def open_room(key: str = "") -> None:
    if room():
        return
    if not classroom.proves_to_be_at_the_server():
        _check(key)
    with database.opened() as db:
        hold(rooms.open_room(db))


def _check(key: str) -> None:
    if not has_key():
        raise InputError(NO_KEY)
    if not key:
        raise InputError(ASK_KEY)
    with _one_key_at_a_time:
        if not hmac.compare_digest(rooms.hashed(key), rooms.hashed(os.environ[KEY_VARIABLE])):
            time.sleep(WRONG_KEY_SECONDS)
            raise InputError(WRONG_KEY)


def room() -> Room | None:
    """As it is now. A room that has closed is forgotten."""
    if held := secret():
        try:
            return as_host(held, snapshot, writes=False)
        except rooms.Gone:
            hold(None)
    return None


def steer(act: Callable[..., object], *arguments: Any) -> None:
    """`act(db, room, *arguments)`, in this browser's room."""
    as_host(secret() or "", act, *arguments)


def as_host(held: str, act: Callable[..., Result], *arguments: Any, writes: bool = True) -> Result:
    with database.opened(writes) as db:
        return act(db, rooms.by_secret(db, held), *arguments)
