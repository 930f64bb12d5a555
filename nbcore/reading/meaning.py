"""Give a table's columns their meaning, by the user's choices and else by the best guess."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.reading import names
from nbcore.reading.choices import NO_HEADER, NO_LABEL, Choices, Problem
from nbcore.reading.classes import find_classes, has_placeholders, without_hidden_labels
from nbcore.reading.guessing import Layout, guess_layout, layout_below
from nbcore.reading.labels import spelling_key
from nbcore.reading.ratings import group_ratings
from nbcore.reading.roles import fair_labels, fair_texts
from nbcore.reading.rows import sort_rows
from nbcore.reading.table import Remark, Row, Table


class Roles(NamedTuple):
    """The columns in use, by position, and all that were fair where they had to be guessed."""

    layout: Layout
    texts: list[int]
    label: int | None
    fair_texts: list[int]
    fair_labels: list[int]


@dataclass(frozen=True, eq=False)
class Account:
    """Every row that is not empty, the header apart, is either read or in `left_out`."""

    rows_read: int
    left_out: tuple[Remark, ...]
    repaired: tuple[Remark, ...]  # read, although the row had too many cells or a stray byte
    merged: dict[str, tuple[str, ...]]  # class -> the other spellings that it absorbed
    duplicates: int  # rows whose text repeats an earlier one; they are kept
    conflicts: dict[str, tuple[str, ...]]  # text -> its different labels
    class_sizes: dict[str, int]

    @property
    def small_classes(self) -> tuple[str, ...]:
        """Classes of one text, which cannot be both learnt from and tested on."""
        return tuple(name for name, size in self.class_sizes.items() if size < 2)


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    """The choices in force, and what they make of the table."""

    table: Table
    roles: Roles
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
    corpus: Corpus | None = None  # `interpret` gives either this
    problem: Problem | None = None  # or this

    def require_corpus(self) -> Corpus:
        if self.corpus is None:
            raise InputError(self.problem and self.problem.message_for_programs)
        return self.corpus


def find_roles(table: Table, choices: Choices) -> Roles:
    layout = _layout(table, choices.header_row)
    wanted = choices.text_columns
    wanted = [wanted] if isinstance(wanted, str | int) else wanted or []
    texts = [_position(layout, column) for column in wanted]
    label = None
    if choices.label_column is not None and choices.label_column != NO_LABEL:
        label = _position(layout, choices.label_column)
    if label in texts:
        raise InputError("One column cannot be both the text and the label: change one of them.")
    for_texts = [] if texts else fair_texts(layout, table.declared, [label])
    texts = texts or for_texts[:1]
    for_label = fair_labels(layout, table.declared, texts) if choices.label_column is None else []
    if choices.group_ratings:  # which says that the label is a rating
        rated = [at for at in for_label if group_ratings(layout.columns[at].values).groups]
        for_label = rated or for_label
    return Roles(layout, texts, for_label[0] if for_label else label, for_texts, for_label)


def read_rows(table: Table, choices: Choices) -> Reading:
    """The texts, their classes and the account. Nothing is checked for sense yet."""
    roles = find_roles(table, choices)
    if len(roles.fair_labels) > 1:  # classes are renamed or grouped once their column is settled
        choices = replace(choices, classes={}, group_ratings=False)
    layout = roles.layout
    rows = sort_rows(table, layout, roles.texts, roles.label)
    texts = _texts(rows.kept, roles.texts)
    cells = _label_cells(table, roles, rows.kept)
    classes = find_classes(cells, choices, table.declared.verbatim)
    labels = [classes.of_cell[cell] for cell in cells]
    used = texts
    if roles.label is not None and classes.why_not:
        for index, cell in zip(rows.kept, cells, strict=True):
            if cell in classes.why_not:
                rows.left_out[index] = classes.why_not[cell]
        used = [text for text, label in zip(texts, labels, strict=True) if label]

    duplicates = len(used) - len(set(used))
    account = Account(
        rows_read=len(used),
        left_out=table.skipped + tuple(table.remark(*row) for row in sorted(rows.left_out.items())),
        repaired=table.damaged + tuple(table.remark(*row) for row in rows.repaired.items()),
        merged=classes.merged,
        duplicates=duplicates,
        conflicts=_conflicts(texts, labels) if duplicates else {},
        class_sizes=dict(sorted(Counter(filter(None, labels)).items())),
    )
    label_name = NO_LABEL if roles.label is None else layout.names[roles.label]
    # Numbered classes, such as four topics, are not ratings unless the column says so.
    says_so = names.words_in(label_name) & (names.RATING | names.SENTIMENT - {"target"})
    rated = says_so or "5" in classes.found or not all(map(str.isdigit, classes.found))
    return Reading(
        table=table,
        roles=roles,
        header_row=NO_HEADER if layout.header is None else table.lines[layout.header],
        columns=layout.names,
        text_columns=tuple(layout.names[column] for column in roles.texts),
        label_column=label_name,
        found_labels=dict(sorted(classes.found.items())),
        suggested_groups=classes.groups if rated else {},
        texts=tuple(texts),
        labels=tuple(labels),
        rows=tuple(rows.kept.values()),
        lines=tuple(table.lines[index] for index in rows.kept),
        account=account,
    )


def _conflicts(texts: list[str], labels: list[str]) -> dict[str, tuple[str, ...]]:
    first: dict[str, str] = {}
    conflicts: dict[str, set[str]] = defaultdict(set)
    for text, label in zip(texts, labels, strict=True):
        if label and first.setdefault(text, label) != label:
            conflicts[text] |= {first[text], label}
    return {text: tuple(sorted(found)) for text, found in conflicts.items()}


def _layout(table: Table, header_row: int | None) -> Layout:
    as_declared = table.declared.titles and header_row == table.lines[0]
    if header_row is None or table.names is not None or as_declared:
        return guess_layout(table)
    if header_row == NO_HEADER:
        return layout_below(table, None)
    if header_row not in table.lines:
        raise InputError(f"No row starts at {table.unit} {header_row}: choose another header.")
    return layout_below(table, table.lines.index(header_row))


def _position(layout: Layout, column: str | int) -> int:
    if isinstance(column, int) and 0 <= column < len(layout.names):
        return column
    if isinstance(column, str):
        if column in layout.names:
            return layout.names.index(column)
        # "Q2: How was it?" also answers to either half.
        for spellings in (lambda name: [name], lambda name: name.split(": ", 1)):
            for position, name in enumerate(layout.names):
                if spelling_key(column) in map(spelling_key, spellings(name)):
                    return position
    raise InputError(f"There is no column {column!r}. The columns: {', '.join(layout.names)}.")


def _texts(rows: dict[int, Row], columns: list[int]) -> list[str]:
    if len(columns) == 1:
        return [row[columns[0]] for row in rows.values()]
    return [" ".join(row[at] for at in columns if row[at].strip()) for row in rows.values()]


def _label_cells(table: Table, roles: Roles, rows: dict[int, Row]) -> list[str]:
    if roles.label is None:
        return [""] * len(rows)
    cells = [row[roles.label] for row in rows.values()]
    if has_placeholders(cells):
        for at, column in enumerate(roles.layout.columns):
            if column.cells and all(map(names.is_split, column.values)):
                return without_hidden_labels(cells, [row[at] for row in rows.values()])
        if table.files:
            return without_hidden_labels(cells, [table.files[index] for index in rows])
    return cells
