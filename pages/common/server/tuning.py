"""What keeps a keystroke cheap for the server, beyond the settings in .streamlit/config.toml."""

import asyncio
import gc
import math
import sys
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import psutil

from nbcore.jobs import BUDGET
from pages.common.server import internals

CHECK_SECONDS, TIDY_SECONDS = 3, 1
LATER_LIBRARIES = ("pandas", "plotly.graph_objects")
GROWTH_BYTES = 200_000_000
CROWD_KEYSTROKES, CROWD_SECONDS = 20, 2  # more than one typist makes
# Work that takes longer goes to a worker. Alone, a user would rather not wait for one to start.
FELT_SECONDS, FELT_IN_A_CROWD = 1.0, 0.02
REST_PER_SECOND, LONGEST_REST = 20, 10.0
WAITING_THREADS = 256

_keystrokes = deque([-math.inf], maxlen=CROWD_KEYSTROKES)


def tune() -> None:
    gc.freeze()  # what is loaded by now stays for good, so collections need not pause over it
    # A full collection stops the whole class for 100 ms, so it waits until there is a reason.
    gc.set_threshold(5000, 5, 10_000)
    # A keystroke passes between threads many times, and a busy one may keep it waiting each time.
    sys.setswitchinterval(0.001)
    # Each download and upload waits for its turn in one of these, and there would be only a few.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(WAITING_THREADS))


def note_keystroke() -> None:
    _keystrokes.append(time.monotonic())


def is_crowded() -> bool:
    """Whether a class is typing now, and would feel any other work done in this process."""
    return _keystrokes[0] > time.monotonic() - CROWD_SECONDS


def is_felt(seconds: float) -> bool:
    """Whether others would notice work of about this length in this process."""
    return seconds > (FELT_IN_A_CROWD if is_crowded() else FELT_SECONDS)


def rest_after(seconds: float) -> None:
    """After work that a class felt, such as a keystroke in a very long text, leave it the server.

    This user's answer is on its way. What they type meanwhile is merged into one run.
    """
    until = time.monotonic() + min(seconds * REST_PER_SECOND, LONGEST_REST)
    while seconds > FELT_IN_A_CROWD and is_crowded() and time.monotonic() < until:
        time.sleep(internals.PAUSE_SECONDS)
        internals.give_way()


async def preload() -> None:
    """Import in a quiet moment what later pages need, or the first to ask would stall the class."""
    for library in LATER_LIBRARIES:
        await asyncio.sleep(CHECK_SECONDS)
        while _keystrokes[-1] > time.monotonic() - CHECK_SECONDS:
            await asyncio.sleep(1)
        await asyncio.to_thread(import_module, library)


async def collect_when_grown() -> None:
    """A finished page is garbage in a cycle, and may hold the matrices of a large corpus."""
    server = psutil.Process()
    least = server.memory_info().rss
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        await asyncio.to_thread(BUDGET.tidy)
        size = server.memory_info().rss
        if size > least + GROWTH_BYTES and not is_crowded():
            gc.collect()
            least = server.memory_info().rss
        least = min(least, size)
