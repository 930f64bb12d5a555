"""Why a file gives nothing to train on yet, and the answers that the user can choose from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal[
    "no texts", "no labels", "one class", "too many classes", "several labels", "question"
]


@dataclass(frozen=True)
class Candidate:
    """One way to read a file."""

    title: str
    settings: Mapping[str, Any]  # the arguments of `read_corpus` that choose it
    rows: tuple[tuple[str, str], ...] = ()  # its first texts, each with its label
    class_sizes: Mapping[str, int] = field(default_factory=dict)

    @property
    def arguments(self) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in self.settings.items())


@dataclass(frozen=True)
class Problem:
    """With a "question", every candidate is fair. Otherwise a candidate overrules the refusal."""

    kind: Kind
    message: str
    candidates: tuple[Candidate, ...] = ()

    @property
    def message_for_programs(self) -> str:
        if not self.candidates:
            return self.message
        purpose = "To choose" if self.kind == "question" else "To read it anyway"
        ways = " or ".join(candidate.arguments for candidate in self.candidates)
        return f"{self.message} {purpose}, pass {ways}."
