import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.browsing import listen_to
from tests.support.servers import CHROMIUM, serve
from tests.support.tools import unavailable


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("NBLAB_DATA")
    if not folder:
        unavailable("set NBLAB_DATA to the folder of real corpora (see docs/development.md)")
    return Path(folder)


@pytest.fixture(scope="session")
def references():
    """Published worked examples, each with its source."""
    return json.loads(Path(__file__).with_name("references.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    if not CHROMIUM:
        unavailable("no Chromium on PATH; install it, or set NBLAB_CHROMIUM to the program")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="session")
def server(browser):
    with serve() as address:
        yield address


@pytest.fixture
def new_tab(browser):
    """Each call gives a tab in a browser of its own, at the size of a projector."""
    contexts = []

    def opened(width=1366, height=768, **options):
        size = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=size, **options))
        contexts[-1].set_default_timeout(60_000)
        listen_to(tab := contexts[-1].new_page())
        return tab

    yield opened
    for context in contexts:
        context.close()


@pytest.fixture
def tab(new_tab):
    return new_tab()


settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
