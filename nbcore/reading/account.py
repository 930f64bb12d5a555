"""What became of every row."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from nbcore.reading.table import Remark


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


def find_conflicts(texts: Sequence[str], labels: Sequence[str]) -> dict[str, tuple[str, ...]]:
    first: dict[str, str] = {}
    conflicts: dict[str, set[str]] = defaultdict(set)
    for text, label in zip(texts, labels, strict=True):
        if label and first.setdefault(text, label) != label:
            conflicts[text] |= {first[text], label}
    return {text: tuple(sorted(found)) for text, found in conflicts.items()}
