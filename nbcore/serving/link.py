"""What a link holds, and reading a plain one: ?data=SAMPLE&text=... and any Recipe field."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.recipe import RANGES, Recipe
from nbcore.samples import load_sample

SWITCHES = {"1": True, "true": True, "on": True, "yes": True}
SWITCHES |= {"0": False, "false": False, "off": False, "no": False}
VIEWS = ("locked", "hold", "projector")


@dataclass(frozen=True)
class Named:
    """A user's corpus. Without its texts, whoever opens the link must open the file as well."""

    name: str
    digest: str
    corpus: Corpus | None = None


@dataclass(frozen=True)
class Link:
    """The corpus is a sample, a public one or the user's own; with none, the one in hand stays."""

    sample: str | None
    recipe: Recipe
    text: str | None = None
    public: str | None = None
    own: Named | None = None
    positive: str | None = None  # the sender's word on which class is which
    negative: str | None = None
    origin: str | None = None  # the sample or public corpus that `own` was made from
    tab: str | None = None
    locked: bool = False  # the controls are hidden
    hold: bool = False  # the answer is held
    projector: bool | None = None  # None leaves the screen as it is


def read_link(query: Mapping[str, str]) -> Link | None:
    """None if the link says nothing to us. Parameters that are not ours are left alone."""
    settings = {
        field.name: _parsed(field.name, query[field.name], field.default)
        for field in fields(Recipe)
        if field.name in query
    }
    views: dict[str, Any] = {name: _switch(name, query[name]) for name in VIEWS if name in query}
    if not settings and not views and "data" not in query and "text" not in query:
        return None
    if "data" in query:
        load_sample(query["data"])
    return Link(query.get("data"), Recipe(**settings), query.get("text"), **views)


def _switch(name: str, written: str) -> bool:
    if written.lower() not in SWITCHES:
        raise InputError(f"{name} must be on or off, not {written!r:.60}.")
    return SWITCHES[written.lower()]


def _parsed(name: str, written: str, default: Any) -> Any:
    """The value that `written` stands for. What cannot be read is left for Recipe to refuse."""
    try:
        if name in RANGES:
            return RANGES[name][0](written)
        if name == "ngram_range":
            ends = [int(end) for end in written.strip("()[]").replace("-", ",").split(",")]
            return ends * 2 if len(ends) == 1 else ends
    except ValueError:
        return written
    if isinstance(default, bool):
        return SWITCHES.get(written.lower(), written)
    return written.split() if isinstance(default, tuple) else written
