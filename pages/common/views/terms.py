"""Glossary terms that can be tapped. glossary.js shows their meaning."""

from nbcore.story import glossary
from pages.common.markup import Html, join, tag


def term(written: str, css: str = "") -> Html:
    name = glossary.terms()[written.lower()].name
    return tag(
        "button", written, css=f"glossed {css}".strip(), data_term=name, aria_haspopup="dialog"
    )


def tappable(prose: str) -> Html:
    """Our own prose, with the first use of each term made a button."""
    pieces, seen = glossary.pattern().split(prose), set()
    for at in range(1, len(pieces), 2):
        meant = glossary.terms()[pieces[at].lower()].name
        if meant not in seen:
            seen.add(meant)
            pieces[at] = term(pieces[at])
    return join(pieces)
