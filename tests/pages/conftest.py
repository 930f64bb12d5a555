import pytest

from nbcore import jobs


@pytest.fixture
def tasks(monkeypatch):
    """The pool's side of each job. It has no workers: a job waits until the test plays it."""
    pool = jobs.Pool(size=0)
    monkeypatch.setattr(jobs, "submit", pool.submit)
    return pool._waiting
