"""Clocks and Markdown rows."""

import gc
import time
from collections.abc import Callable

ENOUGH_SECONDS = 3


def seconds(work: Callable[[], object], runs: int = 7) -> float:
    """The best of several runs, or of fewer where they are long."""
    times: list[float] = []
    while len(times) < runs and sum(times) < ENOUGH_SECONDS:
        gc.collect()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def written(time_taken: float) -> str:
    if time_taken >= 1:
        return f"{time_taken:.1f} s"
    return f"{time_taken * 1000:.{0 if time_taken >= 0.01 else 2}f} ms"


def header(*names: str) -> None:
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def faster(ours: float, theirs: float) -> str:
    return f"{theirs / ours:.1f}× ({written(ours)})"
