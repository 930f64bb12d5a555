"""Lines that carry their label within them: fastText, TREC, SST's trees and "1 a fine film"."""

import re
from dataclasses import replace

from nbcore.reading.table import Declared, Table, as_cell, as_table, check_cells

FASTTEXT = re.compile(r"(?<!\S)__label__(\S+?)(?:[,;:]?(?:[ \t]+(?:, )?|$|(?=\s))|,(?=__label__))")
# With a separator and no space after it, as in `__label__pos,nice tea`, the file is a table.
IN_A_TABLE = re.compile(r'__label__[^\s,;|]+(?:[,;|](?!__label__)\S|, *")')
LEADING = re.compile(r"\A([-+]?\d|pos|neg|positive|negative|neutral|spam|ham) +", re.IGNORECASE)
TWO_LEVELS = re.compile(r"(\w+):([a-z]\w*) +(?=(.))")
TREE = re.compile(r"\((\d) (?:\(\d .*\)|[^\s()]+)\)\s*")
BRANCH = re.compile(r"\(\d |\)")
# With the same mark after every label, as in `1 ::: nice tea`, the file is a table.
AFTER_LABEL = re.compile(r"\S+ +([^\w\s]+) ")
TREC = {"ABBR", "DESC", "ENTY", "HUM", "LOC", "NUM"}


def read_marked(lines: list[str], top: list[str], suffix: str) -> Table | None:
    """`top` holds the first lines that are not empty. None if they carry no labels."""
    marked = [line for line in top if FASTTEXT.search(line) and not IN_A_TABLE.search(line)]
    if len(marked) > len(top) / 2:
        check_cells(sum(line.count("__label__") for line in lines))
        return _table([line.replace(",__label__", " __label__") for line in lines], FASTTEXT)
    if suffix == ".csv" or any("\t" in line for line in top):
        return None
    if all(map(TREE.fullmatch, filter(str.strip, lines[:200]))):
        return _trees(lines)
    levels = list(filter(None, map(TWO_LEVELS.match, top)))
    # In `pos:nice tea`, the word after the colon starts the text.
    sentences = sum(one[1] in TREC or one[3].isupper() for one in levels)
    if sentences > 0.9 * len(top):
        return _two_levels(lines)
    leading = list(map(LEADING.match, top))
    different = len({label[1] for label in leading if label})
    marks = {found and found[1] for found in map(AFTER_LABEL.match, top)}
    if len(marks) == 1 and None not in marks:
        return None
    if suffix and all(leading) and different <= len(top) / 2:  # else a numbered list
        return _table(lines, LEADING)
    return None


def _table(lines: list[str], mark: re.Pattern[str]) -> Table:
    pieces = map(mark.split, lines)  # text and labels in turn
    cells = (["".join(piece[::2]).strip(), as_cell(piece[1::2])] for piece in pieces)
    return as_table(enumerate(cells, start=1), names=("text", "label"))


def _trees(lines: list[str]) -> Table:
    """`(3 (2 Nice) (2 tea))` is the text "Nice tea", with the label of its root."""
    roots = (found[1] if found else "" for found in map(TREE.fullmatch, lines))
    cells = ([BRANCH.sub("", line).strip(), root] for line, root in zip(lines, roots, strict=True))
    return as_table(enumerate(cells, start=1), names=("text", "label"))


def _two_levels(lines: list[str]) -> Table:
    """`NUM:count How many?` has the label NUM, and NUM:count is on offer beside it."""
    table = _table(lines, re.compile(r"\A(\w+:\w+) +"))
    rows = [[text, label.partition(":")[0], label] for text, label in table.rows]
    columns = ("text", "label", "fine label")
    return replace(table, rows=rows, names=columns, declared=Declared(labels={"label"}))
