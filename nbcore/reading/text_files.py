"""One text file as a table, whichever way it is laid out."""

import re
from dataclasses import replace
from functools import partial
from itertools import islice

from nbcore.errors import InputError
from nbcore.reading.decoding import decode
from nbcore.reading.delimited import read_delimited
from nbcore.reading.formats import JSON_SUFFIXES
from nbcore.reading.marked import read_marked
from nbcore.reading.records import read_json
from nbcore.reading.table import Declared, Table
from nbcore.reading.tools import own, r, weka
from nbcore.text.formulas import is_our_csv

JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*([{\]]|\[\s*["\d]|"[^"]*"\s*[,\]]))')
# A line in which every quote is round a whole cell, or is doubled inside one.
WELL_QUOTED = re.compile(r'(?:[^"]++|(?<![^,;|\t ])"(?:[^"]++|"")*+"(?![^,;|\s]))*+')


def read_text(data: bytes, suffix: str, encoding: str | None, separator: str | None) -> Table:
    lines, encoding, damaged = decode(data, encoding)
    if not any(map(str.strip, lines)):
        raise InputError("The file is empty.")
    table = None if separator is not None or is_our_csv(data) else _self_describing(lines, suffix)
    table = table or _delimited(lines, suffix, separator, data)
    return replace(table, encoding=encoding, damaged=damaged)


def _self_describing(lines: list[str], suffix: str) -> Table | None:
    top = [line[:2000] for line in lines[:200] if line.strip()]
    if suffix in JSON_SUFFIXES or (suffix != ".csv" and JSON_START.match("".join(top))):
        return read_json(lines)
    return read_marked(lines, top, suffix) if top else None


def _delimited(lines: list[str], suffix: str, separator: str | None, data: bytes) -> Table:
    ours = is_our_csv(data)
    if separator in (None, ",") and (table := weka.from_lines(lines)):
        return table
    if b"\\" in data and separator != "" and not ours:
        lines = _without_backslash_quotes(lines)
    if by_r := r.separator_of(lines):
        lines = r.with_full_header(lines, by_r)
        lines = r.without_missing(lines, by_r) if b"NA" in data else lines
    separator = "," if ours and separator is None else separator
    table = read_delimited(lines, separator, is_csv=suffix in {".csv", ".tsv"})
    table = replace(table, declared=Declared(marks_missing=bool(by_r)))
    return own.from_csv(table) if ours else table


def _without_backslash_quotes(lines: list[str]) -> list[str]:
    """R's write.table, Spark and MySQL put a backslash before a quote that is inside quotes."""
    some = list(islice((line for line in lines if '\\"' in line), 200))
    # R leaves backslashes as they are, which shows where one stands before an ordinary character.
    by_r = any(re.search(r'\\[^"nrtN0]', line.replace("\\\\", "")) for line in some)
    doubled = partial(_doubled, r'\\(")' if by_r else r'\\([\\"])')
    escaped = sum(bool(WELL_QUOTED.fullmatch(doubled(line))) for line in some)
    if escaped <= sum(bool(WELL_QUOTED.fullmatch(line)) for line in some):
        return lines
    return list(map(doubled, lines))


def _doubled(escape: str, line: str) -> str:
    return re.sub(escape, lambda found: '""' if found[1] == '"' else "\\", line)
