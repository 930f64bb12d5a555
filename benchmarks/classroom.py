"""A class on one machine. The load stays on loopback, is bounded, and stops by itself."""

import asyncio
import random
import time
from contextlib import AsyncExitStack

import numpy as np
import psutil

from benchmarks.budget import resident
from benchmarks.corpora import Corpora, as_csv
from benchmarks.student import Student
from benchmarks.timing import header, row, written
from nbcore import Corpus, load_sample
from tests.support.servers import behind_nginx, free_port, running, serve, streamlit_run

CROWD, SECONDS = 300, 30
SETTLING_SECONDS = 10  # the server loads its later libraries
PAUSE = 2  # the mean number of seconds between one student's sentences
BETWEEN_CLASSES = 135  # Streamlit keeps a session for two minutes after its user leaves


async def typist(student: Student, seed: int, until: float) -> list[float]:
    chance, sentences, times = random.Random(seed), load_sample("reviews").texts, []
    await asyncio.sleep(chance.uniform(0, PAUSE))
    while time.monotonic() < until:
        times.append(await student.set("Your text", string_value=chance.choice(sentences)))
        await asyncio.sleep(PAUSE * chance.uniform(0.75, 1.25))
    return times


async def _comparer(student: Student, files: list[bytes], until: float) -> list[float]:
    await asyncio.sleep(PAUSE)  # until the class is typing
    for content in files:
        if time.monotonic() < until:
            await student.upload(content)
            await student.open("compare")
            await student.follow_jobs()
    return []


async def _class(port: int, page: str, size: int, others: list[list[bytes]]) -> tuple[float, str]:
    """The p95 of the typists' waits, and a line on how it went."""
    async with AsyncExitStack() as room:
        students = [
            await room.enter_async_context(Student(port)) for _ in range(size + len(others))
        ]
        await asyncio.gather(*(student.open(page) for student in students))
        until = time.monotonic() + SECONDS
        work = [typist(student, seed, until) for seed, student in enumerate(students[:size])]
        work += [_comparer(*pair, until) for pair in zip(students[size:], others, strict=True)]
        times = np.concatenate(await asyncio.gather(*work))
    errors = sum(len(student.errors) for student in students)
    return float(np.percentile(times, 95)), f"{len(times):,} answers, {errors} errors"


def _own_copy(corpus: Corpus, owner: str) -> bytes:
    return as_csv(Corpus([f"{text} {owner}" for text in corpus.texts], corpus.labels))


def typing_class(corpora: Corpora) -> None:
    port, reviews = free_port(), corpora.real("review_sentences")
    with running(streamlit_run("benchmarks/peers/echo.py", port), port):
        echo, _ = asyncio.run(_class(port, "", 100, []))
    uploads = [[_own_copy(reviews, f"s{i}r{turn}") for turn in range(10)] for i in range(5)]
    with serve(port):
        quiet, how_quiet = asyncio.run(_class(port, "predict", 100, []))
        busy, how_busy = asyncio.run(_class(port, "predict", 100, uploads))
    header("100 students typing", "p95", "Ratio", "Run")
    row("A fragment that only echoes", written(echo), "", "")
    row("Predict", written(quiet), f"{quiet / echo:.1f}× the echo", how_quiet)
    row("While five upload and compare", written(busy), f"{busy / quiet:.1f}× Predict", how_busy)


async def _crowd(port: int, pid: int, page: str) -> list[float]:
    """The p95 and the server's CPU time, for opening the page together and then for a keystroke."""

    def cpu() -> float:
        return sum(psutil.Process(pid).cpu_times()[:2])

    async with AsyncExitStack() as room:
        first, *students = [await room.enter_async_context(Student(port)) for _ in range(CROWD + 1)]
        await first.open(page)
        start = cpu()
        opening = await asyncio.gather(*(student.open(page) for student in students))
        opened, until = cpu(), time.monotonic() + SECONDS
        typing = [typist(student, seed, until) for seed, student in enumerate(students)]
        keys = np.concatenate(await asyncio.gather(*typing))
        costs = (opened - start) / CROWD, (cpu() - opened) / len(keys)
    assert not any(student.errors for student in students)
    return [np.percentile(opening, 95), costs[0], np.percentile(keys, 95), costs[1]]


def crowd(_: Corpora) -> None:
    def measured(script: str, page: str) -> list[float]:
        with running(streamlit_run(script, port := free_port()), port) as server:
            time.sleep(SETTLING_SECONDS)
            return asyncio.run(_crowd(port, server.pid, page))

    header(f"{CROWD} students", "Opening together, p95", "Its CPU", "Typing, p95", "Its CPU")
    echo = measured("benchmarks/peers/echo.py", "")
    row("A fragment that only echoes", *map(written, echo))
    for name, page in (("Start", ""), ("Predict", "predict")):
        pairs = zip(measured("app.py", page), echo, strict=True)
        row(name, *(f"{ours / theirs:.1f}× ({written(ours)})" for ours, theirs in pairs))


async def _class_with_uploads(port: int, pid: int, files: list[bytes]) -> float:
    """Bytes that the server and its workers hold with the whole class present."""
    async with AsyncExitStack() as room:
        for content in files:
            student = await room.enter_async_context(Student(port))
            await student.upload(content)
            for page in ("tokens", "features", "training", "predict"):
                await student.open(page)
            assert not student.errors, student.errors
        return resident(pid)


def memory(corpora: Corpora) -> None:
    port, reviews = free_port(), corpora.real("review_sentences")
    header("100 students, each with an upload of 3,000 texts", "Server memory")
    with running(streamlit_run("app.py", port), port) as server:
        for number in (1, 2, 3):
            time.sleep(BETWEEN_CLASSES * (number > 1))
            files = [_own_copy(reviews, f"c{number}s{student}") for student in range(100)]
            size = asyncio.run(_class_with_uploads(port, server.pid, files))
            row(f"Class {number}", f"{size / 1e6:,.0f} MB")


def lecture_hall(corpora: Corpora) -> None:
    upload = [[as_csv(corpora.real("review_sentences"))]]
    header("200 students typing, one uploading", "p95", "Run")
    with serve(port := free_port()):
        alone, how = asyncio.run(_class(port, "predict", 200, upload))
        row("One process", written(alone), how)
    with behind_nginx() as port:
        shared, how = asyncio.run(_class(port, "predict", 200, upload))
        row("Two processes behind nginx", written(shared), how)
