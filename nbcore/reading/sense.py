"""Signs that a column does not hold what a guess takes it for. Each says what it holds instead."""

import re
from collections.abc import Collection

from nbcore.reading import names
from nbcore.reading.columns import ADDRESS, DATE, NAMED_AS_LABEL, NUMBER, Column
from nbcore.reading.labels import spelling_key

JSON = re.compile(r"""\[?\s*\{\s*["'].*|\[\s*\[.*""", re.DOTALL)
FILE_NAME = re.compile(
    r"(?!https?:)\S+\.(txt|csv|tsv|json|xml|html?|pdf|docx?|jpe?g|png|wav|mp\d)", re.I
)
NUMBERED = re.compile(r"(user|id|doc|document|file|text|review|row|item)[ _-]?\d+", re.IGNORECASE)
SENTENCE = re.compile(r"(?=.{61})(\S+ ){6}.*|(\S+ ){4}.*[.!?]|.{15,}[。！？]", re.DOTALL)
NUMBERS = re.compile(r'\[[\d", ]+\]')
FRACTION = re.compile(r"[-+]?\d*\.(?![05]0*$)\d+")
WORD_TAG = re.compile(r"O|[BI]-[A-Za-z]{3,}")  # outside, beginning or inside of a name
CODE = re.compile(r"(?=.*\d)[\w-]+", re.ASCII)


def not_labels(column: Column) -> str | None:
    if not column.cells:
        return None
    for pattern, what in ((JSON, "JSON"), (FILE_NAME, "file names"), (SENTENCE, "sentences")):
        if column.mostly(pattern):
            return what
    if all(map(names.is_split, column.values)):
        return "the names of splits"
    if "O" in column.cells and column.mostly(WORD_TAG) and any("-" in tag for tag in column.cells):
        return "tags of single words"
    if column.mostly(NUMBERED) or column.mostly(DATE):
        return "ids or dates"
    if column.label_rank >= NAMED_AS_LABEL:
        return None
    fractions = sum(bool(FRACTION.fullmatch(value)) for value in column.values)
    measured = column.words & names.MEASURES and not column.words & {"class", "label"}
    numbers = column.mostly(NUMBER) or column.mostly(NUMBERS)
    if numbers and (measured or (fractions and not column.words & names.RATING)):
        return "counts or measurements"
    if column.words & names.BOOKKEEPING and not column.label_rank:
        return "a program's own notes"
    return None


def odd_marks(labels: Collection[str]) -> list[str]:
    """The labels that may well mean "no label". NA is odd beside pos and neg, but not beside EU."""
    keys = {label: spelling_key(label) for label in labels}
    rest = [label for label, key in keys.items() if key not in names.MISSING]
    closed = all(keys[label] in names.CLASSES or NUMBER.fullmatch(label) for label in rest)
    odd = names.MISSING if closed else names.PRINTED_MISSING
    marks = [label for label, key in keys.items() if key in odd]
    if "NA" in labels and not closed and not any(map(str.isupper, rest)):
        marks.append("NA")
    return marks if len(rest) > 1 else []


def not_texts(column: Column) -> str | None:
    """Signs that count even where no other column could hold the texts."""
    if column.mostly(JSON) and column.text_rank < 3:
        return "JSON"
    if column.mostly(FILE_NAME):
        return "file names"
    ids = column.is_named_otherwise or (column.mostly(ADDRESS) and not column.words & names.TEXT)
    if ids and column.mostly(CODE):
        return "ids"
    return "numbers" if column.mostly(NUMBER) and column.text_rank < 3 else None


def is_canned(column: Column) -> bool:
    """Whether the cells are mostly the same few strings."""
    cells = len(column.cells)
    return len(column.values) <= 0.35 * cells or max(column.values.values()) > max(cells / 2, 2)


def is_few_words(column: Column) -> bool:
    return len(column.cells) >= 20 and is_canned(column) and is_single_words(column)


def is_single_words(column: Column) -> bool:
    return column.length < 25 and sum(" " in cell for cell in column.cells) < len(column.cells) / 5


def holds_sentences(column: Column) -> bool:
    """Whether the column could be the texts, by its cells alone."""
    if column.length < 20 or column.filled < 0.3 or column.is_named_otherwise:
        return False
    return not (
        is_single_words(column) or is_canned(column) or column.mostly(ADDRESS) or not_texts(column)
    )
