"""Each page and each control, as the server answers them, on small corpora and large."""

import asyncio
from statistics import median
from typing import Any

from benchmarks.corpora import Corpora, as_csv
from benchmarks.student import Student
from benchmarks.timing import header, row, written
from nbcore import Corpus
from tests.support.servers import free_port, serve

PAGES = [
    "data",
    "tokens",
    "features",
    "training",
    "predict",
    "evaluate",
    "naive",
    "vader",
    "compare",
]
# Each value is new, so that no answer comes from a cache.
CONTROLS: dict[tuple[str, str], list[dict[str, Any]]] = {
    ("tokens", "Your text"): [{"string_value": t} for t in ("a fine film", "too long", "so dull")],
    ("features", "Your text"): [{"string_value": t} for t in ("a good cast", "the end", "no fun")],
    ("features", "Find words"): [{"string_value": query} for query in ("fun", "ing", "a")],
    ("features", "Minimum document frequency"): [{"double_value": n} for n in (2, 3, 4)],
    ("features", "Vocabulary cap (0 for none)"): [{"double_value": n} for n in (500, 600, 700)],
    ("features", "The model learns from"): [{"string_value": w} for w in ("Presence", "TF-IDF")],
    ("training", "Smoothing α"): [{"string_array_value": {"data": [a]}} for a in ("0.1", "2", "5")],
    ("training", "Order"): [{"string_value": o} for o in ("Highest λ first", "Lowest λ first")],
    ("training", "Find words"): [{"string_value": query} for query in ("fun", "ing", "a")],
    ("predict", "Your text"): [{"string_value": t} for t in ("a bad film", "lovely", "not good")],
    ("predict", "Prior"): [{"double_array_value": {"data": [p]}} for p in (0.2, 0.3, 0.4)],
    ("predict", "Kind of Naive Bayes"): [
        {"string_value": kind} for kind in ("Bernoulli", "Complement", "Gaussian")
    ],
}


async def control_times(port: int, corpus: Corpus) -> list[float]:
    times = []
    async with Student(port) as student:
        await student.upload(as_csv(corpus))
        for (page, label), values in CONTROLS.items():
            await student.open(page, "seed=0")  # a link puts the settings back to their defaults
            times.append(median([await student.set(label, **value) for value in values]))
    assert not student.errors, student.errors
    return times


def controls(corpora: Corpora) -> None:
    port = free_port()
    with serve(port):
        _, small, large = (
            asyncio.run(control_times(port, corpora.short(n))) for n in (999, 1000, 100_000)
        )
    header("Page", "Control", "1,000 texts", "100,000 texts", "Ratio")
    for names, few, many in zip(CONTROLS, small, large, strict=True):
        row(*names, written(few), written(many), f"{many / few:.1f}×")


async def _opening_times(port: int, corpus: Corpus) -> list[float]:
    async with Student(port) as student:
        times = [await student.upload(as_csv(corpus))]
        times += [await student.open(page) for page in PAGES]
    assert not student.errors, student.errors
    return times


def opening(corpora: Corpora) -> None:
    cases = {f"{n:,} short": corpora.short(n) for n in (1000, 10_000, 100_000)}
    cases |= {"50,000 long": corpora.long(50_000), "rated_tweets": corpora.real("rated_tweets")}
    port = free_port()
    header("First visit, in this order", "upload", *PAGES)
    with serve(port):
        asyncio.run(_opening_times(port, corpora.short(999)))  # loads the libraries
        for name, corpus in cases.items():
            row(name, *map(written, asyncio.run(_opening_times(port, corpus))))
