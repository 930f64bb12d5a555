"""Every use of Streamlit's private parts, so that an upgrade has one place to look.

Left alone, Streamlit loses what a quick user does on a slow network, writes uploads to disk, keeps
the last visitor's session for good, and goes online. selectors.py does the same job for the page.
"""

import asyncio
import gc
import time
from collections import deque
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache
from types import SimpleNamespace
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import cli_util, config, net_util, runtime
from streamlit.components.v2.bidi_component import main as components
from streamlit.components.v2.bidi_component import serialization
from streamlit.cursor import Cursor, SparseList
from streamlit.elements.widgets import text_widgets
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime import app_session
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.scriptrunner import RerunData, ScriptRunnerEvent, get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests, ScriptRequestType
from streamlit.runtime.session_manager import SessionClientDisconnectedError
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.runtime.state.session_state import WStates, _is_stale_widget
from streamlit.typing import UploadedFile

from nbcore.jobs import BUDGET, memory
from pages.common.server import shelves

PATIENCE_SECONDS, PAUSE_SECONDS = 20, 0.05
SWEEP_SECONDS = 30
GATHER_SECONDS = 0.05  # a longer run shows what it has so far
FETCH_SECONDS = 30  # for a browser to ask for the download that was made for it

_queue_request = ScriptRequests._request_rerun_locked
_forget_values = WStates.remove_stale_widgets
_forget_state = SessionState._remove_stale_widgets
_inactive_files = MediaFileManager._get_inactive_file_ids
_wrap_state = SafeSessionState.__init__
_ask_for_run = AppSession.request_rerun
_begin_run = AppSession._create_scriptrunner
_write_theme = app_session._populate_theme_msg


def adjust() -> None:
    lose_nothing()
    stay_offline()
    MultiPartParser.spool_max_size = 0  # never move an upload to a temporary file
    send_runs_whole()
    spare_needless_work()


def spare_needless_work() -> None:
    """What Streamlit would work out again at every keystroke, to no effect."""
    config.get_option = cache(config.get_option)
    text_widgets._parse_text_input_live = cache(text_widgets._parse_text_input_live)
    app_session._populate_theme_msg = _copy_theme
    Cursor.__deepcopy__ = _copy_cursor  # type: ignore[attr-defined]
    # A text box reads the session's whole state, to see whether we set its value to None.
    text_widgets.get_session_state = lambda: SimpleNamespace(filtered_state={})  # type: ignore[assignment,return-value]
    # Our components hold no dataframe, and their keys tell them apart.
    serialization.is_dataframe_like = lambda _: False  # type: ignore[assignment]
    components.BidiComponentMixin._build_bidi_identity_kwargs = lambda *_, **__: {}  # type: ignore[method-assign]


def _copy_cursor(self: Cursor, _memo: object) -> Cursor:
    """Each run of a live part copies dozens. All that one holds is immutable, but its spinners."""
    twin, spinners = object.__new__(type(self)), self._transient_elements
    vars(twin).update(vars(self))
    twin._transient_elements = deepcopy(spinners) if spinners else SparseList()
    return twin


def _copy_theme(msg: CustomThemeConfig, section: str = "theme") -> None:
    if theme := _theme(section):
        msg.MergeFromString(theme)


@cache
def _theme(section: str) -> bytes:
    _write_theme(theme := CustomThemeConfig(), section)
    return theme.SerializeToString()


def send_runs_whole() -> None:
    """Send what a run has drawn all together, and at once.

    Streamlit sends it bit by bit: it looks through every session for news, and then sleeps for
    5 ms. The browser renders the whole page again for each bit.
    """
    AppSession._on_scriptrunner_event = _gather  # type: ignore[method-assign,assignment]
    AppSession._create_scriptrunner = _deliver_and_begin  # type: ignore[method-assign]


def _gather(self: AppSession, sender: object, event: ScriptRunnerEvent, **details: Any) -> None:
    """In the thread that draws the page."""
    outbox = vars(self).setdefault("outbox", deque())
    outbox.append({"sender": sender, "event": event, **details})
    if event not in (ScriptRunnerEvent.SCRIPT_STARTED, ScriptRunnerEvent.ENQUEUE_FORWARD_MSG):
        self._call_soon_on_event_loop(lambda: _deliver(self))
    elif len(outbox) == 1:
        later = self._event_loop.call_later
        self._call_soon_on_event_loop(lambda: later(GATHER_SECONDS, _deliver, self))  # type: ignore[arg-type]


def _deliver_and_begin(self: AppSession, initial_rerun_data: RerunData) -> None:
    _deliver(self)  # from now on Streamlit ignores the last run, even what it has yet to send
    _begin_run(self, initial_rerun_data)


def _deliver(session: AppSession) -> None:
    outbox, server = vars(session).get("outbox"), runtime.get_instance()
    wake_sender, session._message_enqueued_callback = session._message_enqueued_callback, None
    while outbox:
        session._handle_scriptrunner_event_on_event_loop(**outbox.popleft())
    session._message_enqueued_callback = wake_sender
    if info := server._session_mgr.get_active_session_info(session.id):
        try:
            for message in _without_flicker(session.flush_browser_queue()):
                server._send_message(info, message)
        except SessionClientDisconnectedError:
            server.disconnect_session(session.id, client=info.client)


def _without_flicker(messages: list[ForwardMsg]) -> list[ForwardMsg]:
    """A live part that is drawn already need not say "running" and then "not running"."""
    others = [each for each in messages if not each.HasField("session_status_changed")]
    is_whole = len(messages) - len(others) == 2 and others[0].HasField("new_session")
    is_live = (
        is_whole and others[-1].script_finished == ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY
    )
    return others if is_live else messages


def stay_offline() -> None:
    """Streamlit asks a public service for our address whenever another site's page calls on us."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def open_browser(url: str) -> None:
    cli_util.open_browser(url)


def lose_nothing() -> None:
    """Act on all that the browser sends, whole and in order. It needs `fastReruns = false` too."""
    ScriptRequests._request_rerun_locked = _merge_with_waiting  # type: ignore[method-assign]
    AppSession.request_rerun = _ask_for_enough  # type: ignore[method-assign]
    WStates.remove_stale_widgets = _forget_widgets  # type: ignore[method-assign]
    SessionState._remove_stale_widgets = _keep_senders  # type: ignore[method-assign]
    # Any look at the session's state could end the run, and so leave a change half made.
    # Now only drawing can.
    SafeSessionState.__init__ = _wrap_without_yielding  # type: ignore[method-assign]
    MediaFileManager._get_inactive_file_ids = _files_past_fetching  # type: ignore[method-assign]


def _files_past_fetching(self: MediaFileManager) -> set[str]:
    """Streamlit drops a download after any two runs, of any user. A slow link is not that quick."""
    now, about = time.monotonic(), self._file_metadata
    since = {
        each: vars(about[each]).setdefault("idle_since", now) for each in _inactive_files(self)
    }
    return {each for each in since if now - since[each] >= FETCH_SECONDS}


def _wrap_without_yielding(self: SafeSessionState, state: object, yield_callback: object) -> None:
    _wrap_state(self, state, lambda: None)  # type: ignore[arg-type]


def _forget_widgets(
    self: WStates, active_widget_ids: frozenset[str], fragment_ids_this_run: list[str] | None
) -> None:
    """Streamlit forgets the value of a widget that has gone, but not its callback. The next message
    that still carried the value would count as a change."""
    _forget_values(self, active_widget_ids, fragment_ids_this_run)
    self.widget_metadata = {
        name: widget
        for name, widget in self.widget_metadata.items()
        if widget.callbacks  # a component's events, which Streamlit never lists as drawn
        or not _is_stale_widget(widget, active_widget_ids, fragment_ids_this_run)
    }


def _keep_senders(self: SessionState, active_widget_ids: frozenset[str]) -> None:
    """A message that names another page makes Streamlit forget all that it does not list. It lists
    a component's events but not the component, whose callback could then not read them."""
    senders = {
        name.removeprefix("$$STREAMLIT_INTERNAL_KEY_").removesuffix("__events")
        for name in active_widget_ids
    }
    _forget_state(self, active_widget_ids | senders)


def _ask_for_enough(self: AppSession, client_state: ClientState | None) -> None:
    """A browser sends a press and a live part's news of the same moment as a run of that part."""
    if client_state and client_state.fragment_id:
        known = self._session_state._new_widget_state.widget_metadata
        pressed = [known.get(w.id) for w in client_state.widget_states.widgets if w.trigger_value]
        if any(button and button.fragment_id != client_state.fragment_id for button in pressed):
            client_state.fragment_id = ""
    _ask_for_run(self, client_state)


def _merge_with_waiting(self: ScriptRequests, new_data: RerunData) -> bool:
    """Streamlit lets a later request replace one that is still waiting. Keep what that one said."""
    if self._state != ScriptRequestType.RERUN:
        return _queue_request(self, new_data)
    waiting, running = self._rerun_data, get_script_run_ctx(suppress_warning=True)
    if running and new_data.page_script_hash == running.page_script_hash:
        # st.rerun() names the page that is running, which the user may have asked to leave.
        new_data = replace(new_data, page_script_hash=waiting.page_script_hash)
    if waiting.widget_states and new_data.widget_states:
        # A request for another page leaves out this page's widgets, and so the last keystrokes.
        both = [*waiting.widget_states.widgets, *new_data.widget_states.widgets]
        latest = {widget.id: widget for widget in both}
        new_data = replace(new_data, widget_states=WidgetStates(widgets=latest.values()))
    return _queue_request(self, new_data)


def give_way() -> None:
    """End this run here if the user has since asked for something else, or left."""
    if context := get_script_run_ctx(suppress_warning=True):
        context.yield_check()


def is_partial() -> bool:
    """Whether only a live part of the page is being drawn."""
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def draw_whole_page() -> None:
    """For a callback: its press may have come with a keystroke, as a run of that live part."""
    if is_partial():
        st.rerun()


def is_for_browser() -> bool:
    """A script that speaks Streamlit's protocol, such as a load test, says nothing of a window."""
    return st.context.timezone_offset is not None


def hold_old_page() -> None:
    """If the browser still shows a page from a lost session, leave it there until the next run.

    Finishing this run would wipe that page, with its scroll position and its open tabs.
    """
    context = get_script_run_ctx()
    assert context
    reported = context.session_state._state._new_widget_state.states.keys()
    if reported <= context.shared.widget_ids_this_run.snapshot():
        return
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        time.sleep(PAUSE_SECONDS)
        context.yield_check()


def take_files(files: Sequence[UploadedFile]) -> list[tuple[str, bytes]]:
    """The files' names and bytes. Streamlit would keep every upload until the session's end."""
    if context := get_script_run_ctx():
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    return [(file.name, file.getvalue()) for file in files]


def session_id() -> str | None:
    context = get_script_run_ctx()
    return context.session_id if context else None


def redraw(session_id: str) -> bool:
    """Run that user's page again, from the server's own thread. False if they have left."""
    info = runtime.get_instance()._session_mgr.get_active_session_info(session_id)
    if info:
        info.session.request_rerun(info.session._client_state)
    return info is not None


async def sweep_sessions() -> None:
    """Empty each session whose time to reconnect has run out.

    Streamlit lets go of one only when other users come and go, so the last would stay for good.
    """
    server = runtime.get_instance()
    pause = min(SWEEP_SECONDS, max(0.5, config.get_option("server.disconnectedSessionTTL") / 2))
    known: set[AppSession] = set()
    while True:
        await asyncio.sleep(pause)
        present = {info.session for info in server._session_mgr.list_sessions()}
        gone, known = known - present, present
        server.media_file_mgr.remove_orphaned_files()  # even if nobody runs a page
        if gone:
            while gone:
                _empty(gone.pop())
            server.media_file_mgr.remove_orphaned_files()  # with what their downloads held
            gc.collect()
            if not present:
                BUDGET.must_keep(shelves.FOR_SAMPLES)  # such as a network trained before class
                BUDGET.drop_all()
            memory.give_back()


def _empty(session: AppSession) -> None:
    session.shutdown()
    session._session_state = SessionState()  # clear() would keep the widgets' callbacks
    session._fragment_storage.clear()
    session._client_state.Clear()  # the last values of its widgets
