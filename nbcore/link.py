"""Reading a page's link: ?data=SAMPLE&text=... and any Recipe field."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from nbcore.recipe import RANGES, Recipe
from nbcore.samples import load_sample

SWITCHES = {"1": True, "true": True, "on": True, "yes": True}
SWITCHES |= {"0": False, "false": False, "off": False, "no": False}


@dataclass(frozen=True)
class Link:
    sample: str | None
    recipe: Recipe
    text: str | None


def read_link(query: Mapping[str, str]) -> Link | None:
    """None if the link says nothing to us. Parameters that are not ours are left alone."""
    settings = {
        field.name: _parsed(field.name, query[field.name], field.default)
        for field in fields(Recipe)
        if field.name in query
    }
    if not settings and "data" not in query and "text" not in query:
        return None
    if "data" in query:
        load_sample(query["data"])
    return Link(query.get("data"), Recipe(**settings), query.get("text"))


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
