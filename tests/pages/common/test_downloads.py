from contextvars import Context

import pytest

from nbcore import jobs
from nbcore.export.tables import to_csv
from pages.common import downloads
from pages.common.server import internals, workers


@pytest.mark.parametrize(
    ("rows", "askers"),
    [([["short"]], []), ([["short"]] * 3000, ["me"]), ([["long " * 30_000]], ["me"])],
)
def test_a_large_table_is_written_in_a_worker_in_its_users_turn(monkeypatch, rows, askers):
    seen, call = [], jobs.call
    monkeypatch.setattr(jobs, "call", lambda *job, user: seen.append(user) or call(*job))
    monkeypatch.setattr(internals, "session_id", lambda: "me")
    click = workers.for_later(lambda: downloads.written(to_csv, lambda: (["text"], iter(rows))))
    monkeypatch.setattr(internals, "session_id", lambda: None)
    assert Context().run(click) == to_csv(["text"], rows)
    assert seen == askers
