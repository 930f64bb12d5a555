"""Downloads, with the real client and a stand-in for the hub on this machine."""

import hashlib
import json
import os
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.certificates import untrusted_site
from tests.support.servers import ROOT

COMMIT = "a" * 40
WEIGHTS = bytes(12_000_000)
CLIENT = """
import json
from nbcore import InputError, neural
before, updates, error = neural.is_ready("sentiment"), [], None
try:
    for update in neural.download("sentiment"):
        updates.append([update.done, update.total])
except InputError as problem:
    error = str(problem)
after = neural.is_ready("sentiment")
print(json.dumps(dict(before=before, after=after, updates=updates, error=error)))
"""


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.split("/")[-1]
        hub.requests.append(self.path)
        if "lab/model" not in self.path:
            return self.begin(b"", 404, {"X-Error-Code": "RepoNotFound"})
        if "Range" in self.headers:
            return self.begin(b"", 503)
        if "/tree/" in self.path:
            listing = [
                {"type": "file", "path": path, "size": len(content), "oid": COMMIT}
                for path, content in hub.files.items()
            ]
            body = json.dumps(listing).encode()
        else:
            body = hub.files.get(name, json.dumps({"id": "lab/model", "sha": COMMIT}).encode())
        self.begin(body)
        if self.command == "GET":
            self.wfile.write(body[:11_000_000])
            if body == WEIGHTS and not hub.breaks:
                time.sleep(0.6)  # leaves room for a progress update
                self.wfile.write(body[11_000_000:])
        return None

    do_HEAD = do_GET

    def begin(self, body, status=200, headers=None):
        self.send_response(status)
        usual = {"ETag": hashlib.sha256(body).hexdigest(), "X-Repo-Commit": COMMIT}
        for key, value in {"Content-Length": len(body), **usual, **(headers or {})}.items():
            self.send_header(key, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(extra):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.breaks = [], False
        server.files = {
            "config.json": b"{}",
            "model.safetensors": WEIGHTS,
            "pytorch_model.bin": b"a pickle",
            "modeling.py": b"code",
        }
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def download(hub, tmp_path):
    def run(**settings):
        environment = {key: value for key, value in os.environ.items() if key[:3] != "HF_"} | {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path),
            "no_proxy": "127.0.0.1",
            "NBLAB_SENTIMENT_MODEL": "lab/model",
        }
        command, root = [sys.executable, "-c", CLIENT], ROOT
        return json.loads(subprocess.check_output(command, env=environment | settings, cwd=root))

    return run


def test_a_download_counts_bytes_takes_only_safe_files_and_happens_once(hub, download):
    first = download()
    assert (first["before"], first["after"], first["error"]) == (False, True, None)
    assert any(0 < done < total == len(WEIGHTS) + 2 for done, total in first["updates"])
    assert all("lab/model" in path and not path.endswith((".bin", ".py")) for path in hub.requests)
    hub.requests.clear()
    assert download()["before"]
    assert hub.requests == []


def test_an_interrupted_download_says_so_and_can_be_repeated(hub, download, tmp_path):
    hub.breaks = True
    broken = download()
    assert "did not finish" in broken["error"]
    assert not broken["after"]

    abandoned = tmp_path / "hub/models--lab--model/blobs/killed.incomplete"
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    hub.breaks = False
    assert download()["after"]
    assert not abandoned.exists()


def test_offline(download):
    assert "internet connection" in download(HF_HUB_OFFLINE="1")["error"]


def test_a_bad_certificate_is_not_called_being_offline(download):
    with untrusted_site() as address:
        assert "certificate could not be verified" in download(HF_ENDPOINT=address)["error"]


@pytest.mark.parametrize("name", ["lab/typo", "/no/such/folder"])
def test_a_wrong_name(download, name):
    assert "NBLAB_SENTIMENT_MODEL" in download(NBLAB_SENTIMENT_MODEL=name)["error"]


def test_a_model_with_only_pickled_weights_is_refused(hub, download):
    del hub.files["model.safetensors"]
    assert "pickled" in download()["error"]
