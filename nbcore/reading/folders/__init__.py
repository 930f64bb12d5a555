"""Several files as one table. Which are data, and is each of them one text or many?"""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath

from nbcore.corpus import MAX_CLASSES
from nbcore.errors import InputError
from nbcore.reading import names, sense
from nbcore.reading.decoding import UnclearEncoding, decode
from nbcore.reading.folders import listed, parallel
from nbcore.reading.folders.stacking import read_part, stack
from nbcore.reading.formats import TABLE_SUFFIXES, refusal, suffix_of
from nbcore.reading.table import Declared, Files, ReadFile, Remark, Table

HIDDEN = re.compile(r"(^|/)(\.[^./]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
PAPERWORK = re.compile(r"(^|[/.])(read_?me|licen[cs]e|copying|citation|changelog)[^/]*$", re.I)
SPLIT_WORD = re.compile(rf"(?<![^\W_])({'|'.join(names.SPLITS)})(?![^\W_])[ _.-]?", re.IGNORECASE)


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
    table = _read_usable(usable, read_file, encoding)
    return replace(table, skipped=(*skipped, *table.skipped))


def _read_usable(files: Files, read_file: ReadFile, encoding: str | None) -> Table:
    if len(files) == 1:
        return read_file(*next(iter(files.items())))
    levels = _class_levels(files)
    if not levels and (table := listed.join(files, read_file, encoding)):
        return table
    if len(files) > MAX_CLASSES:
        return _file_per_text(files, levels, encoding)
    pairs = parallel.find_pairs(files)
    if not pairs and _are_documents(files, levels):
        return _file_per_text(files, levels, encoding)
    keys = parallel.find_keys(files, pairs, encoding)
    tables = (
        (path, parallel.join(files, path, pairs[path], read_file, encoding))
        if path in pairs
        else (path, read_part(path, data, read_file, encoding))
        for path, data in files.items()
        if path not in keys and path not in pairs.values()
    )
    return stack(tables, _class_names([path for path in files if path not in keys], levels), keys)


def _class_levels(files: Files) -> list[int]:
    """The depths at which the folders differ, other than as train and test do."""
    folders = {tuple(path.split("/")[:-1]) for path in files}
    depths = range(max(map(len, folders)))
    seen = ({f[n].lower() for f in folders if f[n:] and not names.is_split(f[n])} for n in depths)
    return [level for level, different in enumerate(seen) if len(different) > 1]


def _are_documents(files: Files, levels: list[int]) -> bool:
    """Whether each file is one text, and not a table or the lines of a class."""
    if sum(suffix_of(path) in TABLE_SUFFIXES for path in files) > len(files) / 2:
        return False
    paths = list(map(PurePosixPath, files))
    stems = {_without_split(path.stem).lower() for path in paths}
    if len(stems) > 1 and stems <= names.CLASSES:
        return False
    lines = [len(data[:100_000].strip().splitlines()) for data in files.values()]
    if levels:  # as pos/all.txt and neg/all.txt are not
        return len({path.parent for path in paths}) < len(paths) or min(lines) < 3
    if 2 * lines.count(1) > len(files) or paths[0].parent.name.lower() in names.CLASSES:
        return True
    words = {word for stem in stems for word in re.findall(r"[^\W\d_]+", stem)}
    tabbed = b"\t" in files[str(paths[0])][:2000]
    if tabbed or words & (names.LABEL | names.MAYBE_LABEL | names.RATING):
        return False
    numbered = all(re.search(r"\d", stem) for stem in stems)
    return numbered and (len(stems) > 10 or all(map(sense.NUMBERED.fullmatch, stems)))


def _file_per_text(files: Files, levels: list[int], encoding: str | None) -> Table:
    # Asking once for all the files is far quicker, and settles the usual case.
    if not encoding and b"\0" not in (together := b"\n".join(files.values())):
        with suppress(UnicodeDecodeError):
            together.decode()
            encoding = "utf-8"
    class_of = cache(_class_of_folder)  # for this call only: folders' names are the user's text
    rows, paths, skipped, damaged, unclear, used = [], [], [], [], [], encoding
    for path, data in files.items():
        folders = path.split("/")[:-1]
        if levels and len(folders) <= levels[0]:
            skipped.append(Remark(0, path, "not in a class folder"))
            continue
        try:
            lines, used, stray = decode(data, encoding)
        except UnclearEncoding as error:
            unclear.append(error)
            skipped.append(Remark(0, path, "its encoding is unclear"))
            continue
        except InputError as error:
            skipped.append(Remark(0, path, str(error)))
            continue
        labels = (class_of("".join(folders[at : at + 1])) for at in levels or [len(folders) - 1])
        rows.append(["".join(lines).strip(), *labels, path])
        paths.append(path)
        damaged += [remark.within(path) for remark in stray]
    if len(unclear) > len(files) / 20:
        raise unclear[0]
    titles = [f"folder {n}" for n, _ in enumerate(levels, start=1)] if levels[1:] else ["label"]
    found = {title: {row[at].lower() for row in rows} for at, title in enumerate(titles, 1)}
    familiar = [title for title in titles if found[title] - {""} <= names.CLASSES]
    return Table(
        rows,
        [0] * len(rows),
        names=("text", *titles, "file"),
        files=paths,
        skipped=tuple(skipped),
        encoding=used,
        declared=Declared(texts={"text"}, labels=familiar or titles, marks_missing=True),
        damaged=tuple(damaged),
    )


def _class_of_folder(name: str) -> str:
    return "" if name.lower() in names.UNLABELLED or names.is_split(name) else name


def _class_names(paths: list[str], levels: list[int]) -> dict[str, str]:
    """pos.txt gives pos, and so do train_pos.txt, pos/all.txt and reviews.pos."""
    stems = {path: PurePosixPath(path).stem for path in paths}
    plain = {path: _without_split(stem) for path, stem in stems.items()}
    # Among business.txt and sport.txt, training.txt is a topic like the others.
    if all(map(names.split_in, stems.values())):
        stems = plain
    different = {stem.lower() for stem in stems.values()}
    if levels and not (len(different) > 1 and different <= names.CLASSES):
        folders = {path: path.split("/")[:-1][levels[0] : levels[0] + 1] for path in paths}
        return {path: _class_of_folder("".join(folder)) for path, folder in folders.items()}
    if len(different) == 1 and len(set(map(suffix_of, paths))) > 1:
        return {path: PurePosixPath(path).suffix[1:] or stems[path] for path in paths}
    return stems


def _without_split(stem: str) -> str:
    return SPLIT_WORD.sub("", stem).strip(" _.-")
