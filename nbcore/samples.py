"""The corpora that come with the app."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from nbcore.corpus import Corpus
from nbcore.errors import InputError

# An installed wheel keeps the app's files inside the package; a checkout, beside it.
_PACKAGE = Path(__file__).resolve().parent
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent

MODEL_WRITTEN = "Model-written and model-labelled."


@dataclass(frozen=True)
class Sample:
    title: str
    about: str
    credit: str
    sentence: str  # a text to start with


SAMPLES = {
    "tiny": Sample(
        "Eight short sentences",
        "Few enough to check by hand.",
        MODEL_WRITTEN,
        "a great cast but a slow story",
    ),
    "slp3": Sample(
        "Five film reviews, from Jurafsky & Martin",
        "A textbook's worked example.",
        "Jurafsky & Martin, Speech and Language Processing, 3rd ed. draft, Naive Bayes chapter.",
        "predictable with no fun",
    ),
    "iir": Sample(
        "China or not, from Manning et al.",
        "A textbook's worked example.",
        "Manning, Raghavan & Schütze, Introduction to Information Retrieval, example 13.1.",
        "Chinese Chinese Chinese Tokyo Japan",
    ),
    "reviews": Sample(
        "Everyday reviews",
        "Opinions of films, food and products.",
        MODEL_WRITTEN,
        "Slow service, but the food was delicious",
    ),
    "spam": Sample(
        "Spam or not",
        "Text messages, few of them spam.",
        MODEL_WRITTEN,
        "Call now to claim your free prize",
    ),
    "news": Sample(
        "News headlines",
        "Each is on one of four topics.",
        MODEL_WRITTEN,
        "New app tracks blood pressure",
    ),
    "inbox": Sample(
        "The messages from Learn",
        "A hundred to train on, and a few more to test.",
        MODEL_WRITTEN,
        "Win free cash now, friend",
    ),
}


@cache
def load_sample(name: str) -> Corpus:
    if name not in SAMPLES:
        raise InputError(f"There is no sample named {name!r:.60}. Choose {', '.join(SAMPLES)}.")
    with (APP_FOLDER / "sample_data" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return Corpus([row["text"] for row in rows], [row["label"] for row in rows])
