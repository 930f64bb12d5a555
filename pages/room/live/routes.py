"""/join and /desk, each one request with its style and script inside, and their socket."""

import asyncio
import base64
import hashlib
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from string import Template

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from nbcore.room import limits
from pages.common.display import SCRIPTS
from pages.common.server import compression
from pages.room import assets
from pages.room.live.connection import Door
from pages.room.live.hub import Hub, sweep_rooms

OPEN_FILES = 10_240  # the most that macOS allows

_door: Door


@asynccontextmanager
async def serving() -> AsyncIterator[None]:
    global _door
    allow_a_hall_of_sockets()
    hub = Hub()
    _door = Door(hub)
    chores = asyncio.gather(hub.run(), sweep_rooms())
    yield
    chores.cancel()
    with suppress(asyncio.CancelledError):
        await chores


def allow_a_hall_of_sockets() -> None:
    """A process starts with 256 on macOS, and 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if now != resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


@cache
def _page(name: str) -> tuple[str, dict[str, str]]:
    script = assets.read(SCRIPTS / "patch.js", "link.js", "phone.js")
    body = Template(assets.read(f"{name}.html")).substitute(longest_name=limits.NAME)
    style = assets.read("phone.css", "tally.css")
    page = Template(assets.read("page.html")).substitute(body=body, style=style, script=script)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
        "connect-src 'self' ws: wss:; img-src data:; base-uri 'none'; form-action 'none'"
    )
    if name == "desk":  # another site could lay its own page over Approve
        policy += "; frame-ancestors 'none'"
    return page, {"Referrer-Policy": "no-referrer", "Content-Security-Policy": policy}


async def _show(name: str, request: Request) -> Response:
    if request.url.path.endswith("/"):  # the page's links are relative
        return RedirectResponse(f"../{name}")
    return compression.page(request, *_page(name))


async def _socket(socket: WebSocket) -> None:
    await _door.serve(socket)


def routes() -> list[BaseRoute]:
    """Under any path, since Streamlit does not put its base path before an app's own routes."""
    found: list[BaseRoute] = []
    for base in ("", "/{base:path}"):
        found.append(WebSocketRoute(f"{base}/room-socket", _socket))
        for name in ("join", "desk"):
            found += [Route(f"{base}/{name}{end}", partial(_show, name)) for end in ("", "/")]
    return found
