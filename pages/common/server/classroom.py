"""Serving a room: the address that students use, and what only the lecturer may do."""

import os

import streamlit as st

from nbcore.serving.network import (
    CLASSROOM_VARIABLE,
    is_loopback,
    is_own_browser,
    knocks,
    local_addresses,
    students_url,
)
from pages.common.server import internals

NO_NETWORK = "This computer is on no network, so students cannot reach it yet."


def is_on() -> bool:
    return CLASSROOM_VARIABLE in os.environ


def address() -> str | None:
    """Where students find the app. Worked out afresh, since a laptop moves between networks."""
    if not is_on():
        return None
    hosts = (
        [os.environ[CLASSROOM_VARIABLE]] if os.environ[CLASSROOM_VARIABLE] else local_addresses()
    )
    return _served_at(hosts[0]) if hosts else None


def _served_at(host: str) -> str:
    port, base = map(st.get_option, ("server.port", "server.baseUrlPath"))
    return students_url(host, port, base)


def root() -> str:
    """The same, or else where this visitor found it."""
    here = (st.context.url or _served_at("localhost")).rstrip("/")
    folder, _, last = here.rpartition("/")
    return address() or (folder if last in st.session_state.pages else here)


def is_at_the_server() -> bool:
    """Whether this visitor seems to sit at the computer that runs the app. In doubt, no."""
    if "://" in os.environ.get(CLASSROOM_VARIABLE, "") or st.session_state.get("is_passed_on"):
        return False  # behind a proxy anyone can look like the lecturer
    if not st.context.headers:  # no browser to ask
        return not is_on() and is_loopback(st.get_option("server.address"))
    peer = st.context.ip_address or "127.0.0.1"  # Streamlit gives None for loopback
    return is_own_browser(peer, st.context.headers)


def proves_to_be_at_the_server() -> bool:
    """The same, put to the test, as it must be before a download starts or a room opens.

    It draws an unseen image and waits, so not in a callback.
    """
    if is_at_the_server() and st.context.headers:
        st.session_state.is_passed_on = not knocks(lambda url: st.html(f'<img hidden src="{url}">'))
    return is_at_the_server()


def announce() -> None:
    """Once the port is known: print the students' address, and open the lecturer's browser."""
    own = _served_at("localhost")
    if is_on():
        own += "/teach"
        _print_invitation(own)
    if not st.get_option("server.headless"):  # Streamlit opens none for an `st.App`
        internals.open_browser(own)


def _print_invitation(own: str) -> None:
    import segno

    url = address()
    print(f"\n  You:      {own}\n  Students: {url or NO_NETWORK}\n")
    if url:
        segno.make_qr(url).terminal(border=2)
    if not os.environ[CLASSROOM_VARIABLE] and (others := local_addresses()[1:]):
        print(f"\n  If they cannot connect, try --address with one of: {', '.join(others)}")
    print(flush=True)
