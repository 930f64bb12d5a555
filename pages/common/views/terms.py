"""Glossary terms that can be tapped. glossary.js shows their meaning."""

from nbcore.story import glossary
from pages.common.markup import Html, join, span


def term(written: str, css: str = "") -> Html:
    name = glossary.terms()[written.lower()].name
    # A real button could not wrap, and would let a full stop fall to the next line.
    acts = {"role": "button", "tabindex": "0", "aria_haspopup": "dialog"}
    return span(written, css=f"glossed {css}".strip(), data_term=name, **acts)


def tappable(prose: str) -> Html:
    """Our own prose, with the first use of each term made a button."""
    pieces, seen = glossary.pattern().split(prose), set()
    for at in range(1, len(pieces), 2):
        meant = glossary.terms()[pieces[at].lower()].name
        if meant not in seen:
            seen.add(meant)
            pieces[at] = term(pieces[at])
    return join(pieces)
