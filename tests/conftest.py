import gc
import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

from nbcore import neural
from tests.support.tools import unavailable


def pytest_configure():
    gc.set_threshold(20_000)  # at the usual 700, it takes a sixth of the time to find the tests


def pytest_collection_finish():
    gc.freeze()  # what is loaded by now stays, so the collector need not walk it again


@pytest.fixture(scope="session", autouse=True)
def rooms_folder(tmp_path_factory):
    """So that no test, and no server that one starts, touches the user's own rooms."""
    os.environ["NBLAB_ROOMS"] = str(tmp_path_factory.mktemp("rooms"))


@pytest.fixture
def own_rooms(tmp_path, monkeypatch):
    """An empty folder of rooms, for this test and the servers that it starts."""
    monkeypatch.setenv("NBLAB_ROOMS", str(tmp_path / "rooms"))
    return tmp_path / "rooms"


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


@pytest.fixture
def extra():
    if not neural.is_installed():
        unavailable(f"the neural extra is not installed: {neural.INSTALL_COMMAND}")


settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
