"""A file of texts beside a file of their labels, as shared tasks and notebooks save them.

A third file may be the key to numbered labels: `0<tab>anger`, a list of names, or JSON.
"""

import contextlib
import json
import re
from pathlib import PurePosixPath

from nbcore.errors import InputError
from nbcore.reading import names
from nbcore.reading.decoding import decode
from nbcore.reading.formats import TABLE_SUFFIXES, WORKBOOK_SUFFIXES, suffix_of
from nbcore.reading.guessing import guess_layout
from nbcore.reading.table import (
    Declared,
    Files,
    ReadFile,
    Row,
    Table,
    as_cell,
    as_wide_as,
    check_rows,
)

Keys = dict[str, dict[str, str] | list[str]]  # by path: the name of each number, or just the names

LABELS = {"label", "labels", "y", "target", "targets", "gold", "lbl"}
TEXTS = names.TEXT | {"x", "in", "seq", "txt", "csv", "tsv", "docs", "inputs", "sents"}
KEY = {"mapping", "map", "classes", "names", "id2label", "label2id", "categories", *LABELS}
NUMBERED_NAME = re.compile(r"(-?\d+)\s*[\t,:= ]\s*([^\t]+).*|([^\t,:]+?)\s*[\t,:=]\s*(-?\d+)")


def find_pairs(files: Files) -> dict[str, str]:
    """The file of labels for each file of texts that has one."""
    common = set.intersection(*(names.words_in(path) for path in files))
    words = {path: names.words_in(path) - common for path in files}
    # A folder called gold or y may be a class.
    telling = {path: names.words_in(PurePosixPath(path).name) | {"labels"} for path in files}
    named = (path for path in files if words[path] & telling[path] & LABELS)
    labels = [path for path in named if _holds_labels(files[path])]
    if not labels and len(files) == 2:  # whatever their names are
        texts, other = sorted(files, key=lambda path: -len(files[path]))
        cells = files[other].split()
        lined_up = len(cells) == _count_lines(files[other]) == _count_lines(files[texts])
        sentences = files[texts].count(b" ") > len(cells)
        repeats = 2 * len(set(cells)) <= len(cells)
        return {texts: other} if lined_up and sentences and repeats else {}
    pairs = {}
    for path in labels:
        own = words[path] - LABELS - TEXTS
        partners = [other for other in files if other not in labels and own <= words[other]]
        partners.sort(key=lambda other: len(words[other] - own - TEXTS))
        lined_up_with = [p for p in partners if _count_lines(files[p]) == _count_lines(files[path])]
        lines = [re.split(rb"[,\t]", line)[-1] for line in files[path].strip().splitlines()[:500]]
        # With no label twice, and no file as long, this is a list of the classes.
        if partners and (lined_up_with or own or 1 < len(set(lines)) < len(lines)):
            pairs[(lined_up_with or partners)[0]] = path
    return pairs


def join(files: Files, texts: str, labels: str, read_file: ReadFile, encoding: str | None) -> Table:
    """Side by side: by the ids in the first column if both have them, else line by line."""
    left = _read(texts, files[texts], read_file, encoding)
    right = _read(labels, files[labels], read_file, encoding)
    layout = guess_layout(left)
    width = len(layout.names)
    rows = [as_wide_as(row, width) for row in left.rows[layout.start :]]
    given, titles = right.rows, right.titles
    has_header = len(given) == len(rows) + 1 or any(map(names.is_column_name, titles))
    if right.names is None and has_header:
        given = given[1:]
    ids = {row[0]: row[1:] for row in given} if len(titles) > 1 else {}
    if width > 1 and len(ids) == len(given) and any(row[0] in ids for row in rows):
        found = [ids.get(row[0], []) for row in rows]
    elif len(given) == len(rows):
        found = [row[1:] if len(ids) == len(given) else row for row in given]
    else:
        raise InputError(
            f"{texts} has {len(rows):,} texts but {labels} has {len(given):,} labels: "
            "each text needs exactly one."
        )
    count = max(map(len, found), default=1)
    added = ("label",) if count < 2 else tuple(titles[-count:])
    if "label" in layout.names:
        added = tuple(f"{name} ({PurePosixPath(labels).name})" for name in added)
    return Table(
        [row + as_wide_as(cells, len(added)) for row, cells in zip(rows, found, strict=True)],
        left.lines[layout.start :],
        names=(*layout.names, *added),
        skipped=left.skipped,
        encoding=left.encoding,
        declared=Declared(labels=added),
        damaged=left.damaged,
    )


def find_keys(files: Files, pairs: dict[str, str], encoding: str | None) -> Keys:
    """Only beside files that can have numbered labels: elsewhere, classes.txt is a class."""
    keys: Keys = {}
    others = {path: data for path, data in files.items() if path not in {*pairs, *pairs.values()}}
    for path, data in others.items():
        words = names.words_in(PurePosixPath(path).stem)
        named = words and words <= KEY | names.LABEL | {"class", "to", "id", "list"}
        small = len(data) < 20_000 and suffix_of(path) not in WORKBOOK_SUFFIXES
        if named and small and (key := _key(decode(data, encoding).lines)):
            keys[path] = key
    data_files = [path for path in files if path not in keys]
    numbered = pairs or any(suffix_of(p) in TABLE_SUFFIXES or names.split_in(p) for p in data_files)
    return keys if numbered else {}


def name_classes(rows: list[Row], label: int | None, keys: Keys) -> None:
    """Put the names in place of the numbers, if the key has one for each."""
    if not keys or label is None:
        return
    key, *others = keys.values()
    homes = {PurePosixPath(path).parent for path in keys}
    if len(homes) > 1 and any(other != key for other in others):
        some = ", ".join(sorted(home.name for home in homes)[:10])
        raise InputError(
            f"These are several data sets with different classes ({some}): choose one."
        )
    found = {row[label].strip() for row in rows} - {"", "-1"}
    if isinstance(key, list):  # counted from 0, or from 1
        first = 0 if "0" in found else 1 if str(len(key)) in found else None
        key = {} if first is None else {str(n): name for n, name in enumerate(key, start=first)}
    if found <= key.keys():
        for row in rows:
            row[label] = key.get(row[label].strip(), row[label])


def _key(lines: list[str]) -> dict[str, str] | list[str]:
    with contextlib.suppress(ValueError, RecursionError):
        match json.loads("".join(lines)):
            case dict(pairs) if all(map(str.isdigit, pairs)):
                return {number: as_cell(name) for number, name in pairs.items()}
            case dict(pairs) if all(isinstance(number, int) for number in pairs.values()):
                return {str(number): as_cell(name) for name, number in pairs.items()}
            case list(items) if all(isinstance(item, str) for item in items):
                return list(map(as_cell, items))
        return []
    filled = [line.strip() for line in lines if line.strip()]
    found = list(map(NUMBERED_NAME.fullmatch, filled))
    if len(filled) < 2 or len(set(filled)) < len(filled) or max(map(len, filled)) > 80:
        return []
    if all(found[1:]):  # the first line may be a header
        return {one[1] or one[4]: (one[2] or one[3]).strip() for one in found if one}
    return filled if all(len(line.split()) < 5 for line in filled) else []


def _holds_labels(data: bytes) -> bool:
    lines = data[:20_000].splitlines()[:-1] or data.splitlines()
    last_cells = [re.split(rb"[,\t]", line)[-1] for line in lines]
    short = sum(map(len, last_cells)) < 40 * len(lines)
    few_words = data[:20_000].count(b" ") < 2 * len(lines)
    return short and few_words and len(data.split(None, 1)) > 1 and data[:1] != b"{"


def _count_lines(data: bytes) -> int:
    return len(data.rstrip().splitlines())


def _read(path: str, data: bytes, read_file: ReadFile, encoding: str | None) -> Table:
    """A plain file keeps its empty lines, which hold the others in place."""
    if suffix_of(path) in TABLE_SUFFIXES:
        return read_file(path, data)
    lines, used, damaged = decode(data, encoding)
    while lines and not lines[-1].strip():
        lines.pop()
    check_rows(len(lines))
    start = int(bool(lines) and lines[0].strip().lower() in ("text", "texts", "label", "labels"))
    rows = [[line.rstrip("\r\n")] for line in lines[start:]]
    numbers = range(start + 1, len(lines) + 1)
    return Table(rows, numbers, names=("text",), encoding=used, damaged=damaged)
