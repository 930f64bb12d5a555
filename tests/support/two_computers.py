"""A laptop and a phone in two network namespaces, joined only to each other.

Run it in a new namespace, which becomes the laptop's. It makes the phone's itself.
"""

import subprocess
import sys
from urllib.request import urlopen

from playwright.sync_api import expect, sync_playwright

from nbcore.room import database, rooms
from pages.common.views.share import qr_code
from tests.support.browsing import launch, press, visit
from tests.support.rooms import Screen
from tests.support.servers import running

LAPTOP, PHONE, PORT = "10.77.0.1", "10.77.0.2", 8501


def ip(commands, inside=()):
    subprocess.run([*inside, "ip", "-batch", "-"], input=commands, text=True, check=True)


def laptop():
    holder = ["unshare", "--net", "sh", "-c", "echo; read _"]  # it lasts until its input closes
    with subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        on_phone = ["nsenter", f"--net=/proc/{other.pid}/ns/net"]
        ip(f"link set lo up\nlink add lan0 type veth peer name lan1 netns {other.pid}")
        ip(f"address add {LAPTOP}/24 dev lan0\nlink set lan0 up")
        ip(f"address add {PHONE}/24 dev lan1\nlink set lan1 up", on_phone)
        nblab = [sys.executable, "-c", "from nbcore.cli import main; main()"]
        command = [*nblab, "--classroom", "--no-browser", f"--port={PORT}"]
        with running(command, PORT), sync_playwright() as playwright:
            expect.set_options(timeout=60_000)
            tab = launch(playwright).new_page()
            visit(tab, f"http://localhost:{PORT}/room")
            press(tab, "Open a room")
            shown = tab.locator(".wall .qr").get_attribute("src")
            with database.opened() as db:
                link = f"http://{LAPTOP}:{PORT}/join#{rooms.ticket(db, 1)}"
            assert f'src="{shown}"' in qr_code(link).replace("&#x27;", "'")
            subprocess.run([*on_phone, sys.executable, "-m", __spec__.name, link], check=True)
            expect(tab.locator(".wall")).to_contain_text("1 student joined")


def phone(link):
    assert b"Join the room" in urlopen(link).read()
    address, ticket = link.split("/join#")
    Screen(address, ticket=ticket).until("You are in")


if __name__ == "__main__":
    phone(sys.argv[1]) if sys.argv[1:] else laptop()
