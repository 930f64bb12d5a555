"""What a student is told when the server's memory is short."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import open_tab, settle, upload, visit
from tests.support.servers import free_port, running, streamlit_run

pytestmark = pytest.mark.long

# The real app, with a budget that is full or busy for as long as a file of that name exists.
APP = """
import sys
from pathlib import Path

from streamlit.web.cli import main

from nbcore.jobs import BUDGET

full, busy = Path(sys.argv[1], "full"), Path(sys.argv[1], "busy")
BUDGET.used = lambda: BUDGET.usable * (full.exists() or busy.exists())
BUDGET._is_large_work_running = busy.exists
main(sys.argv[2:])
"""
ROWS = "".join(f"film number {n} was {'good,pos' if n % 2 else 'bad,neg'}\n" for n in range(6000))
FILE = f"text,label\n{ROWS}".encode()


@pytest.fixture(scope="module")
def short_of_memory(tmp_path_factory):
    port, folder = free_port(), tmp_path_factory.mktemp("budget")
    python, _, _, *arguments = streamlit_run("app.py", port)
    with running([python, "-c", APP, str(folder), *arguments], port):
        yield f"http://127.0.0.1:{port}", folder / "full", folder / "busy"


def test_a_full_server_says_so_and_costs_no_work(new_tab, short_of_memory):
    (address, full, busy), tab = short_of_memory, new_tab()
    in_hand = tab.locator("p.name")
    visit(tab, f"{address}/data")
    open_tab(tab, "File")

    full.touch()
    upload(tab, "films.csv", FILE)
    expect(tab.get_by_text("A file could not be uploaded. The server's memory")).to_be_visible()
    expect(tab.get_by_text("films.csv")).to_have_count(0)
    full.unlink()
    upload(tab, "films.csv", FILE)
    expect(in_hand).to_contain_text("films.csv")
    settle(tab)

    full.touch()
    tab.reload()
    expect(tab.get_by_text("They are safe in this tab")).to_be_visible()
    full.rename(busy)
    tab.reload()
    expect(tab.get_by_text("Waiting for your turn")).to_be_visible()
    busy.unlink()
    expect(in_hand).to_contain_text("films.csv")
