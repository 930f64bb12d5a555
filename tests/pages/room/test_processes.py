"""Real servers: killed, restarted, several at once, and on another network."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from nbcore.room import database, rooms
from nbcore.room.activities import Writing
from tests.support.rooms import Lecturer, Screen, stored_bytes
from tests.support.servers import CHROMIUM, ROOT, behind_nginx, free_port, running, streamlit_run
from tests.support.tools import unavailable

pytestmark = [pytest.mark.long, pytest.mark.usefixtures("own_rooms")]


def test_what_was_acknowledged_survives_a_kill_and_nothing_is_logged(tmp_path):
    lecturer, port, log = Lecturer(), free_port(), tmp_path / "log"
    writing, ticket = lecturer.start(Writing(("a", "b"))), lecturer.room.ticket
    address, base = f"http://127.0.0.1:{port}/lab", "--server.baseUrlPath=lab"
    command = streamlit_run("app.py", port, base)
    messages = [
        {"do": "write", "id": n, "activity": writing, "text": f"private {n}", "label": "a"}
        for n in range(10)
    ]
    with log.open("w") as output:
        with running(command, port, "/lab", stdout=output, stderr=output) as server:
            Screen(address, "desk", lecturer.secret)
            phones = [Screen(address, ticket=ticket) for _ in range(20)]
            for phone in phones:
                for message in messages:
                    phone.socket.send(json.dumps(message))
            while '"id":3' not in phones[0].heard:
                phones[0].receive()
            server.kill()  # SIGKILL, with the rest on its way
        acknowledged = set()
        for member, phone in enumerate(phones, start=1):
            with suppress(ConnectionClosed):
                while True:
                    phone.receive()
            acknowledged |= {
                (member, f"private {n}") for n in range(10) if f'"id":{n}' in phone.heard
            }
        assert {(text.member, text.text) for text in lecturer.room.texts} >= acknowledged
        assert len(acknowledged) >= 4

        with running(command, port, "/lab", stdout=output, stderr=output):
            phones = [Screen(address, token=phone.token, ticket=ticket) for phone in phones]
            for phone in phones:
                for message in messages:
                    phone.socket.send(json.dumps(message))
            for phone in phones:
                phone.until("private 9")
    assert (lecturer.room.members, len(lecturer.room.texts)) == (20, 200)
    assert not any(word in log.read_text() for word in (lecturer.secret, "private", "Traceback"))


def test_processes_behind_nginx_share_a_room_and_its_erasure(own_rooms):
    if not shutil.which("nginx"):
        unavailable("nginx is not installed")
    with behind_nginx() as port:  # which deals connections with no cookie out at random
        address, lecturer = f"http://127.0.0.1:{port}", Lecturer()
        wall = Screen(address, "wall", lecturer.secret, address=address)
        phones = [Screen(address, code=lecturer.room.code) for _ in range(24)]
        vote = lecturer.start()
        for phone in phones:
            assert phone.until("Spam or not?").answer(vote, 1) is None
        wall.until("24 of 24 answered").send("reveal", activity=vote, to=1)
        for phone in phones:
            phone.until("✓ Right")
        assert b"Spam or not?" in stored_bytes(own_rooms)
        rooms.close(lecturer.secret)
        assert b"Spam or not?" not in stored_bytes(own_rooms)
        assert {phone.until_ended() for phone in phones} == {rooms.CLOSED}


def test_a_server_that_starts_erases_what_expired_while_it_was_off(own_rooms):
    lecturer, port = Lecturer(), free_port()
    lecturer.start()
    lecturer(lambda db, room: rooms.touch(db, room, expires=1))
    assert b"Spam or not?" in database.path().read_bytes()
    with running(streamlit_run("app.py", port), port) as server:
        for _ in range(600):
            with suppress(FileNotFoundError):  # the log goes with the last connection
                if b"Spam or not?" not in stored_bytes(own_rooms):
                    return
            with suppress(subprocess.TimeoutExpired):
                server.wait(0.1)
    pytest.fail("the room is still there")


def test_the_address_on_the_qr_code_works_from_another_computer():
    apart = ["unshare", "--user", "--map-root-user", "--net"]
    trial = [*apart, "ip", "link", "add", "name", "a", "type", "veth", "peer", "name", "b"]
    tools = CHROMIUM and all(map(shutil.which, ("unshare", "nsenter", "ip")))
    if not tools or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("this system makes no network namespaces for us, or has no Chromium")
    command = [*apart, sys.executable, "-m", "tests.support.two_computers"]
    settings = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    done = subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr.decode()
