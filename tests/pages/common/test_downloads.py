from contextvars import Context

import pytest
import streamlit as st

from nbcore import jobs
from nbcore.export.tables import to_csv
from pages.common import downloads
from pages.common.server import shelves


@pytest.mark.parametrize(
    ("rows", "is_large"), [([["short"]], 0), ([["short"]] * 3000, 1), ([["long " * 30_000]], 1)]
)
def test_a_large_table_is_written_in_a_worker_in_its_users_turn(monkeypatch, rows, is_large):
    seen, call, shelf = [], jobs.call, shelves.Shelf()
    monkeypatch.setattr(jobs, "call", lambda *job, user: seen.append(user) or call(*job))
    monkeypatch.setattr(st, "session_state", {"shelf": shelf})
    click = shelves.for_later(lambda: downloads.written(to_csv, lambda: (["text"], iter(rows))))
    st.session_state.clear()
    assert Context().run(click) == to_csv(["text"], rows)
    assert seen == [id(shelf)] * is_large
