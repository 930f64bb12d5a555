import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import launch, listen_to
from tests.support.servers import CHROMIUM, serve
from tests.support.tools import unavailable

PROJECTOR = {"width": 1366, "height": 768}


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        unavailable("no Chromium on PATH; install it, or set NBLAB_CHROMIUM to the program")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(browser):
    with serve() as address:
        yield address


@pytest.fixture(scope="session")
def axe():
    script = os.environ.get("NBLAB_AXE")
    if not script:
        unavailable("set NBLAB_AXE to axe-core's axe.min.js")
    return Path(script).read_text(encoding="utf-8")


def open_window(browser, viewport=PROJECTOR, **options):
    tab = browser.new_page(viewport=viewport, **options)
    tab.set_default_timeout(60_000)
    listen_to(tab)
    return tab


@pytest.fixture(scope="session")
def window(browser):
    return open_window(browser)


@pytest.fixture
def tab(window, server):
    """A tab for `server` that remembers nothing. Tests take turns in it, which halves their cost.

    For another server, an init script, a route or an empty cache, take a `new_tab`.
    """
    yield window
    window.goto(f"{server}/_stcore/health")  # of the same origin, but it saves nothing
    window.evaluate("sessionStorage.clear(); localStorage.clear()")
    window.set_viewport_size(PROJECTOR)


@pytest.fixture
def phone(tab):
    tab.set_viewport_size({"width": 390, "height": 844})
    return tab


@pytest.fixture
def new_tab(browser):
    """Each call gives a tab in a browser of its own."""
    tabs = []

    def opened(width=1366, height=768, **options):
        tabs.append(open_window(browser, {"width": width, "height": height}, **options))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.close()
