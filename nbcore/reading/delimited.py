"""Lines to rows with the csv module, losing none.

The csv module keeps uneven rows and knows the line of each, which the account of rows needs.
"""

import csv
import re
from array import array
from collections import Counter
from collections.abc import Iterator, MutableSequence
from dataclasses import replace
from itertools import islice

from nbcore.errors import InputError
from nbcore.reading import names
from nbcore.reading.guessing import guess_layout
from nbcore.reading.roles import is_labelled
from nbcore.reading.table import MAX_BYTES, Row, Table, as_table, check_cells

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space", "": "none"}
USUAL = ("\t", ";", "|", ",")
UNUSUAL = " @:"  # taken for separators only where they give even rows with labels
LONG = re.compile(r' ?[-:_!+$|#@*=~^<>%&]{2,9} ?| [^\w\s".,;|] ')  # unusual too: `_!_`, ` - `
ONE_COLUMN, WITHOUT_LABELS = 0.7, 1.0  # scores: of lines left whole, and of the evenest rows
NEVER = "\ud800"  # a separator that no decoded text contains
BARE_QUOTE = re.compile(r'"(?<=[^"]")[^"]')  # a program that quotes cells would have doubled it
ONE_QUOTED_CELL = re.compile(r'"[^"]*+(?:""[^"]*+)*+"\s*')
INNER_QUOTES = re.compile(r'""[,;]\S|[,;]""')  # at the edge of a cell within that cell

csv.field_size_limit(MAX_BYTES)


def read_delimited(lines: list[str], separator: str | None, *, is_csv: bool) -> Table:
    if declared := re.fullmatch(r'"?sep=([^"\r\n])"?[,;\t]*\s*', lines[0], re.IGNORECASE):
        lines = ["\n", *lines[1:]]
        separator = declared[1] if separator is None else separator
    if separator != "" and _is_quoted_twice(lines):
        lines = ["".join(next(csv.reader([line], delimiter=NEVER))) + "\n" for line in lines]
    if separator is None:
        separator = _guess_separator(lines, ONE_COLUMN)
        # In a file that is sorted by class, the first rows show no labels that differ.
        if not separator and len(lines) > 200:
            separator = _guess_separator(lines[:: len(lines) // 200 + 1], WITHOUT_LABELS)
    if re.search('["\r\n]', separator):
        raise InputError("The separator cannot hold a quote or a line break.")
    if not separator and not is_csv and not names.is_column_name(lines[0].strip('"\r\n')):
        return read_lines(lines)
    check_cells(sum(line.count(separator or NEVER) for line in lines))
    table = _split(lines, separator)
    return replace(table, inner_lines=[1, *table.inner_lines]) if declared else table


def read_lines(lines: list[str]) -> Table:
    """Each line is one text, exactly as typed."""
    return as_table(enumerate(([line.rstrip("\r\n")] for line in lines), 1), separator="")


def _is_quoted_twice(lines: list[str]) -> bool:
    """A spreadsheet that opened a CSV as one column saves each whole row as one cell."""
    titles = re.split("[,;]", lines[0][:2000].strip('"\r\n'))
    return (
        sum(map(names.is_column_name, titles)) > 1
        and all(ONE_QUOTED_CELL.fullmatch(line) for line in lines if '"' in line)
        and ('"' in lines[0] or any(map(INNER_QUOTES.search, lines)))
    )


def _guess_separator(lines: list[str], to_beat: float) -> str:
    """The separator that makes the first rows most like a table of texts; "" if none does."""
    top = [line[:200_000] for line in lines[:50_000]]
    sample = "".join(islice(filter(str.strip, top), 200))
    scores = {"": to_beat}
    long = LONG.findall(sample.partition("\n")[0])[:3]
    for separator in dict.fromkeys([*USUAL, *long, *UNUSUAL]):
        # Spaces separate cells only in files that quote their texts.
        if separator in sample and (separator != " " or '"' in top[0]):
            try:
                table = _split(top, separator, most=200)
            except InputError:  # with this separator, the quotes do not pair up
                continue
            try:
                scores[separator] = _score(table, sample)
            except InputError:  # too many columns: a wide table if the rows are even, else prose
                if 2 * max(Counter(map(len, table.rows)).values()) > max(len(table.rows), 2):
                    raise
    return max(scores, key=scores.__getitem__)


def _score(table: Table, sample: str) -> float:
    """Up to 1 for even rows, with more for a header and for labels, and less for sentences."""
    separator, layout = table.separator or "", guess_layout(table)
    body = table.rows[layout.start :] or table.rows
    split = sum(len(row) > 1 for row in body) / max(len(body), 1)
    if len(layout.columns) < 2 and split < 1:
        return 0
    even = max(Counter(map(len, body)).values()) / len(body)
    labelled = split > 0.5 and is_labelled(layout)
    # The commoner a mark is within texts, the more even the rows must be.
    least_even = {" ": 0.98, ":": 0.98, "@": 0.8}.get(separator, 0)
    if separator not in USUAL and not (split > 0.98 and even > least_even and labelled):
        return 0
    named = sum(names.is_column_name(column.name) for column in layout.columns) > 1
    # In a sentence, a space follows the comma.
    prose = separator != "\t" and sample.count(f"{separator} ") > 0.9 * sample.count(separator)
    return (even + split) / 2 + named + 0.7 * labelled - 0.4 * prose


def _split(lines: list[str], separator: str, most: int | None = None) -> Table:
    some = [line[:20_000] for line in lines[:200] + lines[200 :: len(lines) // 300 + 1]]
    spaces = [line.rpartition(separator or NEVER)[2][:1] == " " for line in some if line.strip()]
    padded = bool(separator) and sum(spaces) > 0.9 * len(spaces)  # as in "text, label"
    records: Iterator[tuple[int, Row]]
    inner = array("I")
    if len(separator) > 1:  # the csv module cannot write these, so nothing is quoted
        records = enumerate((line.rstrip("\r\n").split(separator) for line in lines), 1)
    elif separator == "\t" and _is_unquoted(lines):
        records = enumerate(csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE), 1)
    else:
        records = _records(lines, separator or NEVER, padded, some, inner)
    return as_table(islice(records, most), separator=separator, padded=padded, inner_lines=inner)


def _is_unquoted(lines: list[str]) -> bool:
    """In many tab-separated files each line is a row and quotes are just part of the text."""
    tabs = {line.count("\t") for line in lines if not line.isspace()}
    cells = (cell.strip() for line in lines if '"' in line for cell in line.split("\t"))
    return len(tabs) == 1 and any(cell[:1] != '"' and BARE_QUOTE.search(cell) for cell in cells)


def _records(
    lines: list[str], separator: str, padded: bool, some: list[str], inner: MutableSequence[int]
) -> Iterator[tuple[int, Row]]:
    """Each row with its line number. A quote that is only part of a text swallows no other row.

    The further lines of a row are added to `inner`.
    """
    plain = [line.split(separator) for line in some if separator in line and '"' not in line]
    ends = [{row[end].strip() for row in plain} - {""} for end in (0, -1)]

    start, reread = 0, 0
    while start < len(lines):
        offset, rest = start, map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=padded, strict=True)
        try:
            for row in reader:
                end = offset + reader.line_num
                if end > start + 1:
                    is_cut = separator in lines[start]
                    if is_cut and _are_rows(lines[start:end], separator, len(row), ends):
                        break
                    inner.extend(range(start + 2, end + 1))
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
    if not all(separator in line or line.isspace() for line in lines):
        return False
    rows = [line.split(separator) for line in lines if line.strip()]
    if separator == "\t" and all(len(row) == width > 1 for row in rows):
        return True  # texts hardly ever hold tabs
    return all(len(row) >= max(width, 2) for row in rows) and any(
        all(row[end].strip() in known for row in rows)
        for end, known in zip((0, -1), ends, strict=True)
    )


def _literal(line: str, separator: str) -> Row:
    """A line whose quotes break the rules: they are kept, except round a whole cell."""
    cells = next(csv.reader([line], delimiter=separator, quoting=csv.QUOTE_NONE))
    return [cell[1:-1] if re.fullmatch(r'"[^"]*"', cell) else cell for cell in cells]
