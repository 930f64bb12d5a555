"""R's write.csv and write.table: every string is in quotes, so a bare NA is a missing value."""

import re

HEADER = re.compile(r'(?:"[^"\n]*"([,;\t ]))+"[^"\n]*"\s*')


def separator_of(lines: list[str]) -> str | None:
    """The separator, if the file starts as R would have written it."""
    if not (header := HEADER.fullmatch(lines[0][:20_000])):
        return None
    unquoted = re.sub(r'"[^"]*("|\Z)', "", "".join(lines[:50])[:100_000])
    rest = re.sub(r"NA|TRUE|FALSE|(?<=\d)e", "", unquoted)
    return None if any(map(str.isalpha, rest)) else header[1]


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
