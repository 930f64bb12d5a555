"""A row of the sheet. A label is solid and names its giver; a verdict is dashed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from nbcore.coding.deciding import deciding_spans
from nbcore.coding.project import Project
from nbcore.coding.study import Study
from nbcore.model import Explanation
from pages.common.markup import Content, Html, card, div, join, opens, quote, small, span, tag
from pages.common.numbers import percent
from pages.common.palette import Palette
from pages.common.pipeline import MAX_TEXT
from pages.common.views.prediction import pair_with, sentence, verdict, word_bars

LABEL = "label:"  # a pick that labels a row; any other is a row to open
SHOWN, LEAD_IN, WHOLE = 220, 60, 5000  # characters
MOST_COLUMNS = 12


@dataclass(frozen=True)
class Rows:
    project: Project
    study: Study | None
    palette: Palette
    classes: Sequence[str]
    hidden: Sequence[int]  # rows whose verdict must not be shown
    checking: bool

    def line(self, row: int, is_open: bool) -> Html:
        text, label = self.project.sheet.texts[row], self.project.label(row)
        study = None if row in self.hidden else self.study
        why = study.model.explain(text[:MAX_TEXT]) if study else None
        name = (label and label.name) or (study.verdict(row) if study else None)
        spans = deciding_spans(why, name) if why else []
        cells = (
            span(self.project.sheet.number(row), css="quiet"),
            span(marked(text, spans, WHOLE if is_open else SHOWN), style=self.palette.style(name)),
            span(self._class(row), css="says"),
        )
        return join(
            opens(row, cells, chosen=is_open, css="row"),
            self._quick_check(row) if self.checking and not is_open else None,
            div(card(self._inside(row, why)), css="opened") if is_open else None,
        )

    def _class(self, row: int) -> Content:
        label, study = self.project.label(row), self.study
        if label and label.name:
            giver = "file" if label.how == "file" and not label.checked else "you"
            return span(f"✓ {giver}: ", css="quiet"), self.palette.chip(label.name)
        if row in self.hidden:
            return span("skipped" if label else "hidden: you label it next", css="quiet")
        skipped = span("skipped · ", css="quiet") if label else None
        if study is None:
            return span("skipped" if label else "no label", css="quiet")
        name, sure = study.verdict(row), study.probabilities[row]
        said = "no verdict" if name is None else quote(name, 40)
        chance = None if math.isnan(sure) else f" {percent(sure, 0)}"
        return skipped, span("model: ", said, chance, css="guess", style=self.palette.style(name))

    def _quick_check(self, row: int) -> Html | None:
        label, other = self.project.label(row), self.study and self.study.verdict(row)
        if not (label and label.name and other):
            return None
        keep = self._button(row, label.name, "Keep ")
        return div(keep, self._button(row, other, "Change to "), css="relabel")

    def _button(self, row: int, name: str, before: str = "", chosen: bool = False) -> Html:
        return opens(f"{LABEL}{row}:{name}", before, self.palette.key(name), chosen=chosen)

    def _inside(self, row: int, why: Explanation | None) -> Content:
        sheet, label = self.project.sheet, self.project.label(row)
        name = label.name if label else None
        buttons = (self._button(row, each, chosen=each == name) for each in self.classes)
        cells = zip(sheet.columns, sheet.lines[sheet.places[row]], strict=True)
        others = [
            [quote(column, 40), ": ", quote(cell, 80)]
            for column, cell in cells
            if cell.strip() and column not in sheet.text_columns
        ]
        return [
            div(span("Your label:"), buttons, css="relabel"),
            small(join(map(join, others[:MOST_COLUMNS]), between=" · ")) if others else None,
            self._explained(row, why, name) if why else None,
        ]

    def _explained(self, row: int, why: Explanation, name: str | None) -> Html:
        assert self.study
        if not set(why.classes) <= set(self.palette.order):
            return small("Training on the changed classes…")
        pair, unseen = pair_with(why, self.palette, [name]), self.study.verdict(row)
        learnt = "The model has learnt from this label. Without it, it says "
        return join(
            verdict(why, self.palette, beside=span("the model's verdict", css="quiet")),
            small(learnt, self.palette.chip(unseen), ".") if name and unseen != why.label else None,
            sentence(why, self.palette, pickable=False, pair=pair),
            word_bars(why, self.palette, waterfall=True, pickable=False, pair=pair),
        )


def marked(text: str, spans: list[tuple[int, int]], most: int) -> Html:
    """`most` characters of a text, from its start or else from just before the first mark."""
    start = max(0, spans[0][0] - LEAD_IN) if spans and spans[0][1] > most else 0
    end, at = start + most, start
    parts: list[Content] = ["…" * (start > 0)]
    for first, last in spans:
        if last <= end:
            parts += [text[at:first], tag("mark", text[first:last])]
            at = last
    return tag("bdi", parts, text[at:end], "…" * (end < len(text)))
