"""A browser tab without the browser: Streamlit's websocket protocol, on loopback."""

import asyncio
import time
from typing import Any, Self

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

PATIENCE_SECONDS = 180


class Student:
    def __init__(self, port: int) -> None:
        self.address = f"127.0.0.1:{port}"
        self.http = requests.Session()
        self.http.trust_env = False  # no proxy
        self.page = self.page_hash = self.session_id = self.polling = self.sidebar = ""
        self.widgets: dict[str, tuple[str, str]] = {}  # by label: its id, and its fragment's
        self.states: dict[str, WidgetState] = {}
        self.files: dict[str, str] = {}  # the id of each download, by its button's label
        self.errors: list[str] = []

    async def __aenter__(self) -> Self:
        await asyncio.to_thread(self.http.get, f"http://{self.address}/_stcore/health", timeout=60)
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        self.socket = await connect(
            f"ws://{self.address}/_stcore/stream",
            subprotocols=["streamlit"],
            additional_headers={"Cookie": cookies},
            max_size=None,
            proxy=None,
            ping_interval=None,
            open_timeout=60,
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.socket.close()
        self.http.close()

    async def open(self, page: str, query: str = "") -> float:
        """Seconds until the page is drawn."""
        self.page, self.page_hash, self.states = page, "", {}
        return await self._rerun(query=query)

    async def set(self, label: str, **value: Any) -> float:
        """Seconds until the page has answered a widget's new value."""
        widget, fragment = self.widgets[label]
        self.states[widget] = WidgetState(id=widget, **value)
        return await self._rerun(fragment=fragment)

    async def follow_jobs(self) -> None:
        """Poll as the browser does, until the page's background work has ended."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while self.polling:
                await asyncio.sleep(self.pause)
                await self._rerun(fragment=self.polling)

    async def upload(self, content: bytes) -> float:
        """Seconds from sending a file to the Data page having taken it."""
        await self.open("data")
        start, ask = time.perf_counter(), BackMsg()
        ask.file_urls_request.file_names.append("mine.csv")
        ask.file_urls_request.session_id = self.session_id
        await self.socket.send(ask.SerializeToString())
        while not (message := await self._receive()).HasField("file_urls_response"):
            pass
        urls = message.file_urls_response.file_urls[0]
        response = await asyncio.to_thread(
            self.http.put,
            f"http://{self.address}{urls.upload_url}",
            files={"file": ("mine.csv", content, "text/csv")},
            headers={"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]},
            timeout=PATIENCE_SECONDS,
        )
        response.raise_for_status()
        info = {
            "name": "mine.csv",
            "size": len(content),
            "file_id": urls.file_id,
            "file_urls": urls,
        }
        await self.set("uploader", file_uploader_state_value={"uploaded_file_info": [info]})
        self.states.clear()
        await self.follow_jobs()
        if "mine.csv" not in self.sidebar:
            self.errors.append("the upload was not taken")
        return time.perf_counter() - start

    async def download(self, label: str) -> bytes:
        ask = BackMsg()
        ask.backend_operation_request.session_id = self.session_id
        ask.backend_operation_request.deferred_file.file_id = self.files[label]
        await self.socket.send(ask.SerializeToString())
        while not (message := await self._receive()).HasField("backend_operation_response"):
            pass
        answer = message.backend_operation_response
        assert not answer.error_msg, answer.error_msg
        url = f"http://{self.address}{answer.deferred_file.url}"
        return (await asyncio.to_thread(self.http.get, url, timeout=PATIENCE_SECONDS)).content

    async def _rerun(self, query: str = "", fragment: str = "") -> float:
        request = BackMsg()
        rerun = request.rerun_script
        rerun.page_name, rerun.query_string, rerun.fragment_id = self.page, query, fragment
        rerun.page_script_hash = self.page_hash
        rerun.widget_states.widgets.extend(self.states.values())
        start = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        while True:
            message = await self._receive()
            early = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            if message.HasField("script_finished") and not early:
                return time.perf_counter() - start

    async def _receive(self) -> ForwardMsg:
        async with asyncio.timeout(PATIENCE_SECONDS):
            message = ForwardMsg.FromString(await self.socket.recv())
        element = message.delta.new_element
        if message.HasField("new_session"):
            self.session_id = message.new_session.initialize.session_id
            if not message.metadata.run.fragment_ids:
                self.polling, self.sidebar, self.widgets = "", "", {}
        elif message.HasField("navigation"):
            self.page_hash = message.navigation.page_script_hash
        elif message.HasField("auto_rerun"):
            self.polling, self.pause = message.auto_rerun.fragment_id, message.auto_rerun.interval
        elif kind := element.WhichOneof("type"):
            part = getattr(element, kind)
            if kind == "exception":
                self.errors.append(part.message)
            elif kind == "html" and 'class="notice error"' in part.body:
                self.errors.append(part.body)
            elif kind == "html" and message.metadata.delta_path[0] == 1:
                self.sidebar += part.body
            elif kind == "download_button":
                self.files[part.label] = part.deferred_file_id
            elif hasattr(part, "label") and hasattr(part, "id"):
                label = "uploader" if kind == "file_uploader" else part.label
                self.widgets.setdefault(label, (part.id, message.delta.fragment_id))
        return message
