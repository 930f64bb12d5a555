"""What a typing class feels while one student does something large, over and over."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

import numpy as np

from benchmarks.classroom import typist
from benchmarks.corpora import Corpora, as_csv
from benchmarks.pages import PAGES
from benchmarks.student import Student
from benchmarks.timing import header, row, written
from nbcore import load_sample
from pages.common.pipeline import MAX_TEXT
from tests.support.servers import free_port, serve

STUDENTS, SECONDS = 60, 30

Act = Callable[[Student, int], Awaitable[object]]  # is given the number of the turn


async def _export(student: Student, _: int) -> None:
    await student.open("data", "seed=0")  # a link opens the first tab
    await student.download("Excel")


async def _search(student: Student, turn: int) -> None:
    await student.open("data", "seed=0")
    await student.set("Search the texts", string_value=f"the {turn}")


async def _recount(student: Student, turn: int) -> None:
    await student.open("predict", f"ngram_range={1 + turn % 2},2&stemming=porter&seed={turn}")


async def _browse(student: Student, turn: int) -> None:
    await student.open(PAGES[turn % len(PAGES)], f"seed={turn}")


async def _edit(student: Student, _: int) -> None:
    await student.open("data", "seed=0")
    await student.set("Shuffle the labels", trigger_value=True)


async def _type_on(student: Student, turn: int) -> None:
    if turn == 1:
        await student.open("naive")
    text = " ".join(load_sample("reviews").texts * 2)[: MAX_TEXT - 100]
    for key in range(3):
        await student.set("Your text", string_value=f"{text} {turn} {key}")


async def _p95(port: int, file: bytes, act: Act | None) -> tuple[float, int]:
    async def again_and_again() -> int:
        turn = 0
        while act and time.monotonic() < until:
            await act(other, turn := turn + 1)
            await asyncio.sleep(0.5)
        return turn

    async with AsyncExitStack() as room:
        other, *students = [
            await room.enter_async_context(Student(port)) for _ in range(STUDENTS + 1)
        ]
        await other.upload(file)
        await asyncio.gather(*(student.open("predict") for student in students))
        until = time.monotonic() + SECONDS
        typing = [typist(student, seed, until) for seed, student in enumerate(students)]
        turns, *times = await asyncio.gather(again_and_again(), *typing)
    assert not other.errors, other.errors
    return float(np.percentile(np.concatenate(times), 95)), turns


def one_large_student(corpora: Corpora) -> None:
    large, editable = as_csv(corpora.short(100_000)), as_csv(corpora.short(15_000))
    acts = {
        "Exports 100,000 texts for Excel": (large, _export),
        "Searches them": (large, _search),
        "Trains on them with new settings": (large, _recount),
        "Opens each page on them": (large, _browse),
        "Shuffles the labels of 15,000": (editable, _edit),
        "Types at the end of 200,000 characters": (editable, _type_on),
    }
    header(f"{STUDENTS} students type, while one", "p95", "Ratio", "Times done")
    with serve(port := free_port()):
        quiet, _ = asyncio.run(_p95(port, editable, None))
        row("Does nothing", written(quiet), "", "")
        for name, (file, act) in acts.items():
            busy, turns = asyncio.run(_p95(port, file, act))
            row(name, written(busy), f"{busy / quiet:.1f}×", turns)
