"""A class that asks for more memory than the server may use."""

import asyncio
import os
import time
from contextlib import AsyncExitStack, suppress

import psutil

from benchmarks.corpora import Corpora, as_csv
from benchmarks.student import Student
from benchmarks.timing import header, row, written
from nbcore import Corpus
from tests.support.servers import free_port, running, streamlit_run

STUDENTS, GIGABYTES = 30, 3
LEAVING_SECONDS = 8  # for a server that waits two seconds for a student to come back


def resident(pid: int) -> int:
    server, total = psutil.Process(pid), 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


async def _measured(name: str, pid: int, students: list[Student], work: list) -> None:
    start, peak, together = time.perf_counter(), 0, asyncio.gather(*work)
    while not together.done():
        peak = max(peak, resident(pid))
        await asyncio.sleep(0.05)
    await together
    served = sum(not student.errors for student in students)
    row(name, served, f"{peak / 1e9:.2f} GB", written(time.perf_counter() - start))
    for error in {error for student in students for error in student.errors}:
        print(error)


async def _lesson(port: int, pid: int, files: list[bytes]) -> None:
    async with AsyncExitStack() as room:
        students = [await room.enter_async_context(Student(port)) for _ in files]
        await _measured("Upload", pid, students, list(map(Student.upload, students, files)))
        for name, longest in (("Bigrams", 2), ("Trigrams", 3)):
            link = f"ngram_range=1,{longest}"
            await _measured(name, pid, students, [each.open("predict", link) for each in students])
        typing = [each.set("Your text", string_value="not a great film") for each in students]
        await _measured("Type a sentence", pid, students, typing)


def large_uploads(corpora: Corpora, students: int = STUDENTS, gigabytes: float = GIGABYTES) -> None:
    reviews = corpora.real("movie_reviews")
    different = [
        as_csv(Corpus([*reviews.texts, f"student {n}"], [*reviews.labels, reviews.labels[0]]))
        for n in range(students)
    ]
    for name, files in (("a different", different), ("the same", different[:1] * students)):
        port, settings = free_port(), os.environ | {"NBLAB_MEMORY_GB": str(gigabytes)}
        command = streamlit_run("app.py", port, "--server.disconnectedSessionTTL=2")
        header(f"{students} with {name} 7.8 MB file, in {gigabytes} GB", "Served", "Peak", "Time")
        with running(command, port, env=settings) as server:
            asyncio.run(_lesson(port, server.pid, files))
            time.sleep(LEAVING_SECONDS)
            row("They have left", "", f"{resident(server.pid) / 1e9:.2f} GB", "")
