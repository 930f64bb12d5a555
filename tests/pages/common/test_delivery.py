"""A run's messages reach the browser together and whole, from a real server."""

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime.app_session import _populate_theme_msg
from websockets.sync.client import connect

from pages.common.server import internals
from tests.support.servers import free_port, running, streamlit_run

APP = """
import time
import streamlit as st
from streamlit import runtime
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from pages.common.server import internals

internals.send_runs_whole()
internals.lose_nothing()
internals.GATHER_SECONDS = 1  # so that a busy machine splits no run

def ask_as_the_run_ends(session, fragment):
    session._scriptrunner._script_thread.join()
    session.request_rerun(ClientState(fragment_id=fragment))

@st.fragment
def part():
    st.text("live")
    while "slow" in st.query_params:
        internals.give_way()
        time.sleep(0.01)
    if "overtaken" in st.query_params:
        session = runtime.get_instance()._session_mgr.list_active_sessions()[-1].session
        fragment = ThreadState.get().fragment_id
        session._event_loop.call_soon_threadsafe(ask_as_the_run_ends, session, fragment)

def main():
    part()
    if st.button("Add"):
        st.text("added")
    st.text("last")

app = st.App(main)
"""


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    script = tmp_path_factory.mktemp("delivery") / "app.py"
    script.write_text(APP)
    with running(streamlit_run(script, port := free_port()), port):
        yield port


@pytest.fixture
def socket(port):
    address = f"ws://127.0.0.1:{port}/_stcore/stream"
    with connect(address, subprotocols=["streamlit"], proxy=None) as socket:
        socket.fragment = next(m.delta.fragment_id for m in run(socket) if m.delta.fragment_id)
        yield socket


def run(socket, until="script_finished", **request):
    """The messages up to one of that kind, and any that come with it."""
    socket.send(BackMsg(rerun_script=request).SerializeToString())
    heard = []
    while until not in map(said, heard):
        heard.append(ForwardMsg.FromString(socket.recv(60)))
    socket.send(BackMsg(app_heartbeat=True).SerializeToString())
    while not heard[-1].heartbeat_ack:
        heard.append(ForwardMsg.FromString(socket.recv(60)))
    return heard[:-1]


def said(message):
    return message.delta.new_element.text.body or message.WhichOneof("type")


def statuses(messages):
    changes = [m.session_status_changed for m in messages if m.HasField("session_status_changed")]
    return [change.script_is_running for change in changes]


def test_a_whole_page_says_that_it_runs_but_a_quick_live_part_does_not(socket):
    assert statuses(run(socket)) == [True, False]
    live = list(map(said, run(socket, fragment_id=socket.fragment)))
    assert live == ["new_session", "delta", "live", "script_finished"]


def test_a_slow_live_part_shows_what_it_has_and_that_it_runs(socket):
    so_far = run(socket, until="live", fragment_id=socket.fragment, query_string="slow=")
    assert statuses(so_far) == [True]
    assert statuses(run(socket, until="last"))[-1] is False


def test_a_request_at_the_very_end_of_a_run_costs_it_nothing(socket):
    assert "last" in map(said, run(socket, query_string="overtaken="))


def test_a_press_that_travels_with_a_live_part_draws_the_whole_page(socket):
    (button,) = filter(None, (m.delta.new_element.button.id for m in run(socket)))
    press = {"widgets": [{"id": button, "trigger_value": True}]}
    assert "added" in map(said, run(socket, fragment_id=socket.fragment, widget_states=press))


@pytest.mark.parametrize("section", ["theme", "theme.dark", "theme.sidebar"])
def test_the_kept_theme_is_streamlits_own(section):
    ours, theirs = CustomThemeConfig(), CustomThemeConfig()
    internals._copy_theme(ours.light, section)
    _populate_theme_msg(theirs.light, section)
    assert ours == theirs
