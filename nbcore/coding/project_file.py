"""A project as one JSON file. docs/api.md describes it; a new layout needs a new VERSION."""

import json
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any, NamedTuple, get_args

from nbcore.coding.project import Project
from nbcore.coding.sheet import Sheet
from nbcore.coding.work import How, Label, Work
from nbcore.corpus import MAX_CLASSES, MAX_ROWS, Corpus
from nbcore.errors import InputError
from nbcore.reading.table import SURROGATE, check_bytes
from nbcore.recipe import Recipe
from nbcore.text.labels import lookalikes

FORMAT, VERSION, SUFFIX = "naive-bayes-lab-project", 1, ".nblab"
DAMAGED = "This project file is damaged: {}. Open an earlier copy of it."
SEARCH_FIGURES = ("tried", "sample", "before", "after")

Json = dict[str, Any]


class Saved(NamedTuple):
    project: Project
    recipe: Recipe
    teacher: tuple[str, Corpus] | None = None  # with its name


def is_project_file(name: str, data: bytes) -> bool:
    """It may have been renamed, or saved again by an editor."""
    marks = (f'"{FORMAT}"'.encode(encoding) for encoding in ("utf-8", "utf-16-le"))
    is_json = b"{" in data[:8]
    return name.lower().endswith(SUFFIX) or (is_json and any(mark in data for mark in marks))


def write(saved: Saved) -> bytes:
    (project, recipe, teacher), borrowed = saved, None
    if teacher:
        borrowed = {"name": teacher[0], "texts": teacher[1].texts, "labels": teacher[1].labels}
    work = work_to_json(project.work)
    del work["name"], work["texts_digest"]  # they follow from the sheet
    whole = {"format": FORMAT, "version": VERSION, "work": work, "recipe": recipe.changes()}
    whole |= {"teacher": borrowed, "sheet": sheet_to_json(project.sheet)}
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def read(data: bytes) -> Saved:
    check_bytes(len(data) // 2)  # quotes and labels make it larger than the sheet's own file
    try:
        whole = json.loads(data)
        _require(whole["format"] == FORMAT and whole["version"] >= 1)
        saved = _saved(whole) if whole["version"] == VERSION else None
    except json.JSONDecodeError as error:
        where = f"it is cut short or changed at line {error.lineno:,}, column {error.colno:,}"
        raise InputError(DAMAGED.format(where)) from None
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        raise InputError(DAMAGED.format("a part is missing, or has been changed")) from None
    if saved is None:
        raise InputError("This project file was saved by a newer Naive Bayes Lab. Upgrade it.")
    return saved


def sheet_to_json(sheet: Sheet) -> Json:
    written = {field.name: getattr(sheet, field.name) for field in fields(sheet)}
    if not sheet.numbers:
        del written["numbers"]
    return written


def sheet_from_json(written: Json) -> Sheet:
    sheet = Sheet(**written)
    for part in (sheet.columns, sheet.text_columns, sheet.given, *sheet.lines):
        _require(isinstance(part, list | tuple) and _are_texts(part))
    _require(_are_texts([sheet.name, sheet.label_column, *sheet.left_out]))
    _require(_are_counts([*sheet.left_out.values(), *sheet.numbers]))
    _require(len(sheet.numbers) in (0, len(sheet)))
    _require(all(len(line) == len(sheet.columns) for line in sheet.lines))
    _require(0 < len(sheet.texts) == len(sheet) <= MAX_ROWS)
    return sheet


def work_to_json(work: Work) -> Json:
    places: dict[str | None, int] = {name: place for place, name in enumerate(work.classes)}
    labels = [
        [row, places.get(name), places.get(first), how, int(checked)]
        for row, (name, first, how, checked) in work.labels.items()
    ]
    withdrawn = [[row, places[name]] for row, name in work.withdrawn.items()]
    return vars(work) | {"labels": labels, "withdrawn": withdrawn}


def work_from_json(written: Json) -> Work:
    classes = tuple(written["classes"])
    names: dict[int | None, str | None] = {None: None} | dict(enumerate(classes))
    labels = {
        row: Label(names[name], names[first], how, bool(checked))
        for row, name, first, how, checked in written["labels"]
    }
    withdrawn = {row: dict(enumerate(classes))[name] for row, name in written.get("withdrawn", ())}
    read: Json = {"classes": classes, "labels": labels, "withdrawn": withdrawn}
    read["revisions"] = tuple(written.get("revisions", ()))
    work = Work(**written | read)
    _require(len(labels) == len(written["labels"]) and work.seed < 2**32)
    _require(_are_counts([work.seed, *labels, *withdrawn]))
    _require(all(label.how in get_args(How) for label in labels.values()))
    _require(all((label.name is None) == (label.first is None) for label in labels.values()))
    _require(_are_texts([*classes, *work.renamed, *work.revisions]))
    _require(all(classes) and not lookalikes(classes))
    _require(len(set(classes)) == len(classes) <= MAX_CLASSES)
    _require(set(work.renamed.values()) <= set(classes))
    _require(type(work.borrows) is bool and type(work.file_is_random) in (bool, type(None)))
    if work.search is not None:
        _require(all(type(work.search[name]) in (int, float) for name in SEARCH_FIGURES))
        Recipe(**work.search["recipe"])
    return work


def _saved(whole: Json) -> Saved:
    sheet, teacher = sheet_from_json(whole["sheet"]), whole["teacher"]
    work = work_from_json(whole["work"] | {"name": sheet.name, "texts_digest": sheet.texts_digest})
    _require(max(work.labels, default=0) < len(sheet) and work.moved_to(sheet) == work)
    if teacher is not None:
        _require(_are_texts([teacher["name"], *teacher["texts"], *teacher["labels"]]))
        teacher = teacher["name"], Corpus(teacher["texts"], teacher["labels"])
    project = Project(sheet, replace(work, borrows=teacher is not None))
    return Saved(project, Recipe(**whole["recipe"]), teacher)


def _are_texts(values: Iterable[str]) -> bool:
    joined = "".join(values)  # anything else is a TypeError
    return joined.isascii() or not SURROGATE.search(joined)


def _are_counts(values: Iterable[int]) -> bool:
    return all(type(each) is int and each >= 0 for each in values)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("not as it was written")
