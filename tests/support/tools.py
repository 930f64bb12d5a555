"""Tests that need a program or data which the project does not bring."""

import os

import pytest


def unavailable(reason):
    """Skip a test whose tools are missing, except in CI, where everything must run."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
