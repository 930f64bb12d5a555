"""The HTML that a browser first fetches: Streamlit's own, with what all our pages need in it.

As elements of a page, the style sheet and the glossary would be sent again in every run.
"""

import json
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from nbcore.story import glossary
from nbcore.story.script import number_of
from pages.common.display import SCRIPTS, STYLES
from pages.common.server import compression, selectors

PAGES = Path(__file__).parents[2]
FOR_EVERY_PAGE = ("messages", "glossary", "menu", "reload")


class PageName(StringConvertor):
    regex = r"index\.html|[^/.]*"  # and so no other file's


def routes() -> list[BaseRoute]:
    register_url_convertor("page", PageName())
    base = st.get_option("server.baseUrlPath").strip("/")
    return [Route(f"/{base}/{{name:page}}" if base else "/{name:page}", _show)]


async def _show(request: Request) -> Response:
    return compression.page(request, _html())


@cache
def _html() -> str:
    sheets = [*sorted(STYLES.glob("*.css")), *sorted(PAGES.glob("*/style*.css"))]
    scripts = (selectors.read(SCRIPTS / f"{name}.js") for name in FOR_EVERY_PAGE)
    head = f'<script type="application/json" id="glossary">{_glossary()}</script>'
    head += "".join(f'<script type="module">{script}</script>' for script in scripts)
    style = f"<style>{''.join(map(selectors.read, sheets))}</style>"
    # Our scripts must run before Streamlit's, and our rules come after those in its head.
    html = (compression.STATIC.parent / "index.html").read_text(encoding="utf-8")
    html = html.replace("<title>Streamlit</title>", f"<title>Naive Bayes Lab</title>{head}")
    return html.replace("<body>", f"<body>{style}")


def _glossary() -> str:
    terms = glossary.terms()
    whole = {
        "pattern": glossary.pattern().pattern,
        "forms": {form: term.name for form, term in terms.items()},
        "terms": {term.name: _entry(term) for term in terms.values()},
    }
    return json.dumps(whole).replace("<", r"\u003c")


def _entry(term: glossary.Term) -> dict[str, str]:
    address, link = term.page, "See it in Explore"
    if term.step:
        number = number_of(term.step)
        address, link = f"learn?step={number}", f"Learn it: step {number}"
    return {"name": term.name, "means": term.means, "address": address, "link": link}
