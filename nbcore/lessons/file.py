"""A lesson as one TOML file, with its corpora inside. docs/api.md describes the format."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomli  # the standard library's reader can be kept busy for minutes by a small file
import tomli_w

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.lessons.lesson import MOST_STEPS, Lesson, OwnCorpus
from nbcore.lessons.steps import (
    Table,
    Views,
    check_among,
    check_fields,
    check_length,
    from_table,
    to_table,
)
from nbcore.samples import SAMPLES

FORMAT, VERSION = "nblab-lesson", 1
MAX_BYTES = 70_000_000  # more than the largest lesson can take, whatever its script
READY = Path(__file__).with_name("ready")
FIELDS = {"format": str, "version": int, "title": str, "steps": list, "corpora": dict}
TOLD = ("positive", "negative", "origin")


def write_lesson(lesson: Lesson) -> bytes:
    if missing := lesson.missing_corpora:
        raise InputError(f"The lesson cannot be saved without its corpus {missing[0]!r:.60}.")
    parts = [tomli_w.dumps({"format": FORMAT, "version": VERSION, "title": lesson.title})]
    parts += [_written_step(to_table(step)) for step in lesson.steps]
    for name, own in lesson.corpora.items():
        told = {key: getattr(own, key) for key in TOLD if getattr(own, key)}
        told |= {"unscored": own.corpus.unscored} if own.corpus.unscored else {}
        rows = map(_written_row, own.corpus.labels, own.corpus.texts)
        parts.append(f"{tomli_w.dumps({'corpora': {name: told}})}rows = [\n{''.join(rows)}]\n")
    return "\n".join(parts).encode(errors="replace")


def _written_step(table: Table) -> str:
    """tomli_w would squeeze a short step into one line, so the heading is ours."""
    settings = table.pop("settings", {})
    lines = (f"settings.{name} = {_value(value)}\n" for name, value in settings.items())
    return f"[[steps]]\n{tomli_w.dumps(table)}{''.join(lines)}"


def _written_row(label: str, text: str) -> str:
    return f"    [{_value(label)}, {_value(text)}],\n"


def _value(value: object) -> str:
    return tomli_w.dumps({"x": value}).removeprefix("x = ").removesuffix("\n")


def read_lesson(data: bytes, views: Views) -> Lesson:
    """`views` are those that the app can show. A fault is an InputError that says where it is."""
    document = _parsed(data)
    check_fields(document, FIELDS, needed=("version", "title"))
    check_length("title", document["title"])
    corpora, steps = {}, []
    for name, table in document.get("corpora", {}).items():
        with _at(f"The corpus {name!r:.60}"):
            corpora[name] = _corpus(name, table)
    for number, table in enumerate(document.get("steps", [])[: MOST_STEPS + 1], start=1):
        with _at(f"Step {number}"):
            steps.append(step := from_table(table, views))
            if step.corpus:
                check_among(step.corpus, [*corpora, *SAMPLES], "corpus")
    return Lesson(document["title"], tuple(steps), corpora)


def _parsed(data: bytes) -> Table:
    if len(data) > MAX_BYTES:
        raise InputError(f"It is too large to be a lesson: over {MAX_BYTES // 10**6} MB.")
    try:
        document = tomli.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("It is not a lesson, or it was not saved as UTF-8.") from None
    except tomli.TOMLDecodeError as error:
        raise InputError(_place_of(error)) from None
    except (RecursionError, ValueError):  # nested too deep, or a number of thousands of digits
        raise InputError("It is not a lesson.") from None
    if document.get("format") != FORMAT:
        raise InputError(f'It is not a lesson: those begin with format = "{FORMAT}".')
    if type(version := document.get("version")) is int and version > VERSION:
        raise InputError("It is from a newer version of Naive Bayes Lab. Update this one.")
    return document


def _place_of(error: tomli.TOMLDecodeError) -> str:
    if FORMAT not in error.doc:
        return "It is not a lesson."
    before = error.doc[: error.pos]
    in_a_step = before.rfind("\n[[steps]]") > before.rfind("\n[corpora")
    step = before.count("\n[[steps]]")
    where = f"Step {step}, line" if in_a_step else "Line"
    return f"{where} {error.lineno}: {error.msg:.100}. Was the file cut short, or edited?"


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _corpus(name: str, table: Any) -> OwnCorpus:
    if name in SAMPLES or not name:
        raise InputError("It needs a name of its own, which no sample has.")
    check_fields(table, {"rows": list, "unscored": list} | dict.fromkeys(TOLD, str), ["rows"])
    for number, row in enumerate(table["rows"], start=1):
        match row:
            case [str(), str()]:
                continue
        raise InputError(f'Row {number} must be written ["label", "text"].')
    labels, texts = zip(*table["rows"], strict=True)
    unscored = table.get("unscored", [])
    if not all(type(row) is int and 0 <= row < len(texts) for row in unscored):
        raise InputError("“unscored” must list rows by their place, from 0.")
    corpus = Corpus(texts, labels, unscored)
    for side in table.keys() & {"positive", "negative"}:
        check_among(table[side], corpus.classes, "class")
    return OwnCorpus(corpus, *map(table.get, TOLD))
