"""What a user can say about a table, where the guesses are wrong or in doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

NO_HEADER = 0
NO_LABEL = ""


@dataclass(frozen=True)
class Choices:
    """Corrections to the guesses. None means "guess"; a column is a name, or a position from 0."""

    header_row: int | None = None  # a line number, or NO_HEADER
    text_columns: Sequence[str | int] | str | int | None = None
    label_column: str | int | None = None  # or NO_LABEL
    classes: Mapping[str, str | None] = field(default_factory=dict)  # new name; None leaves out
    group_ratings: bool = False
    merge_spellings: bool = True
