"""Give a table's columns their meaning: the guesses, the user's corrections, and the result."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from nbcore.corpus import MAX_CLASSES, Corpus
from nbcore.errors import InputError
from nbcore.reading import names
from nbcore.reading.account import Account, find_conflicts
from nbcore.reading.guessing import Layout, guess_layout, layout_below
from nbcore.reading.labels import commonest_spellings, several_labels, spelling_key, suggest_groups
from nbcore.reading.rows import sort_rows
from nbcore.reading.table import Row, Table

NO_HEADER = 0
NO_LABEL = ""
UNWANTED = "class left out"
MAX_SPELLINGS = 50 * MAX_CLASSES  # a column with more values is refused without a closer look


@dataclass(frozen=True)
class Choices:
    """Corrections to the guesses. None means "guess"; a column is a name, or a position from 0."""

    header_row: int | None = None  # a line number, or NO_HEADER
    text_columns: Sequence[str | int] | str | int | None = None
    label_column: str | int | None = None  # or NO_LABEL
    classes: Mapping[str, str | None] = field(default_factory=dict)  # new name; None leaves out
    group_ratings: bool = False
    merge_spellings: bool = True


@dataclass(frozen=True)
class Problem:
    """Why there is nothing to train on."""

    kind: Literal["no texts", "no labels", "one class", "too many classes", "several labels"]
    message: str


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    """The choices in force, and what they make of the table."""

    table: Table
    header_row: int
    columns: tuple[str, ...]
    text_columns: tuple[str, ...]
    label_column: str
    found_labels: dict[str, int]  # before renaming: the keys for Choices.classes
    suggested_groups: dict[str, str | None]
    texts: tuple[str, ...]  # every text, with a label or without
    labels: tuple[str, ...]  # the class of each, or ""
    rows: tuple[Row, ...]  # all the cells of each, under `columns`
    lines: tuple[int, ...]  # where each starts in the file
    account: Account
    corpus: Corpus | None  # None exactly when there is a problem
    problem: Problem | None

    def require_corpus(self) -> Corpus:
        if self.corpus is None:
            raise InputError(self.problem and self.problem.message)
        return self.corpus


def interpret(table: Table, choices: Choices | None = None) -> Reading:
    """Raises only for a choice that names no row or column; other trouble is in `problem`."""
    choices = choices or Choices()
    layout = _layout(table, choices.header_row)
    text_columns, label_column = _columns(layout, choices)
    rows = sort_rows(table, layout, text_columns, label_column)
    texts = [_join(row, text_columns) for row in rows.kept.values()]
    typed = ["" if label_column is None else row[label_column] for row in rows.kept.values()]

    counts = Counter(filter(str.strip, typed))
    tidy = choices.merge_spellings and len(counts) <= MAX_SPELLINGS
    spelling = commonest_spellings(counts) if tidy else {label: label for label in counts}
    found = Counter(spelling[label] for label in typed if label in spelling)
    label_name = NO_LABEL if label_column is None else layout.names[label_column]
    groups = suggest_groups(found)
    renamed = _renamed(found, groups, choices)
    labels = [renamed[spelling[label]] if label in spelling else "" for label in typed]
    if label_column is not None:
        for index, before, after in zip(rows.kept, typed, labels, strict=True):
            if not after:
                rows.left_out[index] = UNWANTED if before.strip() else "no label"

    used = [text for text, label in zip(texts, labels, strict=True) if label or not label_name]
    sizes = dict(sorted(Counter(filter(None, labels)).items()))
    account = Account(
        rows_read=len(used),
        left_out=table.skipped + tuple(table.remark(*row) for row in sorted(rows.left_out.items())),
        repaired=tuple(table.remark(*row) for row in rows.repaired.items()),
        merged=_merged(spelling),
        duplicates=len(used) - len(set(used)),
        conflicts=find_conflicts(texts, labels),
        class_sizes=sizes,
    )
    problem = _find_problem(len(texts), sizes, label_name)
    if choices.label_column is None and len(found) <= MAX_SPELLINGS:
        problem = _find_several_labels(layout, label_column, found) or problem
    if problem and problem.kind == "no labels":
        problem = _find_class_columns(table) or problem
    corpus = None if problem else Corpus(used, filter(None, labels))
    # Numbered classes, such as four topics, are not ratings unless the column says so.
    rated = names.words_in(label_name) & names.RATING or not all(map(str.isdigit, found))
    return Reading(
        table=table,
        header_row=NO_HEADER if layout.header is None else table.lines[layout.header],
        columns=layout.names,
        text_columns=tuple(layout.names[column] for column in text_columns),
        label_column=label_name,
        found_labels=dict(sorted(found.items())),
        suggested_groups=groups if rated or "5" in found else {},
        texts=tuple(texts),
        labels=tuple(labels),
        rows=tuple(rows.kept.values()),
        lines=tuple(table.lines[index] for index in rows.kept),
        account=account,
        corpus=corpus,
        problem=problem,
    )


def _layout(table: Table, header_row: int | None) -> Layout:
    if header_row is None or table.names is not None:
        return guess_layout(table)
    if header_row == NO_HEADER:
        return layout_below(table, None)
    if header_row not in table.lines:
        raise InputError(f"No row starts at {table.unit} {header_row}: choose another header.")
    return layout_below(table, table.lines.index(header_row))


def _columns(layout: Layout, choices: Choices) -> tuple[list[int], int | None]:
    wanted = choices.text_columns
    wanted = [wanted] if isinstance(wanted, str | int) else wanted or []
    texts = [_position(layout, column) for column in wanted]
    label = None
    if choices.label_column is not None and choices.label_column != NO_LABEL:
        label = _position(layout, choices.label_column)
    if label in texts:
        raise InputError("One column cannot be both the text and the label: change one of them.")
    if not texts and (guess := layout.text_column([label])) is not None:
        texts = [guess]
    return texts, layout.label_column(texts) if choices.label_column is None else label


def _position(layout: Layout, column: str | int) -> int:
    if isinstance(column, int) and 0 <= column < len(layout.names):
        return column
    for spell in (str, spelling_key):
        known = [spell(name) for name in layout.names]
        if isinstance(column, str) and spell(column) in known:
            return known.index(spell(column))
    raise InputError(f"There is no column {column!r}. The columns: {', '.join(layout.names)}.")


def _join(row: Row, columns: list[int]) -> str:
    if len(columns) == 1:
        return row[columns[0]]
    return " ".join(row[column] for column in columns if row[column].strip())


def _renamed(
    found: Counter[str], groups: dict[str, str | None], choices: Choices
) -> dict[str, str]:
    """The final class of each label, or "" to leave its rows out."""
    if choices.group_ratings and not groups:
        raise InputError("The labels are not ratings out of 5 or 10, so they cannot be grouped.")
    new = {label: label for label in found} | (groups if choices.group_ratings else {})
    by_key = {spelling_key(label): label for label in found} if choices.classes else {}
    for old, name in choices.classes.items():
        label = old if old in found else by_key.get(spelling_key(str(old)))
        if label is None:
            some = ", ".join(sorted(found)[:20])
            raise InputError(f"There is no class {old!r} to change. The classes: {some}.")
        new[label] = name
    return {label: "" if name is None else str(name).strip() for label, name in new.items()}


def _merged(spelling: dict[str, str]) -> dict[str, tuple[str, ...]]:
    others = defaultdict(list)
    for typed, chosen in spelling.items():
        if typed != chosen:
            others[chosen].append(typed)
    return {chosen: tuple(typed) for chosen, typed in others.items()}


def _find_problem(texts: int, sizes: dict[str, int], column: str) -> Problem | None:
    if not texts:
        return Problem("no texts", "No texts were found. Check the header row and the text column.")
    if not sizes:
        return Problem(
            "no labels",
            f"No labels were found for the {texts:,} text{'s' * (texts != 1)}. "
            "Choose or add a label column, or classify or label the texts.",
        )
    if len(sizes) == 1:
        (only,) = sizes
        return Problem("one class", f"There is only one class ({only[:80]}): training needs two.")
    all_different = len(sizes) > max(4, 0.9 * sum(sizes.values()))
    if len(sizes) > MAX_CLASSES or (all_different and column != "label"):
        return Problem(
            "too many classes",
            f"The column {column!r} has {len(sizes):,} different values in {texts:,} rows, so it "
            "looks like an id, a date or a text. Choose a label column whose values repeat; "
            f"the limit is {MAX_CLASSES} classes.",
        )
    return None


def _find_class_columns(table: Table) -> Problem | None:
    titles = {spelling_key(cell[:300]) for cell in table.rows[0]} - {""}
    if len(titles) < 2 or not titles <= names.CLASSES:
        return None
    return Problem(
        "no labels",
        "This table has a column for each class. "
        "Put all the texts in one column, and the label of each beside it.",
    )


def _find_several_labels(layout: Layout, label: int | None, found: Counter[str]) -> Problem | None:
    if label is None:
        return None
    flags = [column.name for column in layout.columns if column.values.keys() == {"0", "1"}]
    name = layout.columns[label].name
    if len(flags) > 2 and name in flags and not names.is_column_name(name):
        evidence = f"it has {len(flags)} columns of 0 and 1"
        advice = "Choose one of them as the label column."
    elif example := several_labels(found):
        evidence = f"one text is labelled {example[:80]}"
        advice = "Keep one label for each text."
    else:
        return None
    return Problem("several labels", f"This is a multi-label file: {evidence}. {advice}")
