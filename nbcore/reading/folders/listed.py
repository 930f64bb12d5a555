"""A file for each text, beside one table that lists the files with their labels."""

from pathlib import PurePosixPath

from nbcore.errors import InputError
from nbcore.reading.decoding import decode
from nbcore.reading.formats import TABLE_SUFFIXES, suffix_of
from nbcore.reading.guessing import guess_layout
from nbcore.reading.table import Declared, Files, ReadFile, Remark, Table, as_wide_as


def join(files: Files, read_file: ReadFile, encoding: str | None) -> Table | None:
    """The table, with each file's text beside its name. None if there is no such table."""
    tables = [path for path in files if suffix_of(path) in TABLE_SUFFIXES]
    if len(tables) != 1 or len(files) < 5:
        return None
    try:
        table = read_file(tables[0], files[tables[0]])
        layout = guess_layout(table)
    except InputError:  # then it lists nothing, and is dealt with as the other files are
        return None
    paths = _by_name([path for path in files if path != tables[0]])
    hits = [sum(cell in paths for cell in set(column.cells)) for column in layout.columns]
    if not hits or 2 * max(hits) <= len(layout.columns[0].sample):
        return None
    at, width = hits.index(max(hits)), len(layout.columns)
    rows, unlisted = [], set(paths.values())
    for row in table.rows[layout.start :]:
        cells = as_wide_as(row, width)
        path = paths.get(cells[at].strip())
        rows.append(["".join(decode(files[path], encoding).lines).strip() if path else "", *cells])
        unlisted.discard(path or "")
    return Table(
        rows,
        table.lines[layout.start :],
        table.unit,
        names=("text", *layout.names),
        files=tables * len(rows),
        skipped=tuple(Remark(0, path, f"not listed in {tables[0]}") for path in sorted(unlisted)),
        encoding=table.encoding,
        declared=Declared(texts={"text"}, ignored={layout.names[at]}),
    )


def _by_name(paths: list[str]) -> dict[str, str]:
    """Each file by its name, with or without its folders and suffix, where that is only its own."""
    found: dict[str, list[str]] = {}
    for path in paths:
        parts = path.split("/")
        for name in {PurePosixPath(path).stem, *("/".join(parts[n:]) for n in range(len(parts)))}:
            found.setdefault(name, []).append(path)
    return {name: own[0] for name, own in found.items() if len(own) == 1}
