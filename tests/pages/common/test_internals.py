"""Requests that reach the server together are merged without loss."""

from types import SimpleNamespace

import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.scriptrunner import RerunData
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.runtime.state.common import WidgetMetadata
from streamlit.runtime.state.session_state import WStates

from pages.common.server import internals


@pytest.fixture(autouse=True)
def patched(monkeypatch):
    for owner, name in (
        (ScriptRequests, "_request_rerun_locked"),
        (SafeSessionState, "__init__"),
        (internals.AppSession, "request_rerun"),
        (WStates, "remove_stale_widgets"),
        (MediaFileManager, "_get_inactive_file_ids"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))  # so that it is put back
    internals.lose_nothing()


def from_browser(page, **texts):
    widgets = [WidgetState(id=name, string_value=text) for name, text in texts.items()]
    return RerunData(page_script_hash=page, widget_states=WidgetStates(widgets=widgets))


def merged(*requests):
    waiting = ScriptRequests()
    for request in requests:
        waiting.request_rerun(request)
    run = waiting.on_scriptrunner_ready().rerun_data
    return run.page_script_hash, {each.id: each.string_value for each in run.widget_states.widgets}


def test_the_last_keystrokes_outlive_a_change_of_page():
    requests = [from_browser("predict", box=text) for text in ("fu", "fun")]
    assert merged(*requests, from_browser("data")) == ("data", {"box": "fun"})


def test_the_apps_own_rerun_does_not_call_the_user_back(monkeypatch):
    running = SimpleNamespace(page_script_hash="predict")
    monkeypatch.setattr(internals, "get_script_run_ctx", lambda **_: running)
    assert merged(from_browser("data"), RerunData(page_script_hash="predict"))[0] == "data"
    assert merged(from_browser("predict"), RerunData(page_script_hash="naive"))[0] == "naive"


def test_touching_the_state_does_not_end_a_run():
    state = SafeSessionState(SessionState(), yield_callback=lambda: pytest.fail("it yielded"))
    state["text"] = "fun"
    assert state["text"] == "fun"


def test_a_widget_that_has_gone_has_no_callback_left_to_fire():
    widgets = WStates()
    for name in ("gone", "here"):
        widgets.set_widget_metadata(WidgetMetadata(name, str, str, "string_value", callback=print))
    widgets.remove_stale_widgets(frozenset({"here"}), None)
    assert list(widgets.widget_metadata) == ["here"]


def test_a_download_waits_for_its_browser_however_many_runs_end(monkeypatch):
    storage = MemoryMediaFileStorage("/media")
    files = MediaFileManager(storage)
    files.execute_deferred(files.add_deferred(lambda: b"labels", "text/csv", "1.2", "mine.csv"))
    for seconds, left in ((internals.FETCH_SECONDS, 1), (0, 0)):
        monkeypatch.setattr(internals, "FETCH_SECONDS", seconds)
        for _ in range(5):
            files.remove_orphaned_files()
        assert len(storage._files_by_id) == left
