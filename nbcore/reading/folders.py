"""Several files as one table: a sub-folder for each class, or a file for each class."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath

from nbcore.corpus import MAX_CLASSES
from nbcore.errors import InputError
from nbcore.reading import names
from nbcore.reading.delimited import decode, detect_encoding, read_lines
from nbcore.reading.formats import TABLE_SUFFIXES, refusal, suffix_of
from nbcore.reading.meaning import NO_HEADER, Choices, Reading, interpret
from nbcore.reading.table import Remark, Row, Table, check_cells, check_rows

Files = dict[str, bytes]  # by path, with "/" between folders
ReadFile = Callable[[str, bytes], Table]

HIDDEN = re.compile(r"(^|/)(\.[^./]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
PAPERWORK = re.compile(r"(^|[/.])(read_?me|licen[cs]e|copying|citation|changelog)[^/]*$", re.I)


def read_files(files: Files, read_file: ReadFile, encoding: str | None) -> Table:
    skipped, usable = [], {}
    for path in sorted(files):
        if HIDDEN.search(path):
            continue
        if reason := refusal(path, files[path]):
            skipped.append(Remark(0, path, reason))
        elif PAPERWORK.search(path):
            skipped.append(Remark(0, path, "describes the data"))
        elif not files[path].strip():
            skipped.append(Remark(0, path, "the file is empty"))
        else:
            usable[path] = files[path]
    if not usable:
        why = f" {skipped[0].place}: {skipped[0].reason}" if skipped else ""
        raise InputError(f"There are no text files or tables among these files.{why}")

    tables = sum(suffix_of(path) in TABLE_SUFFIXES for path in usable)
    level = _class_level(usable)
    if len(usable) == 1:
        table = read_file(*next(iter(usable.items())))
    elif len(usable) > MAX_CLASSES or (level is not None and tables <= len(usable) / 2):
        table = _file_per_text(usable, level, encoding)
    else:
        table = _stack(usable, read_file, level, encoding)
    return replace(table, skipped=(*skipped, *table.skipped))


def _class_level(files: Files) -> int | None:
    """How deep the class folders lie: where the folders first differ, train and test apart."""
    folders = {tuple(path.split("/")[:-1]) for path in files}
    for level in range(max(map(len, folders))):
        found = {folder[level].lower() for folder in folders if len(folder) > level}
        if len(found - names.SPLITS) > 1:
            return level
    return None


def _file_per_text(files: Files, level: int | None, encoding: str | None) -> Table:
    # Asking once for all the files is far quicker, and settles the usual case.
    together = b"\n".join(files.values())
    if not encoding and b"\0" not in together and _is_utf8(together):
        encoding = "utf-8"
    rows, paths, skipped, used = [], [], [], encoding
    for path, data in files.items():
        folders = path.split("/")[:-1]
        if level is not None and len(folders) <= level:
            skipped.append(Remark(0, path, "not in a class folder"))
            continue
        try:
            lines, used = decode(data, encoding)
        except InputError as error:
            skipped.append(Remark(0, path, str(error)))
            continue
        label = (
            "" if level is None or folders[level].lower() in names.UNLABELLED else folders[level]
        )
        rows.append(["".join(lines).strip(), label, path])
        paths.append(path)
    columns = ("text", "label", "file")
    return Table("files", rows, [0] * len(rows), "line", columns, paths, tuple(skipped), used)


def _is_utf8(data: bytes) -> bool:
    return data.isascii() or detect_encoding(data) in {"utf-8", "utf-8-sig"}


def _stack(files: Files, read_file: ReadFile, level: int | None, encoding: str | None) -> Table:
    """Tables with labels of their own are put end to end. Otherwise each file is a class."""
    readings: dict[str, Reading] = {}
    skipped: list[Remark] = []
    rows_seen = cells_seen = 0
    for path, data in files.items():
        try:
            table = read_file(path, data)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        reading = interpret(table)
        is_table = suffix_of(path) in TABLE_SUFFIXES or table.separator == "\t"
        if table.separator is not None and not is_table and not reading.corpus:
            lines, used = decode(data, encoding)
            reading = interpret(replace(read_lines(lines), encoding=used), Choices(NO_HEADER))
        readings[path] = reading
        check_rows(rows_seen := rows_seen + len(reading.rows))
        check_cells(cells_seen := cells_seen + len(reading.rows) * len(reading.columns))

    labelled = {path: reading for path, reading in readings.items() if _has_labels(path, reading)}
    if labelled:
        skipped += [Remark(0, path, "has no labels") for path in readings if path not in labelled]
    classes = _class_names(list(files), level)
    chosen = labelled or readings
    # The columns that all the files share stay on offer, besides each file's own best guesses.
    shared = Counter(name for reading in chosen.values() for name in _other_columns(reading))
    others = [name for name, count in shared.items() if count == len(chosen)]
    rows: list[Row] = []
    lines_at: list[int] = []
    paths: list[str] = []
    for path, reading in chosen.items():
        positions = [reading.columns.index(name) for name in others]
        for text, label, row in zip(reading.texts, reading.labels, reading.rows, strict=True):
            label = label if labelled else classes[path]
            rows.append([text, label, path, *(row[position] for position in positions)])
        lines_at += reading.lines
        paths += [path] * len(reading.rows)
        left_out = (remark for remark in reading.account.left_out if remark.reason != "no label")
        skipped += [replace(remark, place=f"{path}, {remark.place}") for remark in left_out]
    used_encoding = next(iter(chosen.values())).table.encoding
    columns = ("text", "label", "file", *others)
    return Table("files", rows, lines_at, "line", columns, paths, tuple(skipped), used_encoding)


def _has_labels(path: str, reading: Reading) -> bool:
    """Whether a file brings its labels, as opposed to having some column that repeats."""
    if not reading.found_labels or names.words_in(reading.text_columns[0]) <= names.NEITHER:
        return False
    words, stem = names.words_in(reading.label_column), PurePosixPath(path).stem.lower()
    if stem in names.CLASSES | names.FLAGS and not stem.isdigit():
        return bool(words & names.LABEL)
    plain = reading.header_row == NO_HEADER or len(reading.columns) == 2 or stem in names.SPLITS
    named = words & (names.LABEL | names.MAYBE_LABEL | names.RATING)
    return bool(named or (plain and reading.corpus))


def _other_columns(reading: Reading) -> list[str]:
    taken = {*reading.text_columns, "text", "label", "file"}
    return [name for name in reading.columns if name.lower() not in taken and name not in taken]


def _class_names(paths: list[str], level: int | None) -> dict[str, str]:
    """pos.txt and neg.txt give pos and neg, and so do reviews.pos and reviews.neg."""
    if level is not None:
        return {path: "".join(path.split("/")[:-1][level : level + 1]) for path in paths}
    if len({PurePosixPath(path).stem for path in paths}) == 1:
        return {path: PurePosixPath(path).suffix[1:] or PurePosixPath(path).stem for path in paths}
    return {path: PurePosixPath(path).stem for path in paths}
