"""Addresses: the one at which students reach this computer, and whether a visitor is sitting at it.

Nothing here connects to anything or looks a name up.
"""

import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

from nbcore.errors import InputError

# `nblab --classroom` sets it: to the address that it was given, or else to nothing.
CLASSROOM_VARIABLE = "NBLAB_CLASSROOM"

# Containers, virtual machines and VPNs have addresses too, but not on the room's network.
VIRTUAL = (
    "br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "vbox", "veth", "virbr",
    "virtualbox", "vmnet", "vmware", "wg", "zt",
)  # fmt: skip
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")
KNOCK_SECONDS = 10


def local_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest to be the room's first."""
    import psutil

    running = {name for name, card in psutil.net_if_stats().items() if card.isup}
    found = [
        (name.lower().startswith(VIRTUAL), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def students_url(address: str, port: int, base: str = "") -> str:
    """A bare name or number gets our own port and base path. A whole URL is a proxy's: it stays."""
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        if parts.scheme in ("http", "https") and parts.hostname and " " not in address:
            if "://" in address:
                return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
            host = parts.netloc if parts.port else f"{parts.netloc}:{port}"
            return f"http://{host}/{base.strip('/')}".rstrip("/")
    except ValueError:
        pass
    raise InputError(f"{address!r} is not an address like 192.168.1.20 or https://example.edu/lab.")


def is_loopback(address: str | None) -> bool:
    """Whether a host, with or without a scheme and a port, can only mean the computer itself."""
    if not address:
        return False
    try:
        host = urlsplit(address if "://" in address else f"//{address}").hostname or address
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def is_own_browser(peer: str, headers: Mapping[str, str]) -> bool:
    """A proxy on this computer connects from loopback too, so the request must also ask for a
    loopback host, come from a page at one, and show no sign of having been passed on."""
    said = {name.lower(): value for name, value in headers.items()}
    if any(name.startswith(PROXY_HEADERS) for name in said):
        return False
    return all(map(is_loopback, (peer, said.get("host"), said.get("origin"))))


def knocks(invite: Callable[[str], object]) -> bool:
    """Whether the visitor, given an address by `invite`, comes to it. Behind a proxy that adds no
    header, a script can claim all that `is_own_browser` asks. But no proxy leads to a new port."""
    with socket.create_server(("127.0.0.1", 0)) as door:
        door.settimeout(KNOCK_SECONDS)
        invite(f"http://127.0.0.1:{door.getsockname()[1]}/")
        try:
            caller, _ = door.accept()
        except TimeoutError:
            return False
    with caller, suppress(OSError):  # or the browser would log an error
        caller.settimeout(1)
        caller.recv(65_536)
        caller.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")
    return True
