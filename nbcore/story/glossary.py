"""The glossary: every term of the app, read from glossary.toml."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Term:
    name: str
    means: str
    step: str = ""
    page: str = ""
    also: Sequence[str] = ()
    everyday: bool = False  # it has an ordinary meaning too, so it is not marked on sight

    @property
    def forms(self) -> list[str]:
        return [form.lower() for form in (self.name, *self.also)]


@cache
def terms() -> dict[str, Term]:
    """Each term, under each of its forms in lower case."""
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    listed = (Term(name, **fields) for name, fields in written.items())
    return {form: term for term in listed for form in term.forms}


@cache
def pattern(everyday: bool = False) -> re.Pattern[str]:
    """Finds a term in prose, as its one group. The longest form wins."""
    forms = [form for form, term in terms().items() if everyday or not term.everyday]
    choices = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])({choices})(?![\w-])", re.IGNORECASE)
