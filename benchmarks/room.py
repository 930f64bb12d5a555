"""A room of 1,000 phones. The load stays on loopback, is bounded, and stops by itself."""

import asyncio
import gc
import json
import os
import random
import secrets
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from typing import Any
from unittest.mock import patch

import numpy as np
import uvloop
from websockets.asyncio.client import connect

from benchmarks.corpora import Corpora
from benchmarks.student import Student
from benchmarks.timing import header, row, written
from nbcore import load_sample
from pages.room.live.routes import allow_a_hall_of_sockets
from tests.support.rooms import VOTE, Lecturer
from tests.support.servers import free_port, serve

PHONES, SECONDS, PATIENCE_SECONDS = 1_000, 5, 120
KEYSTROKE_SECONDS = 0.1


async def _fetch_page(port: int) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(
        b"GET /join HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\nConnection: close\r\n\r\n"
    )
    assert (await reader.read()).startswith(b"HTTP/1.1 200")
    writer.close()


class Phone:
    async def join(self, port: int, wait: float = 0, has_page: bool = False, **hello: str) -> float:
        """Seconds to fetch the page, connect, and be shown the room."""
        await asyncio.sleep(wait)
        start = time.perf_counter()
        if not has_page:
            await _fetch_page(port)
        url = f"ws://127.0.0.1:{port}/room-socket"
        self.socket = await connect(url, proxy=None, ping_interval=None, open_timeout=None)
        await self.socket.send(json.dumps({"as": "phone", "token": secrets.token_hex(16), **hello}))
        await self.hears('"view"')
        return time.perf_counter() - start

    async def hears(self, words: str) -> None:
        while words not in await self.socket.recv():
            pass

    async def vote(self, activity: int, wait: float) -> float:
        await asyncio.sleep(wait)
        start = time.perf_counter()
        message = {"do": "answer", "id": 1, "activity": activity, "round": 1, "answer": "1"}
        await self.socket.send(json.dumps(message))
        await self.hears("Counted")
        return time.perf_counter() - start


async def hall(port: int, size: int, seconds: float) -> dict[str, Any]:
    chance, found = random.Random(0), {}
    for name, spread in (("joins", seconds), ("rush", 0), ("typed", 0)):
        lecturer, phones = Lecturer(), [Phone() for _ in range(size)]
        room, hosts = lecturer.room, [Phone(), Phone()]
        for host, role in zip(hosts, ("wall", "desk"), strict=True):
            await host.join(port, **{"as": role, "token": lecturer.secret, "address": "http://a"})
        follows = [asyncio.create_task(host.hears("never")) for host in hosts]
        found[name] = await asyncio.gather(
            *(
                phone.join(port, chance.uniform(0, spread), name == "typed", code=room.code)
                for phone in phones
            )
        )
        if name != "typed":  # the last hall stays to vote
            await _leave(follows, [*phones, *hosts])
            await asyncio.sleep(seconds / 5)

    found["from"], start = time.time(), time.perf_counter()
    activity = lecturer.start()
    await asyncio.gather(*(phone.hears(VOTE.question.text) for phone in phones))
    found["question"] = time.perf_counter() - start
    votes = (phone.vote(activity, chance.uniform(0, seconds)) for phone in phones)
    found["votes"] = await asyncio.gather(*votes)
    found["until"], found["counted"] = time.time(), lecturer.room.tallies[0]["1"]
    await _leave(follows, [*phones, *hosts])
    return found


async def _leave(tasks: list[asyncio.Task], phones: list[Phone]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*(phone.socket.close() for phone in phones))


def _full_hall(port: int) -> dict[str, Any]:
    allow_a_hall_of_sockets()
    gc.disable()  # real phones do not pause together
    return uvloop.run(asyncio.wait_for(hall(port, PHONES, SECONDS), PATIENCE_SECONDS))


async def _keystroke(student: Student, texts: Iterator[str]) -> tuple[float, float]:
    await asyncio.sleep(KEYSTROKE_SECONDS)
    return time.time(), await student.set("Your text", string_value=next(texts))


async def _beside_a_typist(port: int) -> tuple[dict[str, Any], list[float], list[float]]:
    """The phones have a process of their own, or their work would count as the typist's wait."""
    texts = cycle(load_sample("reviews").texts)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        async with Student(port) as student:
            await student.open("predict")
            await asyncio.sleep(10)  # the server loads its libraries while nobody types
            alone = [(await _keystroke(student, texts))[1] for _ in range(60)][10:]
            phones, typed = pool.submit(_full_hall, port), []
            while not phones.done():
                typed.append(await _keystroke(student, texts))
    found = phones.result()
    return found, alone, [wait for at, wait in typed if found["from"] <= at <= found["until"]]


def thousand_phones(_: Corpora) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, NBLAB_ROOMS=folder),
        serve(port := free_port()),
    ):
        found, alone, beside = asyncio.run(_beside_a_typist(port))

    def p95(times: list[float]) -> str:
        return written(float(np.percentile(times, 95)))

    header(f"{PHONES:,} phones", "Measured", "Aim")
    row(f"Joining over {SECONDS} s, p95", p95(found["joins"]), "under 1 s")
    row("Joining all at once, p95", p95(found["rush"]), "under 1 s")
    row("The same, with the page already open", p95(found["typed"]), "under 1 s")
    row("A question reaches the last phone", written(found["question"]), "under 1 s")
    counted = f"{found['counted']:,} counted, p95 {p95(found['votes'])}"
    row(f"Votes in {SECONDS} s", counted, "all counted")
    for name, share in (("median", 50), ("p95", 95)):
        quiet, busy = (float(np.percentile(times, share)) for times in (alone, beside))
        slowed = f"{busy / quiet:.1f}× ({written(quiet)} alone)"
        row(f"A keystroke on Predict during the question and votes, {name}", slowed, "under 2×")
