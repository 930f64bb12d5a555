"""What the system says about memory, and handing back to it what has been freed."""

import ctypes
import math
import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pyarrow

GB = 1_000_000_000
VARIABLE = "NBLAB_MEMORY_GB"
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")

# The C library of most Linux systems keeps freed memory until it is asked for it.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def allowed() -> int:
    """The bytes that the user allows; else half of the machine's, or most of its container's."""
    if written := os.environ.get(VARIABLE):
        with suppress(ValueError):
            if 1 <= float(written) < math.inf:
                return int(float(written) * GB)
        raise SystemExit(f"{VARIABLE} must be a number of at least 1, such as 3 or 2.5.")
    limits = [psutil.virtual_memory().total // 2]
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no container, or one without a limit
            limits.append(int(0.8 * int(Path(path).read_text())))
    return max(GB, min(limits))


def resident(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss if process.is_running() else 0
    except psutil.NoSuchProcess:
        return 0


def give_back() -> None:
    pyarrow.default_memory_pool().release_unused()
    if _trim:
        _trim(0)
