"""One low-priority process that runs generator functions: both ends of the pipe to it.

It is a plain subprocess, because multiprocessing would either fork a server full of threads or
run the server's `__main__` again. The server sends a call; the worker answers with each update in
turn, and waits to be told whether to go on.
"""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
import weakref
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

import psutil

from nbcore.errors import OUT_OF_MEMORY, InputError
from nbcore.jobs import memory
from nbcore.jobs.budget import BUDGET

ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}
LOWEST_PRIORITY = 19
PR_SET_PDEATHSIG = 1


class Worker:
    """The server's end. The thread that makes a worker must outlive it (see `_defer_to_server`)."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from nbcore.jobs.worker import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # warnings and tracebacks can quote users' text
            env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # Windows only
        )
        self.watched = psutil.Process(self.process.pid)
        BUDGET.count(self.watched)
        self._kill = weakref.finalize(self, self.process.kill)  # also runs when the server exits
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, self.process.pid, LOWEST_PRIORITY)
        self._replies: SimpleQueue[Any] = SimpleQueue()
        listening = (self.process.stdout, self._replies)
        threading.Thread(target=_listen, args=listening, daemon=True).start()

    def send(self, message: object) -> None:
        assert self.process.stdin
        # Straight into the pipe: there is no second copy, and other threads run between the pieces.
        pickle.dump(message, self.process.stdin, pickle.HIGHEST_PROTOCOL)
        self.process.stdin.flush()

    def receive(self, timeout: float) -> tuple[str, Any]:
        """The next (kind, value). Raises queue.Empty if none comes, EOFError if the worker died."""
        reply = self._replies.get(timeout=timeout)
        if isinstance(reply, Exception):
            raise reply
        return reply

    def awake(self) -> "Worker":
        """This worker, or a new one if it was dropped or died while it was idle."""
        BUDGET.must_keep(self)
        if self.process.poll() is None:
            return self
        self.close()
        return Worker()

    def close(self) -> None:
        assert self.process.stdin
        self._kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()

    drop = close


def serve() -> None:
    """The worker's end: run calls until the server goes away."""
    _defer_to_server()
    # Keep the pipes to ourselves, so that a library's print() cannot garble them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    inbox: SimpleQueue[Any] = SimpleQueue()

    def listen_then_exit() -> None:
        try:
            _listen(requests, inbox)
        finally:
            os._exit(0)

    threading.Thread(target=listen_then_exit, daemon=True).start()
    while True:
        _send(replies, _run_call(inbox, replies))
        memory.give_back()


def _run_call(inbox: SimpleQueue[Any], replies: IO[bytes]) -> tuple[str, str]:
    try:
        function, arguments = inbox.get()
        for update in function(*arguments):
            _send(replies, ("update", update))
            if not inbox.get():
                break
    except InputError as error:
        return "failed", str(error)
    except MemoryError:
        return "failed", OUT_OF_MEMORY
    except Exception as error:
        return "bug", whereabouts(error)
    return "done", ""


def whereabouts(error: BaseException) -> str:
    """An error's type and place in the code, without its message, which can quote users' text."""
    return "".join([type(error).__name__, "\n", *traceback.format_tb(error.__traceback__)])


def _defer_to_server() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold users' text
    if sys.platform == "linux":
        # Die with the thread that started us, even inside a C call that holds the interpreter.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        with suppress(OSError):  # when memory runs out, be killed before the server is
            Path("/proc/self/oom_score_adj").write_text("1000")


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))  # whole, or not at all
    pipe.flush()


def _listen(pipe: IO[bytes], inbox: SimpleQueue[Any]) -> None:
    """Pass on each message, then the error that ended them: EOFError if the other end has gone."""
    try:
        with pipe:
            while True:
                inbox.put(pickle.load(pipe))
    except Exception as error:
        inbox.put(EOFError() if isinstance(error, pickle.UnpicklingError) else error)
