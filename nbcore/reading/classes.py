"""From the cells of the label column to each row's class."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from nbcore.corpus import MAX_CLASSES
from nbcore.errors import InputError
from nbcore.reading import names
from nbcore.reading.choices import Choices
from nbcore.reading.labels import commonest_spellings, spelling_key, unwrapped
from nbcore.reading.ratings import Grouping, group_ratings
from nbcore.text.labels import lookalikes, visible

UNWANTED = "class left out"
UNLABELLED = "no label"
MAX_SPELLINGS = 50 * MAX_CLASSES  # a column with more values is refused without a closer look
# What shared tasks put in place of the labels of a split that is to be predicted.
PLACEHOLDERS = {"-1", "?", "-", "_", "unknown", "unk", "hidden", *names.UNLABELLED}


@dataclass(frozen=True)
class Classes:
    found: Counter[str]  # how often each label occurs, once tidied and before any renaming
    merged: dict[str, tuple[str, ...]]
    groups: dict[str, str | None]  # what grouping the ratings does, or would do
    of_cell: dict[str, str]  # the class of each cell as it was typed, or ""
    why_not: dict[str, str]  # for the cells that have no class


def find_classes(cells: Sequence[str], choices: Choices, verbatim: bool) -> Classes:
    typed = Counter(cells)
    inner = {} if verbatim else unwrapped([cell for cell in typed if cell.strip()])
    counts: Counter[str] = Counter()
    for cell, count in typed.items():
        if visible(label := inner.get(cell, cell)).strip():
            counts[label] += count
    tidy = choices.merge_spellings and not verbatim and len(counts) <= MAX_SPELLINGS
    spelling = (
        commonest_spellings(counts)
        if tidy
        else {label: label for label in counts} | lookalikes(counts)
    )
    found: Counter[str] = Counter()
    for label, count in counts.items():
        found[spelling[label]] += count

    grouping = group_ratings(found) if len(found) <= MAX_SPELLINGS else Grouping({}, {})
    renamed = _renamed(found, grouping.groups, choices)
    strays = grouping.strays if choices.group_ratings else {}
    of_cell, why_not = {}, {}
    for cell in typed:
        label = spelling.get(inner.get(cell, cell), "")
        of_cell[cell] = renamed.get(label, "")
        if not of_cell[cell]:
            why_not[cell] = strays.get(label, UNWANTED) if label else UNLABELLED
    return Classes(found, _merged(spelling), grouping.groups, of_cell, why_not)


def has_placeholders(cells: Sequence[str]) -> bool:
    different = set(cells)
    few = 1 < len(different) <= MAX_SPELLINGS
    return few and not PLACEHOLDERS.isdisjoint(map(spelling_key, different))


def without_hidden_labels(cells: Sequence[str], splits: Sequence[str]) -> list[str]:
    """A placeholder such as -1 is no label where it fills a whole split."""
    seen = defaultdict(set)
    for cell, split in set(zip(cells, splits, strict=True)):
        if cell.strip():
            seen[split].add(spelling_key(cell))
    hidden = {
        split
        for split, labels in seen.items()
        if names.split_in(split) and len(labels) == 1 and labels <= PLACEHOLDERS
        if not names.words_in(split.rpartition("/")[2]) & names.CLASSES  # as in train_neg.csv
    }
    return ["" if split in hidden else cell for cell, split in zip(cells, splits, strict=True)]


def _renamed(
    found: Counter[str], groups: dict[str, str | None], choices: Choices
) -> dict[str, str]:
    """The final class of each label, or "" to leave its rows out."""
    new = {label: label for label in found} | (groups if choices.group_ratings else {})
    by_key = {spelling_key(label): label for label in found} if choices.classes else {}
    for old, name in choices.classes.items():
        label = old if old in found else by_key.get(spelling_key(str(old)))
        if label is None:
            some = ", ".join(sorted(found)[:20])
            raise InputError(f"There is no class {old!r} to change. The classes: {some}.")
        new[label] = name
    if choices.group_ratings and not groups:
        raise InputError("The labels are not ratings out of 5 or 10, so they cannot be grouped.")
    return {label: "" if name is None else str(name).strip() for label, name in new.items()}


def _merged(spelling: dict[str, str]) -> dict[str, tuple[str, ...]]:
    others = defaultdict(list)
    for typed, chosen in spelling.items():
        if typed != chosen:
            others[chosen].append(typed)
    return {chosen: tuple(typed) for chosen, typed in others.items()}
