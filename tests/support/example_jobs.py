"""Work for test_jobs.py, in a module that a worker can import quickly."""

import os
import sys
import time

from nbcore import InputError


def echo(*values):
    print("chatter", *values, flush=True)
    print("chatter", *values, file=sys.stderr)
    yield from values


def process_id():
    yield os.getpid()


def tick():
    while True:
        yield os.getpid()
        time.sleep(0.01)


def stuck_in_c():
    yield os.getpid()
    sum(range(3 * 10**10))  # minutes, without once letting another thread run


def fail(how, text=""):
    yield "before"
    if how == "die":
        os._exit(1)
    if how == "unpicklable":
        yield lambda: text
    raise {"input": InputError, "memory": MemoryError, "bug": KeyError}[how](text)


def manners():
    import numpy  # noqa: F401
    from threadpoolctl import threadpool_info

    yield {library["num_threads"] for library in threadpool_info()}
    yield os.nice(0)


def hoard(size):
    yield os.getpid()
    _held = b"x" * size
    yield from tick()
