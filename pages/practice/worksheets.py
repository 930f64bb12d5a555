"""Worksheets and their answer key, as one HTML file that needs nothing else to print."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from nbcore.exercises import EXERCISES, draw
from nbcore.exercises.exercise import Exercise
from pages.common.markup import Html, b, div, join, p, side_by_side, small, table, tag
from pages.common.server import selectors
from pages.common.views.exercises import asked, given, right_answer, written

MOST_VARIANTS = 200
SHEETS = ("common/styles/base.css", "practice/style.css")
PAPER = """
body { font-family: system-ui, sans-serif; max-width: 46rem; margin: auto; padding: 1rem; }
section + section { break-before: page; margin-top: 3rem; }
article, tr { break-inside: avoid; }
h1 { font-size: 1.5rem; margin: 0 0 0.5rem; }
h2 { font-size: 1.05rem; margin: 1.2rem 0 0.3rem; }
.nb .blank { border-bottom: 1px solid; padding-top: 1.6rem; }
.nb .key tr > :not(:last-child) { width: 9rem; }
@media print { html { font-size: 10pt; } body { max-width: none; padding: 0; } }
"""
RULES = (
    "For practice, not for exams. Give a fraction, or a decimal with at least two significant "
    "figures. Punctuation is not a token."
)


def variants(seeds: range, kinds: Sequence[str]) -> Iterator[tuple[Html, Html]]:
    """Each seed's sheet and key."""
    for seed in seeds:
        yield _sheet(seed, kinds), _key(seed, kinds)


def booklet(made: Sequence[tuple[Html, Html]]) -> bytes:
    """All the sheets, then all the keys, each starting a new page."""
    sheets = [selectors.read(Path(__file__).parents[1] / name) for name in SHEETS]
    head = Html('<meta charset="utf-8">'), tag("title", "Naive Bayes worksheets")
    style = tag("style", Html("".join(sheets) + PAPER))
    body = tag("body", tag("main", zip(*made, strict=True)), css="nb")
    return ("<!doctype html>" + tag("html", tag("head", head, style), body, lang="en")).encode()


def _sheet(seed: int, kinds: Sequence[str]) -> Html:
    def article(place: int, kind: str) -> Html:
        task = draw(kind, seed)
        panels = side_by_side(given(task), [asked(task), p("Answer", css="blank quiet")])
        return tag("article", tag("h2", f"{place}. {EXERCISES[kind].title}"), panels)

    top = tag("h1", f"Naive Bayes worksheet, seed {seed}"), small(RULES), p("Name", css="blank")
    return tag("section", top, (article(place, kind) for place, kind in enumerate(kinds, start=1)))


def _key(seed: int, kinds: Sequence[str]) -> Html:
    def row(place: int, kind: str) -> list[Html]:
        task = draw(kind, seed)
        wrong = task.slips if isinstance(task, Exercise) else []
        slips = (
            join(slip.title, " ", b(" or ".join(written(v) for each, v in wrong if each is slip)))
            for slip in dict(wrong)
        )
        title = join(f"{place}. {EXERCISES[kind].title}")
        return [title, b(right_answer(task)), div(join(slips, between="; "), css="quiet")]

    rows = (row(place, kind) for place, kind in enumerate(kinds, start=1))
    key = table(["Exercise", "Answer", "What each slip gives"], rows, f"Key {seed}", "prose key")
    return tag("section", tag("h1", f"Answer key, seed {seed}"), key)
