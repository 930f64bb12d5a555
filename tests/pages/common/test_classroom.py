"""Classroom mode, with made-up networks and visitors. The only server listens on loopback."""

import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
import streamlit
import streamlit.web.cli
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from nbcore import InputError, cli, neural
from nbcore.serving import network
from nbcore.sources.public_corpora import PublicCorpus
from pages.common import background
from pages.common.server import classroom, internals
from tests.support.apps import markup, open_page, open_tab, press, words
from tests.support.links import shared_url
from tests.support.servers import free_port, running, streamlit_run

OWN = {"Host": "localhost:8501", "Origin": "http://localhost:8501"}


@pytest.fixture
def room(monkeypatch):
    """Classroom mode, on a laptop whose only real network is its Wi-Fi."""
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "eth1": "169.254.3.3"}
    cards["wlan0"] = "192.168.1.20"
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setenv(classroom.CLASSROOM_VARIABLE, "")
    return entries


def test_the_rooms_address_comes_first_and_needs_no_socket(room, monkeypatch):
    monkeypatch.delattr(socket, "socket")
    assert network.local_addresses() == ["192.168.1.20", "172.17.0.1"]


def test_the_teach_page_and_links_carry_the_address(room):
    app = open_page("teach")
    assert "Students go to http://192.168.1.20:8501" in words(app)
    assert 'alt="QR code' in markup(app)
    assert shared_url(press(app, "Share")).startswith("http://192.168.1.20:8501/teach?shared#1.")
    room.clear()
    assert "on no network" in words(open_page("teach"))


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("lab.local", "http://lab.local:8600"),
        ("10.0.0.9:80", "http://10.0.0.9:80"),
        ("https://example.edu/lab/", "https://example.edu/lab"),
    ],
)
def test_an_address_can_be_given(given, url):
    assert network.students_url(given, 8600) == url


@pytest.mark.parametrize("given", ["", "ftp://x", "a b", "x:port", "[::"])
def test_a_bad_address_is_refused(given):
    with pytest.raises(InputError, match="not an address"):
        network.students_url(given, 8600)


@pytest.mark.parametrize(
    ("mode", "peer", "headers", "allowed"),
    [
        (None, None, OWN, True),
        ("", None, OWN, True),
        ("", None, {"Host": "[::1]:8501", "Origin": "http://[::1]:8501"}, True),
        ("", "192.168.1.77", OWN, False),
        (None, "192.168.1.77", OWN, False),
        ("", None, {}, False),
        ("", None, {"Host": "localhost:8501"}, False),
        ("", None, OWN | {"X-Forwarded-For": "127.0.0.1"}, False),
        (None, None, OWN | {"Origin": "https://example.edu"}, False),
        (None, None, OWN | {"Host": "localhost.example.edu"}, False),
        ("https://example.edu/lab", None, OWN, False),
    ],
)
def test_only_the_lecturers_own_browser_may_download(monkeypatch, mode, peer, headers, allowed):
    if mode is not None:
        monkeypatch.setenv(classroom.CLASSROOM_VARIABLE, mode)
    monkeypatch.setattr(streamlit, "context", SimpleNamespace(ip_address=peer, headers=headers))
    assert classroom.is_at_the_server() is allowed


@pytest.mark.parametrize(
    ("page", "part", "button"),
    [("data", "Public corpora", "Download"), ("neural", None, "Download embeddings (92 MB)")],
)
@pytest.mark.parametrize("comes", [True, False])
def test_a_download_takes_more_than_the_right_headers(monkeypatch, page, part, button, comes):
    started = []
    monkeypatch.setattr(type(streamlit.context), "headers", OWN)
    monkeypatch.setattr(type(streamlit.context), "ip_address", None)
    monkeypatch.setattr(classroom, "knocks", lambda invite: comes)
    monkeypatch.setattr(PublicCorpus, "is_on_disk", False)
    monkeypatch.setattr(neural, "is_installed", lambda: True)
    monkeypatch.setattr(neural, "is_ready", lambda key: False)
    app = open_tab(open_page(page), page, part)
    monkeypatch.setattr(background, "start", lambda name, *_, **__: started.append(name))
    monkeypatch.setattr(background, "watch", lambda *_, **__: None)
    press(app, button)
    assert bool(started) is comes
    assert ("can download" in words(app)) is not comes


@pytest.mark.parametrize("flags", [[], ["--classroom"]])
def test_the_command_serves_the_network_only_if_asked_and_looks_nothing_up(monkeypatch, flags):
    def look_up():
        raise AssertionError("Streamlit looked an address up")

    calls = []
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(net_util, "get_external_ip", look_up)
    monkeypatch.setattr(net_util, "get_internal_ip", look_up)
    monkeypatch.setattr(streamlit.web.cli, "main", lambda **_: calls.append(sys.argv))
    monkeypatch.setattr(sys, "argv", ["nblab", *flags])
    cli.main()
    assert ("--server.address=0.0.0.0" in calls[0]) is classroom.is_on() is bool(flags)
    internals.stay_offline()  # as the server does when it starts
    assert not is_url_from_allowed_origins("https://example.edu")


@pytest.mark.parametrize(
    ("headless", "base", "opened"),
    [
        (True, "", []),
        (False, "", ["http://localhost:9/teach"]),
        (False, "/lab/", ["http://localhost:9/lab/teach"]),
    ],
)
def test_the_lecturers_browser_opens_on_her_own_computer(room, monkeypatch, headless, base, opened):
    options, urls = {"server.port": 9, "server.headless": headless, "server.baseUrlPath": base}, []
    monkeypatch.setattr(streamlit, "get_option", options.get)
    monkeypatch.setattr(internals, "open_browser", urls.append)
    classroom.announce()
    assert urls == opened


def test_a_server_prints_the_students_address_and_its_code():
    port = free_port()
    options = {
        "env": os.environ | {classroom.CLASSROOM_VARIABLE: "lab.test"},
        "stdout": subprocess.PIPE,
    }
    with running(streamlit_run("app.py", port), port, **options) as process:
        process.kill()
        printed = process.stdout.read().decode()
    assert f"Students: http://lab.test:{port}" in printed
    assert printed.count("\x1b[7m") > 100  # the light squares of a QR code
