"""Scripts, sheets and pages at a quarter of their size. Streamlit would send them as they are.

Starlette's own middleware compresses a file again for each student, so ours keeps the result.
"""

import asyncio
import gzip
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

STATIC = Path(st.__file__).parent / "static" / "static"
TYPES = {".js": "text/javascript", ".css": "text/css"}  # fonts and pictures are compressed already
HEADERS = {
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
    "Cache-Control": "public, immutable, max-age=31536000",  # new content gets a new name
}


def page(request: Request, html: str, headers: dict[str, str] | None = None) -> Response:
    """One of the few pages that are the same for everyone."""
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"} | (headers or {})
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HTMLResponse(_compressed_page(html), headers=headers | {"Content-Encoding": "gzip"})
    return HTMLResponse(html, headers=headers)


@cache
def _compressed_page(html: str) -> bytes:
    return gzip.compress(html.encode())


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
