"""Streamlit's scripts and sheets at a quarter of their size. It would send them as they are.

Starlette's own middleware compresses a file again for each student, so ours keeps the result.
"""

import asyncio
import gzip
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

STATIC = Path(st.__file__).parent / "static" / "static"
TYPES = {".js": "text/javascript", ".css": "text/css"}  # fonts and pictures are compressed already
HEADERS = {
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
    "Cache-Control": "public, immutable, max-age=31536000",  # new content gets a new name
}


def compressing(app: ASGIApp) -> ASGIApp:
    files = {f"{f.parent.name}/{f.name}": f for f in STATIC.glob("*/*") if f.suffix in TYPES}

    @cache
    def compressed(file: Path) -> asyncio.Future[bytes]:
        return asyncio.ensure_future(asyncio.to_thread(lambda: gzip.compress(file.read_bytes(), 6)))

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        file = scope.get("method") == "GET" and files.get(scope["path"].rpartition("/static/")[2])
        if file and "gzip" in Headers(scope=scope).get("Accept-Encoding", ""):
            content = await asyncio.shield(compressed(file))  # others may be waiting for it too
            await Response(content, 200, HEADERS, TYPES[file.suffix])(scope, receive, send)
        else:
            await app(scope, receive, send)

    return serve
