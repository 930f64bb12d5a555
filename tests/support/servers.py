"""A real server on loopback."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CHROMIUM = os.environ.get("NBLAB_CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_up(port, base_path=""):
    try:
        connection = HTTPConnection("127.0.0.1", port, timeout=2)
        connection.request("GET", f"{base_path}/_stcore/health")
        return connection.getresponse().status == 200
    except OSError:
        return False


@contextmanager
def running(command, port, base_path="", **options):
    """Yields the process once it answers on `port`."""
    options = {"cwd": ROOT, "stdout": subprocess.DEVNULL} | options
    with subprocess.Popen(command, **options) as process:
        try:
            deadline = time.monotonic() + 90
            while not is_up(port, base_path):
                assert process.poll() is None, "the server stopped"
                assert time.monotonic() < deadline, "the server did not start"
                time.sleep(0.02)
            yield process
        finally:
            process.kill()


def streamlit_run(script, port, *flags):
    server = [f"--server.port={port}", "--server.headless=true", "--server.address=127.0.0.1"]
    return [sys.executable, "-m", "streamlit", "run", str(script), *server, *flags]


@contextmanager
def serve(port=None, **options):
    """Yields the app's address."""
    port = port or free_port()
    with running(streamlit_run("app.py", port), port, **options):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def behind_nginx():
    """The configuration in docs/hosting.md, on loopback ports. Yields nginx's port."""
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    site, front = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)[0], free_port()
    with ExitStack() as stack:
        for documented in (8501, 8502):
            address = stack.enter_context(serve()).removeprefix("http://")
            site = site.replace(f"127.0.0.1:{documented}", address)
        site = site.replace("listen 80;", f"listen 127.0.0.1:{front};")
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder / 'pid'}; error_log stderr;"
            f"events {{ worker_connections 2048; }} http {{ {paths} {site} }}"
        )
        stack.enter_context(running(["nginx", "-c", str(folder / "nginx.conf")], front))
        yield front
