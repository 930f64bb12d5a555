import os
from pathlib import Path

import pytest


def unavailable(reason):
    """Skip a test whose tools are missing, except in CI, where everything must run."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("NBLAB_DATA")
    if not folder:
        unavailable("set NBLAB_DATA to the folder of real corpora (see docs/development.md)")
    return Path(folder)
