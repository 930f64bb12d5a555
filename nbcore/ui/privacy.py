"""Uploads stay in memory, and go when their user does. Streamlit alone sees to neither."""

import asyncio
import gc
from collections.abc import Sequence

from starlette.formparsers import MultiPartParser
from streamlit import config, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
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
    """Free the sessions whose time to reconnect has run out.

    Streamlit drops them only when someone else leaves, so the last user's data would stay for good.
    """
    departed = runtime.get_instance()._session_mgr._session_storage._cache  # type: ignore[attr-defined]
    pause = min(SWEEP_SECONDS, max(1, config.get_option("server.disconnectedSessionTTL") / 2))
    waiting = 0
    while True:
        await asyncio.sleep(pause)
        departed.expire()
        if waiting:
            gc.collect()  # a session refers to itself, so dropping it does not free it
        waiting = len(departed)
