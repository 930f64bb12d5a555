"""A bad connection between the browser and a server, both on loopback."""

import queue
import socket
import threading
import time
from contextlib import suppress


class SlowLink:
    """Forwards `port` to the server's port, holding all data for `delay` seconds each way."""

    def __init__(self, server_port, delay=0.15):
        self.server_port, self.delay, self.is_up = server_port, delay, True
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open = []
        self.port = self._listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        _in_background(self._accept)
        return self

    def __exit__(self, *_):
        self.drop()
        _close(self._listener)

    def drop(self):
        """End every connection, losing what is on its way, and take no new one until `mend`."""
        self.is_up = False
        while self._open:
            _close(self._open.pop())

    def mend(self):
        self.is_up = True

    def cut(self, seconds):
        """Returns at once; the link comes back by itself."""
        self.drop()
        threading.Timer(seconds, self.mend).start()

    def _accept(self):
        with suppress(OSError):  # the listener was closed
            while True:
                self._join(self._listener.accept()[0])

    def _join(self, near):
        far = socket.socket()
        self._open += [near, far]
        if not self.is_up or far.connect_ex(("127.0.0.1", self.server_port)):
            _close(near)
            _close(far)
            return
        for source, sink in ((near, far), (far, near)):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            on_the_way = queue.SimpleQueue()
            _in_background(self._take, source, on_the_way)
            _in_background(self._deliver, on_the_way, sink)

    def _take(self, source, on_the_way):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                on_the_way.put((time.monotonic() + self.delay, data))
        on_the_way.put(None)

    def _deliver(self, on_the_way, sink):
        with suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)
        _close(sink)


def _in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)  # wakes the thread that is reading it
    connection.close()
