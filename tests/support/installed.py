"""Checks an installed copy from outside the checkout: python -m tests.support.installed"""

import shutil
import tempfile

import psutil
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import launch, visit
from tests.support.servers import free_port, running


def main():
    port, outside = free_port(), []
    address = f"http://127.0.0.1:{port}"
    command = [shutil.which("nblab"), "--no-browser", "--port", str(port)]
    with (
        tempfile.TemporaryDirectory() as elsewhere,
        running(command, port, cwd=elsewhere) as server,
        sync_playwright() as playwright,
    ):
        tab = launch(playwright).new_page()
        tab.on("request", lambda request: outside.append(request.url))
        visit(tab, f"{address}/predict?data=slp3")
        expect(tab.locator(".verdict .big")).to_have_text("65.1% negative")
        visit(tab, f"{address}/compare?data=news")  # runs in a worker process
        expect(tab.get_by_text("Logistic regression").first).to_be_visible(timeout=60_000)
        expect(tab.locator(".notice.error, [data-testid=stException]")).to_have_count(0)
        sockets = psutil.Process(server.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}
    assert [url for url in outside if not url.startswith((address, "data:", "blob:"))] == []
    print("The installed nblab serves the app on loopback, and asks nothing of the outside.")


if __name__ == "__main__":
    main()
