"""Find out what a user has given us, and hand it to the reader for its kind."""

import contextlib
import io
import os
import unicodedata
import zipfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO

from nbcore.errors import InputError
from nbcore.reading.decoding import UnclearEncoding
from nbcore.reading.folders import HIDDEN, read_files
from nbcore.reading.formats import refusal, suffix_of
from nbcore.reading.table import MAX_BYTES, Files, Table, check_bytes, check_rows
from nbcore.reading.text_files import read_text
from nbcore.reading.tools import known_table
from nbcore.reading.workbooks import SeveralSheets, read_workbook

File = str | os.PathLike[str] | bytes | BinaryIO | tuple[str, bytes]
Source = File | Sequence[File]

ZIP, OLD_OFFICE = (b"PK\x03\x04", b"PK\x05\x06"), b"\xd0\xcf\x11\xe0"
UTF8_NAME = 0x800


def read_table(
    source: Source,
    *,
    name: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Decode and split a source, in memory. Whatever is None is found out from the file.

    Where the encoding or the sheet is unclear, the table has a `question` and no rows.
    """
    read_file = partial(_read_file, encoding=encoding, separator=separator, sheet=sheet)
    try:
        if len(files := _gather(source)) == 1:
            ((own_name, data),) = files.items()
            name = name or own_name
            if not data.startswith(ZIP) or refusal(name, data) or _is_workbook(data):
                return read_file(name, data)
            files = unpack(data)
        check_bytes(sum(map(_full_size, files.values())), "Once unpacked, the data")
        return read_files(files, read_file, encoding)
    except (UnclearEncoding, SeveralSheets) as unclear:
        return unclear.table


def _read_file(
    name: str, data: bytes, encoding: str | None, separator: str | None, sheet: str | None
) -> Table:
    if reason := refusal(name, data):
        raise InputError(reason)
    if data.startswith(ZIP) and not _is_workbook(data):
        raise InputError("This is a zip among other files. Unpack it, or choose it on its own.")
    if data.startswith((*ZIP, OLD_OFFICE)):
        table = read_workbook(data, _full_size(data), sheet)
    else:
        table = known_table(read_text(data, suffix_of(name), encoding, separator))
    if not table.rows and sheet is None:
        raise InputError("The file is empty.")
    return table


def _gather(source: Source) -> Files:
    """Every file of the source, by name."""
    named = isinstance(source, tuple) and len(source) == 2 and isinstance(source[1], bytes)
    many = isinstance(source, list | tuple) and not named
    items: list = list(source) if many else [source]  # type: ignore[arg-type]
    files: Files = {}
    size = 0
    try:
        items = [file for item in items for file in _expand(item)]
        for item in items:
            name, data = _load(item, MAX_BYTES - size + 1)
            name = _plain_path(name)
            if name in files:
                raise InputError(f"Two files are both called {name!r}: rename one of them.")
            files[name] = data
            check_bytes(size := size + len(data), "The data" if len(items) > 1 else "The file")
    except OSError as error:
        raise InputError(f"Cannot open {error.filename or 'the file'}: {error.strerror}.") from None
    return files


def _expand(item: File) -> list[File | tuple[str, Path]]:
    """A folder's files, each named from the folder down. Anything else stands for itself."""
    if not isinstance(item, str | os.PathLike):
        return [item]
    path = Path(item).expanduser()
    if not path.is_dir():
        return [(path.name, path)]
    found: list[File | tuple[str, Path]] = []
    for file in path.rglob("*"):
        name = file.relative_to(path).as_posix()
        if not HIDDEN.search(name) and file.is_file():
            found.append((f"{path.resolve().name.lstrip('.')}/{name}", file))
            check_rows(len(found))
    return found


def _load(item: File | tuple[str, Path], most: int) -> tuple[str, bytes]:
    name, content = item if isinstance(item, tuple) else (str(getattr(item, "name", "")), item)
    if isinstance(content, Path):
        with content.open("rb") as file:
            return name, file.read(min(most, content.stat().st_size or most))
    if isinstance(content, bytes | bytearray | memoryview):
        return name, bytes(content)
    if isinstance(content, str | os.PathLike | io.TextIOBase) or not hasattr(content, "read"):
        raise InputError("Give a path, bytes, or a file opened in binary mode.")
    if isinstance(content, io.BytesIO):  # an upload may have been read before
        return name, content.getvalue()
    return name, content.read(most)


def unpack(data: bytes) -> Files:
    """The files in a zip, by name."""
    archive, files = _open_zip(data), {}
    for member in archive.infolist():
        name = _plain_path(_name_of(member))
        if member.flag_bits & 1:
            raise InputError("The zip has a password. Pack the files again without one.")
        # Only these two are unpacked piece by piece, and so stop at the size that was declared.
        if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise InputError("The zip uses an unusual compression. Pack it again as a plain zip.")
        if name in files:
            raise InputError(f"The zip holds two files called {name!r}: rename one of them.")
        if not name.endswith("/"):
            try:
                with archive.open(member) as file:
                    files[name] = file.read(member.file_size + 1)
            except Exception:
                raise InputError(f"The zip is damaged at {name}. Pack it again.") from None
    return files


def _open_zip(data: bytes) -> zipfile.ZipFile:
    check_rows(data.count(b"PK\x01\x02"))  # one for each file, counted before they are listed
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception:  # zipfile has no one error for a damaged file
        raise InputError("The zip or workbook is damaged. Save or download it again.") from None
    check_bytes(sum(member.file_size for member in archive.infolist()), "Once unpacked, the file")
    return archive


def _full_size(data: bytes) -> int:
    """Zips inside a folder, and workbooks, count at their unpacked size."""
    if not data.startswith(ZIP):
        return len(data)
    return sum(member.file_size for member in _open_zip(data).infolist())


def _is_workbook(data: bytes) -> bool:
    members = set(_open_zip(data).namelist())
    if "word/document.xml" in members:
        raise InputError(refusal(".docx", b""))
    return bool(members & {"xl/workbook.xml", "xl/workbook.bin", "content.xml"})


def _plain_path(name: str) -> str:
    """With / between folders, and é as one character: macOS writes it as two."""
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS and Linux write names in UTF-8 without saying so, and zipfile then assumes cp437."""
    if not member.flag_bits & UTF8_NAME:
        with contextlib.suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename
