"""When Streamlit runs a page. Left alone, it loses what a quick user does on a slow network.

Together with `fastReruns = false`, which keeps a session to one run at a time, this makes the
server act on everything that the browser sends, whole and in order.
"""

import time
from dataclasses import replace

import streamlit as st
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests, ScriptRequestType
from streamlit.runtime.state import SafeSessionState
from streamlit.runtime.state.session_state import WStates, _is_stale_widget

PATIENCE_SECONDS, PAUSE_SECONDS = 20, 0.05

_queue_request = ScriptRequests._request_rerun_locked
_forget_values = WStates.remove_stale_widgets
_wrap_state = SafeSessionState.__init__


def lose_nothing() -> None:
    ScriptRequests._request_rerun_locked = _merge_with_waiting  # type: ignore[method-assign]
    WStates.remove_stale_widgets = _forget_widgets  # type: ignore[method-assign]
    # Any look at the session's state could end the run, and so leave a change half made.
    # Now only drawing can.
    SafeSessionState.__init__ = _wrap_without_yielding  # type: ignore[method-assign]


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


def is_partial() -> bool:
    """Whether only a live part of the page is being drawn."""
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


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
