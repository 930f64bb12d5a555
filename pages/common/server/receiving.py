"""A file's bytes wait for room before they are let in: Streamlit would take any number at once."""

import asyncio

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from nbcore.errors import InputError
from nbcore.jobs import BUDGET
from nbcore.reading import MAX_BYTES

COPIES = 2  # while Streamlit takes the file out of the request
INSUFFICIENT_STORAGE = 507


def within_budget(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT":
            return await app(scope, receive, send)
        size = min(MAX_BYTES, int(Headers(scope=scope).get("Content-Length", MAX_BYTES)))
        try:
            _held = await asyncio.to_thread(BUDGET.promise, COPIES * size)
        except InputError as error:
            return await PlainTextResponse(str(error), INSUFFICIENT_STORAGE)(scope, receive, send)
        return await app(scope, receive, send)

    return serve
