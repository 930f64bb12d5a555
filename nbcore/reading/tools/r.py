"""R's write.csv and write.table: every string is in quotes, so a bare NA is a missing value."""

import csv
import re
from itertools import islice

STRING = r'(?:"[^"\n]*")++'  # a quote within it is doubled
HEADER = re.compile(rf"(?:{STRING}([,;\t ]))+{STRING}\s*")


def separator_of(lines: list[str]) -> str | None:
    """The separator, if the file starts as R would have written it."""
    if not (header := HEADER.fullmatch(lines[0][:20_000])):
        return None
    unquoted = re.sub(r'"[^"]*("|\Z)', "", "".join(lines[:50])[:100_000])
    rest = re.sub(r"NA|NaN|Inf|TRUE|FALSE|(?<=\d)e", "", unquoted)
    return None if any(map(str.isalpha, rest)) else header[1]


def with_full_header(lines: list[str], separator: str) -> list[str]:
    """write.table starts each row with its name, and gives that column no place in the header."""
    header, *rows = islice(csv.reader(lines, delimiter=separator), 20)
    short = {len(row) for row in rows} == {len(header) + 1}
    return [f'""{separator}{lines[0]}', *lines[1:]] if short else lines


def without_missing(lines: list[str], separator: str) -> list[str]:
    """The same lines, with an empty cell for each bare NA."""
    bare = re.compile(rf"(?<![^{separator}])NA(?![^{separator}\r\n])")
    result, in_quotes = [], 0
    for line in lines:
        if "NA" in line:
            parts = line.split('"')
            parts[in_quotes::2] = [bare.sub('""', part) for part in parts[in_quotes::2]]
            line = '"'.join(parts)
        in_quotes ^= line.count('"') % 2
        result.append(line)
    return result
