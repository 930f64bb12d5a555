"""A file's bytes wait for room before they are let in: Streamlit would take any number at once."""

import asyncio
from functools import partial

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nbcore.errors import InputError
from nbcore.jobs import BUDGET
from nbcore.reading import MAX_BYTES
from pages.common.server import internals

COPIES = 2  # while Streamlit takes the file out of the request
INSUFFICIENT_STORAGE = 507
STALLED_SECONDS = 120.0

_refusals: dict[str | None, str] = {}  # by session, until its page has run


def within_budget(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT":
            return await app(scope, receive, send)
        size = min(MAX_BYTES, int(Headers(scope=scope).get("Content-Length", MAX_BYTES)))
        try:
            _held = await asyncio.to_thread(BUDGET.promise, COPIES * size)
        except InputError as error:
            _tell(scope["path"].split("/")[-2], str(error))  # …/upload_file/SESSION/FILE
            return await PlainTextResponse(str(error), INSUFFICIENT_STORAGE)(scope, receive, send)
        return await app(scope, partial(_unless_stalled, receive), send)

    return serve


def refusal() -> str | None:
    """Why this user's file has just been turned away. Streamlit's box shows only a status code."""
    return _refusals.pop(internals.session_id(), None)


def _tell(session: str, reason: str) -> None:
    _refusals[session] = reason
    if not internals.redraw(session):
        del _refusals[session]


async def _unless_stalled(receive: Receive) -> Message:
    """A laptop that is shut in mid-upload says nothing, and would hold its room for ever."""
    try:
        return await asyncio.wait_for(receive(), STALLED_SECONDS)
    except TimeoutError:
        return {"type": "http.disconnect"}
