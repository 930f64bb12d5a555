"""What a user can say about a table, and the problems that leave the choice to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

NO_HEADER = 0
NO_LABEL = ""
Kind = Literal[
    "no texts", "no labels", "one class", "too many classes", "several labels", "question"
]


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
class Candidate:
    """One way to read a file."""

    title: str
    settings: Mapping[str, Any]  # the one argument of `read_corpus` that chooses it
    rows: tuple[tuple[str, str], ...] = ()  # its first texts, each with its label
    class_sizes: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Problem:
    """Why there is no corpus. A candidate answers a "question", or else overrules a refusal."""

    kind: Kind
    message: str
    candidates: tuple[Candidate, ...] = ()

    @property
    def message_for_programs(self) -> str:
        if not self.candidates:
            return self.message
        purpose = "To choose" if self.kind == "question" else "To read it anyway"
        settings = (setting for one in self.candidates for setting in one.settings.items())
        ways = " or ".join(f"{name}={value!r}" for name, value in settings)
        return f"{self.message} {purpose}, pass {ways}."
