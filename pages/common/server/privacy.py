"""Uploads stay in memory, and go when their user does. Streamlit alone sees to neither."""

import asyncio
import gc
from collections.abc import Sequence

from starlette.formparsers import MultiPartParser
from streamlit import config, runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.typing import UploadedFile

SWEEP_SECONDS = 30


def keep_uploads_off_disk() -> None:
    """Starlette moves an upload to a temporary file once it passes this size. Zero means never."""
    MultiPartParser.spool_max_size = 0


def take(files: Sequence[UploadedFile]) -> list[tuple[str, bytes]]:
    """The files' names and bytes. Streamlit would keep every upload until the session's end."""
    if context := get_script_run_ctx():
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    return [(file.name, file.getvalue()) for file in files]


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
        if gone:
            while gone:
                _empty(gone.pop())
            server.media_file_mgr.remove_orphaned_files()  # downloads go at the second asking
            gc.collect()


def _empty(session: AppSession) -> None:
    session.shutdown()
    session._session_state = SessionState()  # clear() would keep the widgets' callbacks
    session._fragment_storage.clear()
    session._client_state.Clear()  # the last values of its widgets
