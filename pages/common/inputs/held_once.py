"""A class usually opens the same file, so equal content is held once.

Each user's own copy is read first, and only parts that are equal to it are swapped for another's.
So nobody gains anything that they did not bring.
"""

import threading
from dataclasses import fields, replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakSet, WeakValueDictionary

from nbcore.coding.sheet import Sheet
from nbcore.corpus import Corpus
from nbcore.reading import Reading
from nbcore.sources.loading import Upload

Record = TypeVar("Record", bound=Any)

_lock = threading.Lock()
_corpora = WeakValueDictionary[str, Corpus]()
_files = WeakKeyDictionary[Reading, Upload]()
_sheets = WeakSet[Sheet]()


def corpus(mine: Corpus) -> Corpus:
    digest = mine.digest
    with _lock:
        theirs = _corpora.setdefault(digest, mine)
    return theirs if (theirs.texts, theirs.labels) == (mine.texts, mine.labels) else mine


def file(upload: Upload, reading: Reading) -> tuple[Upload, Reading]:
    with _lock:
        twin = next((pair for pair in _files.items() if pair[0].texts == reading.texts), None)
    if twin:
        known = {data: data for _, data in twin[1].files}
        upload = replace(upload, files=[(name, known.get(b, b)) for name, b in upload.files])
        table = _with_equal_parts(reading.table, twin[0].table)
        reading = replace(_with_equal_parts(reading, twin[0], but="corpus"), table=table)
    reading = replace(reading, corpus=reading.corpus and corpus(reading.corpus))
    with _lock:
        _files[reading] = upload
    return upload, reading


def sheet(mine: Sheet) -> Sheet:
    with _lock:
        twin = next((each for each in _sheets if each.lines == mine.lines), None)
        if twin is not None:
            is_same = (twin.digest, twin.left_out) == (mine.digest, mine.left_out)
            mine = twin if is_same else _with_equal_parts(mine, twin)
        _sheets.add(mine)
    return mine


def _with_equal_parts(mine: Record, theirs: Record, but: str = "") -> Record:
    parts = {part.name: getattr(theirs, part.name) for part in fields(mine) if part.name != but}
    return replace(mine, **{name: it for name, it in parts.items() if it == getattr(mine, name)})
