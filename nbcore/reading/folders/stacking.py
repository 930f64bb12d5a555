"""Tables put end to end. Unless they bring labels of their own, each file is a class."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from nbcore.errors import InputError
from nbcore.reading import names, sense
from nbcore.reading.checking import find_problem
from nbcore.reading.choices import NO_HEADER, Choices
from nbcore.reading.classes import UNLABELLED
from nbcore.reading.columns import NAMED_AS_LABEL
from nbcore.reading.decoding import UnclearEncoding, decode
from nbcore.reading.delimited import read_lines
from nbcore.reading.folders import parallel
from nbcore.reading.formats import TABLE_SUFFIXES, suffix_of
from nbcore.reading.meaning import Reading, find_roles, read_rows
from nbcore.reading.table import Declared, ReadFile, Remark, Row, Table, check_cells, check_rows

FILE_CLASS = "name of the file"


Parts = dict[str, Reading]  # by the path of each file


def read_part(path: str, data: bytes, read_file: ReadFile, encoding: str | None) -> Table:
    """One of several files. A plain text file is a table only if that gives it labels."""
    try:
        table = read_file(path, data)
    except UnclearEncoding:
        raise
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if table.separator in (None, "\t") or suffix_of(path) in TABLE_SUFFIXES:
        return table
    roles = find_roles(table, Choices())
    labels = (roles.layout.columns[at] for at in roles.fair_labels)
    if any(len(column.values) > 1 and not sense.not_labels(column) for column in labels):
        return table
    lines, used, damaged = decode(data, encoding)
    return replace(read_lines(lines), names=("text",), encoding=used, damaged=damaged)


def stack(
    tables: Iterable[tuple[str, Table]], classes: dict[str, str], keys: parallel.Keys
) -> Table:
    """`classes` has the class that each file would stand for."""
    parts: Parts = {}
    rows_seen = cells_seen = 0
    for path, table in tables:
        part = parts[path] = read_rows(table, Choices())
        check_rows(rows_seen := rows_seen + len(part.rows))
        check_cells(cells_seen := cells_seen + len(part.rows) * len(part.columns))
    labelled = _labelled(parts, classes)
    used = labelled or parts
    first, alike = next(iter(used.values())), _are_alike(used.values())
    columns = first.columns if alike else _shared_columns(used, bool(labelled))
    rows = [
        row
        for part in used.values()
        for row in (map(list, part.rows) if alike else _rows(part, columns))
    ]
    paths = [path for path, part in used.items() for _ in part.rows]
    said = first.table.declared if alike else Declared(texts={"text"}, labels={"label"})
    said = replace(said, titles=(), verbatim=False)

    if labelled:
        parallel.name_classes(rows, first.roles.label if alike else 1, keys)
    else:
        _check_classes(parts)
        title = FILE_CLASS if len(columns) > 1 or "label" in columns else "label"
        columns = (*columns, title)
        for row, path in zip(rows, paths, strict=True):
            row.append(classes[path])
        if not alike or {name.lower() for name in classes.values()} <= names.CLASSES | names.FLAGS:
            said = replace(said, labels={title})
    for row, path in zip(rows, paths, strict=True):
        row.append(path)
    skipped = [Remark(0, path, "has no labels") for path in parts if path not in used]
    skipped += [Remark(0, path, "names the classes") for path in keys]
    for path, part in used.items():
        # A row with no label is still among the texts, so it is reported later.
        skipped += [one.within(path) for one in part.account.left_out if one.reason != UNLABELLED]
    return Table(
        rows,
        [line for part in used.values() for line in part.lines],
        names=(*columns, "file"),
        files=paths,
        skipped=tuple(skipped),
        encoding=first.table.encoding,
        declared=said,
        damaged=tuple(one.within(path) for path in used for one in used[path].table.damaged),
    )


def _are_alike(parts: Collection[Reading]) -> bool:
    """Whether the same columns mean the same in all. Without a header, that rests on the guess."""
    named = all(column.name for part in parts for column in part.roles.layout.columns[1:])
    return len({(part.columns, named or part.text_columns) for part in parts}) == 1


def _labelled(parts: Parts, classes: dict[str, str]) -> Parts:
    # Files that differ only in a number are batches or years, more likely than classes.
    different = {re.sub(r"\d+", "", name) for name in classes.values()}
    by_class = len(different) > 1 and _are_alike(parts.values())
    found = {path: part for path, part in parts.items() if _has_labels(path, part, by_class)}
    return {
        path: part
        for path, part in found.items()
        if not any(_lacks_label(part, other) for other in found.values())
    }


def _has_labels(path: str, reading: Reading, by_class: bool) -> bool:
    """Whether a file brings its labels, as opposed to having some column that repeats."""
    roles = reading.roles
    if roles.label is None or not roles.texts or not reading.found_labels:
        return False
    text, label = roles.layout.columns[roles.texts[0]], roles.layout.columns[roles.label]
    if text.is_named_otherwise or sense.not_texts(text):  # a sample submission
        return False
    rank = max(roles.layout.columns[at].label_rank for at in roles.fair_labels)
    stem = PurePosixPath(path).stem.lower()
    if stem in names.CLASSES | names.FLAGS and not stem.isdigit():
        return rank >= NAMED_AS_LABEL
    if rank > 1 or reading.table.declared.labels or (rank and not by_class):
        return True
    plain = reading.header_row == NO_HEADER or len(reading.columns) == 2 or names.split_in(stem)
    varies = len(reading.found_labels) > 1 or names.split_in(stem)
    return bool(plain and varies and not sense.not_labels(label))


def _check_classes(parts: Parts) -> None:
    """A file of ids or numbers is no class: these are tables that refer to one another."""
    for path, part in parts.items():
        roles = part.roles
        if roles.texts and (what := sense.not_texts(roles.layout.columns[roles.texts[0]])):
            raise InputError(
                f"No file holds both texts and labels, and {path} holds {what}, not the texts of "
                "a class. Join the files into one table, with each label beside its text."
            )


def _lacks_label(part: Reading, other: Reading) -> bool:
    """A test file often has all the columns of the training file but its label."""
    own, all_columns = set(part.columns), set(other.columns)
    named = other.header_row != NO_HEADER or other.table.names is not None
    return named and own < all_columns and other.label_column not in own


def _shared_columns(parts: Parts, labelled: bool) -> tuple[str, ...]:
    """For files that differ: each one's own text and label, and the other columns that all have."""
    for path, part in parts.items() if labelled else []:
        problem = find_problem(part, Choices())
        if problem and problem.kind in ("question", "several labels"):
            advice = "Open it on its own, or give all the files the same columns."
            raise InputError(f"{path}: {problem.message} {advice}")
    others = [
        name
        for name in next(iter(parts.values())).columns
        if name.lower() not in ("text", "label", "file")
        and all(name in part.columns and name not in part.text_columns for part in parts.values())
    ]
    return ("text", *["label"] * labelled, *others)


def _rows(part: Reading, columns: tuple[str, ...]) -> Iterable[Row]:
    own = {"text": part.roles.texts[0] if part.roles.texts else 0, "label": part.roles.label or 0}
    places = [own[name] if name in own else part.columns.index(name) for name in columns]
    return ([row[at] for at in places] for row in part.rows)
