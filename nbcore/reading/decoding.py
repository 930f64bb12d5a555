"""Bytes to lines. chardet names the encoding, and its confidence says when to ask instead."""

import io
from codecs import BOM_UTF8
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.reading.choices import Candidate, Problem
from nbcore.reading.table import MAX_CELLS, Remark, Table

ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "mac-roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255"),
    *("cp1256", "cp1257", "cp874", "koi8-r", "gb18030", "big5", "cp932", "euc-jp", "cp949"),
)
# Plain ASCII can look like the first two, and a small Windows file like the others.
NEVER_MEANT = (
    "utf-7",
    "hz",
    "mac-cyrillic",
    "mac-greek",
    "mac-iceland",
    "mac-latin2",
    "mac-turkish",
)
LEAST_CONFIDENCE = 0.01  # small sound files score about 0.04, and gibberish 0.001
MAX_LINES = MAX_CELLS // 2
NOT_CONTROLS = b"\t\n\r" + bytes(range(32, 256))
LOST = "\ufffd"


class Decoded(NamedTuple):
    lines: list[str]  # with their endings
    encoding: str
    damaged: tuple[Remark, ...] = ()  # the lines in which a stray byte was replaced


class UnclearEncoding(InputError):
    """chardet has too little confidence in every encoding."""

    def __init__(self, question: Problem) -> None:
        super().__init__(question.message_for_programs)
        likeliest = question.candidates[0].title
        self.table = Table([], [], names=(), encoding=likeliest, question=question)


def likely_encodings(data: bytes) -> dict[str, float]:
    """chardet's confidence in each, the likeliest first. Empty if this is not text."""
    import chardet

    ranking = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        max_bytes=len(data) + 1,  # the only accent may be on the last line
        exclude_encodings=NEVER_MEANT,
        compat_names=False,
    )
    return {name: found["confidence"] for found in ranking if (name := found["encoding"])}


def decode(data: bytes, encoding: str | None) -> Decoded:
    # Loading chardet takes longer than reading a megabyte, and it would say the same.
    if not (encoding or data.startswith(BOM_UTF8) or data.translate(None, NOT_CONTROLS)):
        with suppress(UnicodeDecodeError):
            return Decoded(_lines(data, "utf-8", "strict"), "ascii" if data.isascii() else "utf-8")
    if not encoding:
        ranking = likely_encodings(data)
        if not ranking:
            raise InputError("This is not a text file or a workbook. Save it as CSV or .xlsx.")
        encoding = next(iter(ranking))
        if ranking[encoding] < LEAST_CONFIDENCE:
            raise UnclearEncoding(_question(data, ranking))
    try:
        return Decoded(_lines(data, encoding, "strict"), encoding)
    except UnicodeDecodeError:
        if decoded := _despite_stray_bytes(data, encoding):
            return decoded
    except (UnicodeError, LookupError):
        pass
    raise InputError(f"The file is not in the encoding {encoding}: choose another.")


def _lines(data: bytes, encoding: str, errors: str) -> list[str]:
    text = io.TextIOWrapper(io.BytesIO(data), encoding, errors, newline="")
    lines = list(islice(text, MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise InputError(f"There are more than {MAX_LINES:,} lines, the limit. Use a part of them.")
    lines[:1] = [line.removeprefix("\ufeff") for line in lines[:1]]
    return lines


def _despite_stray_bytes(data: bytes, encoding: str) -> Decoded | None:
    """None if the encoding loses most of what is not ASCII."""
    try:
        lines = _lines(data, encoding, "replace")
    except UnicodeError:
        return None
    text = "".join(lines)
    if 2 * text.count(LOST) > len(text) - len(text.encode("ascii", "ignore")):
        return None
    reason = f"has a byte that is not {encoding}: it was read as {LOST}"
    damaged = (
        Remark(number, f"line {number}", reason, line[:200])
        for number, line in enumerate(lines, start=1)
        if LOST in line
    )
    return Decoded(lines, encoding, tuple(damaged))


def _question(data: bytes, likely: Iterable[str]) -> Problem:
    """The same line in each encoding, and in UTF-8, which chardet rules out for one stray byte."""
    line = next((line for line in data.splitlines() if not line.isascii()), data)[:600]
    offered = ["utf-8"] if _despite_stray_bytes(data, "utf-8") else []
    by_result: dict[str, str] = {}
    for encoding in (*offered, *islice(likely, 2), "cp1252"):
        by_result.setdefault(line.decode(encoding, "replace")[:120], encoding)
    candidates = (
        Candidate(encoding, {"encoding": encoding}, ((shown, ""),))
        for shown, encoding in by_result.items()
    )
    return Problem("question", "The encoding is unclear. Which one reads right?", tuple(candidates))
