"""Hands the glossary to the browser, where a tap on a term needs no answer from the server."""

from functools import cache
from typing import Any

from nbcore.story import glossary
from nbcore.story.script import number_of
from pages.common.display import component


def offer_meanings() -> None:
    component("glossary")(key="glossary", data=_for_the_browser())


@cache
def _for_the_browser() -> dict[str, Any]:
    terms = glossary.terms()
    return {
        "pattern": glossary.pattern().pattern,
        "forms": {form: term.name for form, term in terms.items()},
        "terms": {term.name: _entry(term) for term in terms.values()},
    }


def _entry(term: glossary.Term) -> dict[str, str]:
    address, link = term.page, "See it in Explore"
    if term.step:
        number = number_of(term.step)
        address, link = f"learn?step={number}", f"Learn it: step {number}"
    return {"name": term.name, "means": term.means, "address": address, "link": link}
