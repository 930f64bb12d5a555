"""Orange: rows of names, types and flags, or one row of names such as `cD#Category`."""

import re
from itertools import zip_longest

from nbcore.reading.table import Table
from nbcore.reading.tools.shapes import blanked, declare

STRING = {"string", "s", "text"}
TYPES = STRING | {"discrete", "d", "continuous", "c", "time", "t"}
FLAG = re.compile(r"class|meta|weight|ignore|[cmwi]|\S+=.*")
FLAGGED_NAME = re.compile(r"([cmi]?[CDST]|[CDST]?[cmi])#(.+)")
MISSING = {"?", "~", ".", "NA", "nan"}

Header = tuple[list[str], list[str], list[set[str]], int]  # names, types, flags, and its height


def from_table(table: Table) -> Table | None:
    header = _three_rows(table) or _one_row(table)
    if header is None:
        return None
    titles, types, flags, height = header

    def flagged(*wanted: str) -> set[str]:
        return {title for title, own in zip(titles, flags, strict=False) if own & set(wanted)}

    def marks(at: int) -> set[str]:
        kind = types[at] if at < len(types) else ""
        return {"?"} if kind in STRING else MISSING - set(kind.split())

    ignored = flagged("ignore", "i", "weight", "w")
    strings = {title for title, kind in zip(titles, types, strict=False) if kind in STRING}
    return declare(
        blanked(table, height, marks),
        "Orange",
        titles=tuple(titles),
        header_rows=height,
        texts=flagged("include=True") or strings - ignored,
        labels=flagged("class", "c"),
        ignored=ignored,
    )


def _three_rows(table: Table) -> Header | None:
    if len(table.rows) < 3:
        return None
    types = [cell.strip() for cell in table.rows[1]]
    # A type may also be a list of the values.
    unknown = any(kind and kind not in TYPES and " " not in kind for kind in types)
    if unknown or not TYPES & set(types):
        return None
    flags = [set(re.findall(r"(?:\\ |\S)+", cell)) for cell in table.rows[2]]
    if all(FLAG.fullmatch(flag) for own in flags for flag in own):
        return list(table.titles), types, flags, 3
    # Without any flags, the third row is empty or missing.
    return (list(table.titles), types, [], 2) if "string" in types and len(types) > 1 else None


def _one_row(table: Table) -> Header | None:
    found = list(map(FLAGGED_NAME.fullmatch, table.titles))
    # "C#" and "S#" alone are too common in other files to be a signature.
    if not any(one and (len(one[1]) > 1 or one[1].islower()) for one in found):
        return None
    titles = [one[2] if one else title for one, title in zip_longest(found, table.titles)]
    flags = [set(one[1]) if one else set() for one in found]
    return titles, ["string" if "S" in own else "" for own in flags], flags, 1
