"""The story's steps: the words of script.toml, filled in with the numbers of facts.py."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from nbcore.lessons.question import Question
from nbcore.story.facts import facts

TAUGHT = 12  # the steps after these are the ending
NAMING = re.compile(r"\[(.+?)\]")


@dataclass(frozen=True)
class Choice:
    """One way to bet. The right one has neither `tempting` nor `slip`."""

    label: str
    value: str = ""  # its place on the step's gauge
    word: str = ""  # or the bar that it means
    tempting: str = ""
    slip: str = ""  # in the ending, the name of a Slip

    @property
    def is_right(self) -> bool:
        return not (self.tempting or self.slip)


@dataclass(frozen=True)
class StoryStep:
    number: int
    name: str
    title: str
    reveal: str  # said after the bet; it names the terms
    after: str  # what the picture then shows, for a screen reader
    deeper: dict[str, Any]  # an Explore page, with a label, a text, a tab, α or an exercise
    setup: str = ""  # said before the bet
    asks: str = ""
    before: str = ""
    choices: tuple[Choice, ...] = ()
    gauge: dict[str, str] = field(default_factory=dict)  # a title, and a top unless it is 100%

    @property
    def right(self) -> int | None:
        return next((at for at, each in enumerate(self.choices) if each.is_right), None)

    @property
    def question(self) -> Question | None:
        labels = tuple(choice.label for choice in self.choices)
        answer = NAMING.sub(r"\1", self.reveal)
        return Question(self.asks, labels, self.right, answer) if self.asks else None


@cache
def _written() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def steps() -> tuple[StoryStep, ...]:
    return tuple(_step(name, **_filled(each)) for name, each in _written().items())


def number_of(name: str) -> int:
    """Every page asks this, for the glossary, so it must not train the story's model."""
    return list(_written()).index(name) + 1


def _step(name: str, choices: Iterable[dict[str, str]] = (), **fields: Any) -> StoryStep:
    return StoryStep(number_of(name), name, choices=tuple(Choice(**c) for c in choices), **fields)


def _filled(written: Any) -> Any:
    match written:
        case str():
            return written.format_map(facts())
        case list():
            return list(map(_filled, written))
        case dict():
            return {name: _filled(part) for name, part in written.items()}
    return written
