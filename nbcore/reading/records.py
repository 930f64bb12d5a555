"""JSON and JSON Lines, whichever way the records are laid out."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from nbcore.errors import InputError
from nbcore.reading import names
from nbcore.reading.table import (
    Declared,
    Remark,
    Table,
    as_cell,
    as_table,
    check_cells,
    check_columns,
    check_rows,
)
from nbcore.reading.tools import known_records
from nbcore.reading.tools.shapes import Records

# Numbers stay as they were typed.
_parse = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
).decode


def read_json(lines: list[str]) -> Table:
    """One JSON document, or one on each line."""
    text = "".join(lines)
    check_cells(sum(map(text.count, ",[{")))
    try:
        try:
            document = _parse(text)
        except json.JSONDecodeError as error:
            return _read_json_lines(lines, error)
        return _read_document(document)
    except RecursionError:
        raise InputError("The JSON is nested too deeply. Save it as a list of records.") from None


def _read_document(document: Any) -> Table:
    records: Records = []
    splits: list[str] = []
    for split, part in _splits(document).items():
        for record in (one for found in _find_records(part) for one in _one_per_text(found)):
            records.append((len(records) + 1, record))
            splits.append(split)
            check_rows(len(records))
    table = _tabulate("record", records)
    files = [splits[line - 1] for line in table.lines] if any(splits) else ()
    return replace(table, files=files)


def _splits(document: Any) -> dict[str, Any]:
    """The parts of {"train": ..., "test": ...}, or else the whole document, under no name."""
    if isinstance(document, dict):
        parts = {key: part for key, part in document.items() if isinstance(part, list | dict)}
        splits = {as_cell(key): part for key, part in parts.items() if names.split_in(key)}
        # train_labels is a column and train_pos a class; so is "training" among other topics.
        special = any(names.words_in(key) & (names.LABEL | names.CLASSES | {"y"}) for key in splits)
        records = all(map(_holds_records, splits.values())) and 2 * len(splits) >= len(parts)
        if splits and not special and (records or len(splits) == len(parts)):
            return splits
    return {"": document}


def _read_json_lines(lines: list[str], whole: json.JSONDecodeError) -> Table:
    records: Records = []
    broken: list[Remark] = []
    for number, line in enumerate(lines, start=1):
        if line.strip():
            check_rows(len(records) + len(broken))
            try:
                records.append((number, _parse(line.strip().removesuffix(","))))
            except json.JSONDecodeError:
                broken.append(Remark(number, f"line {number}", "not valid JSON", line[:200]))
    if len(broken) >= len(records):
        raise InputError(
            f"The JSON is broken at line {whole.lineno}, column {whole.colno} ({whole.msg}). "
            "Mend it, or save the texts as CSV."
        )
    return _tabulate("line", records, tuple(broken))


def _find_records(document: Any) -> Iterable[Any]:
    """The records, whichever way the document is laid out."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if known_records([(1, document)]):  # an export of one text
        return [document]
    parts = {key: part for key, part in document.items() if isinstance(part, list | dict)}
    if isinstance(parts.get("columns"), list) and isinstance(parts.get("data"), list):
        header = list(map(as_cell, parts["columns"]))  # pandas' "split" layout
        return (dict(zip(header, _values(row), strict=False)) for row in parts["data"])
    if not parts:
        if any(map(names.is_column_name, document)):
            return [document]
        return ([text, label] for text, label in document.items())
    flat = {key: part for key, part in parts.items() if not _holds_records(part)}
    if len(flat) == len(parts) > 1:
        return _from_flat_parts(flat)
    lists = {key: part for key, part in parts.items() if key not in flat and isinstance(part, list)}
    shapes = {tuple(part[0]) if isinstance(part[0], dict) else () for part in lists.values()}
    # A list for each class.
    if len(lists) > 1 and (len(lists) == len(document) or len(shapes) == 1):
        return (
            [*record, key] if isinstance(record, list) else {"group": key, **_fields(record)}
            for key, part in lists.items()
            for record in part
        )
    if not lists and len(parts) > 2 and len(parts) == len(document):
        return parts.values()  # records by their ids
    return _find_records(max(parts.values(), key=lambda part: len(json.dumps(part))))


def _from_flat_parts(parts: dict[str, Any]) -> Iterable[Any]:
    """Lists or dicts of plain values: columns, records by their ids, or the texts of each class."""
    first = next(iter(parts.values()))
    if all(isinstance(part, dict) for part in parts.values()):
        if not all(key.isdigit() for key in first):
            return parts.values()
        ids = dict.fromkeys(key for part in parts.values() for key in part)
        return ({name: part.get(key) for name, part in parts.items()} for key in ids)
    columns = {key: _values(part) for key, part in parts.items()}
    named = [names.words_in(key) for key in columns]
    has_text = any(words & names.TEXT for words in named)
    has_label = any(words & (names.LABEL | names.RATING | {"y"}) for words in named)
    if len(set(map(len, columns.values()))) == 1:
        repeats = any(len(set(map(as_cell, part))) <= len(part) / 2 for part in columns.values())
        if has_label or repeats or (has_text and all(map(names.is_column_name, columns))):
            rows = zip(*columns.values(), strict=True)
            return (dict(zip(columns, row, strict=True)) for row in rows)
    elif has_text and has_label:
        sizes = ", ".join(f"{key} has {len(part):,}" for key, part in columns.items())
        raise InputError(f"The lists differ in length ({sizes}): each text needs one label.")
    return ({"text": text, "label": key} for key, part in columns.items() for text in part)


def _one_per_text(record: Any) -> Iterable[Any]:
    """A chatbot's {"tag": "greeting", "patterns": ["Hi", "Hello"]} holds two texts."""
    for key in ("patterns", "examples", "utterances", "texts"):
        if isinstance(record, dict) and isinstance(record.get(key), list) and record[key]:
            rest = {name: as_cell(value) for name, value in record.items() if name != key}
            return (rest | _fields(text) for text in record[key])
    return [record]


def _fields(record: Any, prefix: str = "") -> dict[str, Any]:
    """{"user": {"name": "x"}} gives {"user.name": "x"}."""
    if not isinstance(record, dict):
        return {"text": record}
    fields: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields.update(_fields(value, f"{prefix[:200]}{key}."))
        else:
            fields[prefix + key] = value
    check_columns(len(fields))
    return fields


def _holds_records(part: Any) -> bool:
    return any(isinstance(value, list | dict) for value in _values(part))


def _values(part: Any) -> list[Any]:
    if isinstance(part, dict):
        return list(part.values())
    return part if isinstance(part, list) else [part]


def _tabulate(unit: str, records: Records, skipped: tuple[Remark, ...] = ()) -> Table:
    records, declared = known_records(records) or (records, Declared())
    columns: dict[str, int] = {}
    titles: list[str] = []

    def rows() -> Iterator[tuple[int, list[str]]]:
        for count, (number, record) in enumerate(records, start=1):
            check_rows(count)
            if isinstance(record, list):
                yield number, list(map(as_cell, record))
                continue
            cells = {}
            for name, value in _fields(record).items():
                position = columns.setdefault(name.strip().casefold(), len(columns))
                titles.extend([as_cell(name)] * (position == len(titles)))
                cells[position] = as_cell(value)
            check_columns(len(titles))
            check_cells(count * len(titles))
            yield number, [cells.get(position, "") for position in range(len(titles))]

    table = as_table(rows(), unit=unit, skipped=skipped, declared=declared)
    return replace(table, names=tuple(titles) or None)  # known only once every row is read
