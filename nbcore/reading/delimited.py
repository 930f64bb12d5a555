"""Bytes to lines with chardet, and lines to rows with the csv module, losing none."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from nbcore.errors import InputError
from nbcore.export.tables import is_our_csv, unguard
from nbcore.reading import names
from nbcore.reading.guessing import guess_layout
from nbcore.reading.table import MAX_BYTES, MAX_CELLS, Row, Table, check_cells, without_empty_rows

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space", "": "none"}
ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "mac-roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255"),
    *("cp1256", "cp1257", "cp874", "koi8-r", "gb18030", "big5", "cp932", "euc-jp", "cp949"),
)
MAX_LINES = MAX_CELLS // 2
NEVER = "\ud800"  # a separator that no decoded text contains
BARE_QUOTE = re.compile(r'"(?<=[^"]")[^"]')  # a program that quotes cells would have doubled it

csv.field_size_limit(MAX_BYTES)


def detect_encoding(data: bytes) -> str | None:
    import chardet

    return chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,  # the only accent may be on the last line
        exclude_encodings=["utf-7", "hz"],  # plain ASCII can look like these
        prefer_superset=True,
        compat_names=False,
    )["encoding"]


def decode(data: bytes, encoding: str | None) -> tuple[list[str], str]:
    """The lines, with their endings, and the encoding that was used."""
    encoding = encoding or detect_encoding(data)
    if encoding is None:
        raise InputError("This is not a text file or a workbook. Save the texts as CSV or .xlsx.")
    try:
        lines = list(
            islice(io.TextIOWrapper(io.BytesIO(data), encoding, newline=""), MAX_LINES + 1)
        )
    except (UnicodeError, LookupError):
        raise InputError(f"The file is not in the encoding {encoding}: choose another.") from None
    if len(lines) > MAX_LINES:
        raise InputError(f"There are more than {MAX_LINES:,} lines, the limit. Use a part of them.")
    lines[:1] = [line.removeprefix("\ufeff") for line in lines[:1]]
    return lines, encoding


def read_delimited(lines: list[str], separator: str | None, *, is_csv: bool, data: bytes) -> Table:
    if declared := re.fullmatch(r'"?sep=([^"\r\n])"?[,;\t]*\s*', lines[0], re.IGNORECASE):
        lines = ["\n", *lines[1:]]
        separator = declared[1] if separator is None else separator
    ours = is_our_csv(data)
    if separator is None:
        separator = "," if ours else _guess_separator(lines)
    if len(separator) > 1 or separator in {'"', "\r", "\n"}:
        raise InputError("The separator must be one character, and not a quote or a line break.")
    if not separator and not is_csv and not names.is_column_name(lines[0].strip('"\r\n')):
        return read_lines(lines)
    check_cells(sum(line.count(separator or NEVER) for line in lines))
    table = _split(lines, separator)
    if ours:
        return replace(table, rows=[list(map(unguard, row)) for row in table.rows])
    return table


def read_lines(lines: list[str]) -> Table:
    """Each line is one text, exactly as typed."""
    numbers, rows = without_empty_rows(enumerate(([line.rstrip("\r\n")] for line in lines), 1))
    return Table("delimited text", rows, numbers, separator="")


def _guess_separator(lines: list[str]) -> str:
    """The separator that makes the first lines most like a table of texts; "" if none does."""
    top = [line[:20_000] for line in islice(filter(str.strip, lines), 200)]
    sample = "".join(top)
    scores = {"": 0.7}
    for separator in SEPARATORS:
        if not separator or separator not in sample:
            continue
        table = _split(top, separator)
        try:
            layout = guess_layout(table)
        except InputError:  # far too many columns
            continue
        body = table.rows[layout.start :] or table.rows
        if len(layout.columns) < 2 and not (body and all(len(row) > 1 for row in body)):
            continue
        regular = Counter(map(len, body)).most_common(1)[0][1] / len(body)
        split = sum(len(row) > 1 for row in body) / len(body)
        named = sum(names.is_column_name(column.name) for column in layout.columns) > 1
        labelled = layout.is_labelled and split > 0.5
        if separator == " " and not (regular == 1 and labelled and '"' in sample):
            continue
        # In a sentence, a space follows the comma.
        prose = separator != "\t" and sample.count(f"{separator} ") > 0.9 * sample.count(separator)
        scores[separator] = (regular + split) / 2 + named + labelled / 2 - 0.4 * prose
    return max(scores, key=scores.__getitem__)


def _split(lines: list[str], separator: str) -> Table:
    records: Iterator[tuple[int, Row]]
    if separator == "\t" and _is_unquoted(lines):
        records = enumerate(csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE), 1)
    else:
        records = _records(lines, separator or NEVER)
    numbers, rows = without_empty_rows(records)
    return Table("delimited text", rows, numbers, separator=separator)


def _is_unquoted(lines: list[str]) -> bool:
    """In many tab-separated files each line is a row and quotes are just part of the text."""
    tabs = {line.count("\t") for line in lines if not line.isspace()}
    cells = (cell.strip() for line in lines if '"' in line for cell in line.split("\t"))
    return len(tabs) == 1 and any(cell[:1] != '"' and BARE_QUOTE.search(cell) for cell in cells)


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, Row]]:
    """Each row with its line number. A quote that is only part of a text swallows no other row."""
    top = list(csv.reader(lines[:200], delimiter=separator, quoting=csv.QUOTE_NONE))
    padded = [row[-1].startswith(" ") for row in top if len(row) > 1]
    spaced = separator != " " and len(padded) > 0.9 * sum(map(bool, top)) and all(padded)
    plain = [row for row in top if len(row) > 1 and '"' not in row[0][:1] + row[-1][:1]]
    ends = [{row[end].strip() for row in plain} - {""} for end in (0, -1)]

    start, reread = 0, 0
    while start < len(lines):
        offset, rest = start, map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=spaced, strict=True)
        try:
            for row in reader:
                end = offset + reader.line_num
                if end > start + 1 and _are_rows(lines[start:end], separator, len(row), ends):
                    break
                yield start + 1, row
                start = end
            else:
                return
        except csv.Error:
            pass
        reread += offset + reader.line_num - start
        if reread > 10 * len(lines) + 1000:
            raise InputError(f"The quotes do not pair up from line {start + 1} on: mend them.")
        yield start + 1, _literal(lines[start], separator)
        start += 1


def _are_rows(lines: list[str], separator: str, width: int, ends: list[set[str]]) -> bool:
    """Whether lines between two quotes are whole rows: each starts, or each ends, with a label."""
    rows = [line.split(separator) for line in lines if line.strip()]
    return all(len(row) >= max(width, 2) for row in rows) and any(
        all(row[end].strip() in known for row in rows)
        for end, known in zip((0, -1), ends, strict=True)
    )


def _literal(line: str, separator: str) -> Row:
    """A line whose quotes break the rules: they are kept, except round a whole cell."""
    cells = next(csv.reader([line], delimiter=separator, quoting=csv.QUOTE_NONE))
    return [cell[1:-1] if re.fullmatch(r'"[^"]*"', cell) else cell for cell in cells]
