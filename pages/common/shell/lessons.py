"""The ready lessons, read from lessons.toml."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbcore.recipe import Recipe


@dataclass(frozen=True)
class Step:
    """A state of the app, a point to make and a question to ask."""

    title: str
    minutes: int
    page: str
    data: str  # a sample
    text: str
    recipe: Recipe
    point: str
    question: str
    answer: str
    hold: bool = False  # the class guesses first, so the point waits for the verdict
    tab: str | None = None
    widgets: dict[str, Any] = field(default_factory=dict)  # by key: what is picked or set
    look: str | None = None  # a CSS selector; its last match is scrolled into view
    corrects: list[str] = field(default_factory=list)  # keys of MISCONCEPTIONS


def _step(written: dict[str, Any]) -> Step:
    settings = {name: value for name, value in written.items() if name != "recipe"}
    return Step(**settings, recipe=Recipe(**written.get("recipe", {})))


_BOOK = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
MISCONCEPTIONS: dict[str, str] = _BOOK["misconceptions"]
LESSONS = {
    name: [_step(_BOOK["steps"][key]) for key in keys] for name, keys in _BOOK["lessons"].items()
}
