"""Horizontal bars either side of zero, in plain HTML: light enough to redraw on each keystroke."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

from pages.common.markup import Content, Html, div, opens, small, span, tag
from pages.common.numbers import Sum, in_full
from pages.common.palette import GREY, Palette

LOG_UNIT = 0.01  # below this, a log scale is all but even
LOG_SCALE = "Log scale: these numbers differ too much in size to share an even one."


@dataclass(frozen=True)
class Bar:
    label: Content
    value: float
    kind: str = ""  # base (the prior), rest (several words in one bar) or total
    pick: str | None = None  # makes the bar a button
    note: str = ""  # written beside the bar
    was: float | None = None  # the value before the last change, drawn as a dashed outline


@dataclass(frozen=True)
class Side:
    name: Content
    colour: str

    @classmethod
    def of(cls, palette: Palette, name: str | None) -> "Side":
        return cls(palette.chip(name), palette.colour(name))


def log_size(value: float) -> float:
    return math.log1p(abs(value) / LOG_UNIT)


def bars(
    rows: list[Bar],
    left: Side | None,
    right: Side,
    waterfall: bool = False,
    chosen: str | None = None,
    digits: int = 3,
    log_scale: bool = False,
    written: Callable[[float], Content] | None = None,  # in place of figures that add up
    reach: float = 0,  # the least that the scale covers, so that pictures can share one
) -> Html:
    """In a waterfall each bar starts where the last one ended, and a total starts at zero."""
    waterfall = waterfall and not log_scale  # logarithms laid end to end are not a sum
    size = log_size if log_scale else abs
    # An infinite bar is drawn hatched, half as long again as the longest of the others.
    endless = 1.5 * max((size(row.value) for row in rows if math.isfinite(row.value)), default=0)

    def drawn(value: float) -> float:
        if math.isnan(value):
            return 0
        return math.copysign(size(value) if math.isfinite(value) else endless or 1, value)

    lengths = [drawn(row.value) for row in rows]
    starts = [
        start if waterfall and row.kind != "total" else 0
        for row, start in zip(rows, accumulate(lengths, initial=0.0), strict=False)
    ]
    ends = [start + length for start, length in zip(starts, lengths, strict=True)]
    ends += [
        at + drawn(row.was) for row, at in zip(rows, starts, strict=True) if row.was is not None
    ]
    reach = max([reach, *map(abs, ends)]) or 1
    # Zero keeps to the middle where it can, so that the picture holds still while one types.
    low, high = (0 if left is None else -reach), reach
    if waterfall or log_scale:
        low, high = min([-reach / 4, *ends]), max([reach / 4, *ends])

    def place(value: float) -> float:
        return (value - low) / (high - low) * 100

    def block(start: float, length: float, css: str, colour: str) -> Html:
        edges = (
            f"left:{place(min(start, start + length)):.1f}%;width:{place(low + abs(length)):.1f}%"
        )
        return tag("i", css=css, style=f"{edges};--c:{colour}")

    def line(row: Bar, start: float, length: float, figure: Content) -> Html:
        colour = right.colour if length > 0 else left.colour if length < 0 and left else GREY
        marks = [block(start, length, "endless" if math.isinf(row.value) else "", colour)]
        if row.was is not None:
            marks.append(block(start, drawn(row.was), "was", colour))
        if row.note:
            beside = place(start)
            on_left = length > 0 or (length == 0 and beside > 50)
            edge = f"right:{100 - beside:.1f}%" if on_left else f"left:{beside:.1f}%"
            marks.append(tag("small", row.note, style=edge))
        cells = span(row.label), span(marks, css="track"), figure
        if row.pick is None:
            return div(cells, css=f"bar {row.kind}")
        return opens(row.pick, cells, chosen=row.pick == chosen, css=f"bar {row.kind}")

    names = [span("← ", left.name), span(right.name, " →")] if left else span(right.name)
    figures = [span(written(row.value)) for row in rows] if written else _figures(rows, digits)
    lines = map(line, rows, starts, lengths, figures)
    whole = div(div(div(names), css="ends"), lines, css="bars", style=f"--zero:{place(0):.1f}%")
    return div(whole, small(LOG_SCALE), css="log-scale") if log_scale else whole


def _figures(rows: list[Bar], digits: int) -> list[Html]:
    """Each bar's number. A total that the rounded parts just miss is marked so."""
    if not rows:
        return []
    written = Sum.of([row.value for row in rows[:-1]], rows[-1].value, digits)
    figures = [span(in_full(value)) for value in (*written.parts, written.total)]
    if rows[-1].kind == "total" and written.rounding:
        why = f"The rounded bars make {in_full(written.total - written.rounding)}"
        figures[-1] = span(span("≈", css="about"), in_full(written.total), title=why)
    return figures
