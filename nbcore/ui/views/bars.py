"""Horizontal bars either side of zero, in plain HTML: light enough to redraw on each keystroke."""

import math
from dataclasses import dataclass
from itertools import accumulate

from nbcore.ui.markup import Content, Html, div, opens, span, tag
from nbcore.ui.numbers import signed
from nbcore.ui.palette import GREY, Palette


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


def bars(
    rows: list[Bar],
    left: Side | None,
    right: Side,
    waterfall: bool = False,
    chosen: str | None = None,
    digits: int = 3,
) -> Html:
    """In a waterfall each bar starts where the last one ended, and a total starts at zero."""
    # An infinite bar is drawn hatched, half as long again as the longest of the others.
    endless = 1.5 * max((abs(row.value) for row in rows if math.isfinite(row.value)), default=0)

    def drawn(value: float) -> float:
        return value if math.isfinite(value) else math.copysign(endless or 1, value)

    lengths = [drawn(row.value) for row in rows]
    starts = [
        start if waterfall and row.kind != "total" else 0
        for row, start in zip(rows, accumulate(lengths, initial=0.0), strict=False)
    ]
    ends = [start + length for start, length in zip(starts, lengths, strict=True)]
    ends += [
        at + drawn(row.was) for row, at in zip(rows, starts, strict=True) if row.was is not None
    ]
    reach = max(map(abs, ends), default=0) or 1
    # Zero keeps to the middle where it can, so that the picture holds still while one types.
    low, high = (0 if left is None else -reach), reach
    if waterfall:
        low, high = min([-reach / 4, *ends]), max([reach / 4, *ends])

    def place(value: float) -> float:
        return (value - low) / (high - low) * 100

    def block(start: float, length: float, css: str, colour: str) -> Html:
        edges = (
            f"left:{place(min(start, start + length)):.1f}%;width:{place(low + abs(length)):.1f}%"
        )
        return tag("i", css=css, style=f"{edges};--c:{colour}")

    def line(row: Bar, start: float, length: float) -> Html:
        colour = right.colour if length > 0 else left.colour if length < 0 and left else GREY
        marks = [block(start, length, "endless" if math.isinf(row.value) else "", colour)]
        if row.was is not None:
            marks.append(block(start, drawn(row.was), "was", colour))
        if row.note:
            beside = place(start)
            on_left = length > 0 or (length == 0 and beside > 50)
            edge = f"right:{100 - beside:.1f}%" if on_left else f"left:{beside:.1f}%"
            marks.append(tag("small", row.note, style=edge))
        cells = span(row.label), span(marks, css="track"), span(signed(row.value, digits))
        if row.pick is None:
            return div(cells, css=f"bar {row.kind}")
        return opens(row.pick, cells, chosen=row.pick == chosen, css=f"bar {row.kind}")

    names = [span("← ", left.name), span(right.name, " →")] if left else span(right.name)
    lines = map(line, rows, starts, lengths)
    return div(div(div(names), css="ends"), lines, css="bars", style=f"--zero:{place(0):.1f}%")
