"""A list of a corpus's texts, each of which opens its explanation."""

from collections.abc import Callable, Iterable

from nbcore.corpus import Corpus
from nbcore.ui.lab import Lab
from nbcore.ui.markup import Content, Html, card, div, join, opens, quote, span
from nbcore.ui.views.prediction import pair_with, sentence, verdict, word_bars

OfRow = Callable[[int], Content]

TEXT = "text:"  # what can be picked


def text_list(
    corpus: Corpus, rows: Iterable[int], beside: OfRow, inside: OfRow, pick: str | None
) -> Html:
    """`beside(row)` stands at the end of each line; `inside(row)` under the one that is open."""

    def line(row: int) -> Html:
        chosen = pick == f"{TEXT}{row}"
        cells = span(quote(corpus.texts[row], 160)), span(beside(row))
        button = opens(f"{TEXT}{row}", cells, chosen=chosen, css="text-line")
        return join(button, div(card(inside(row)), css="opened") if chosen else None)

    return div(map(line, map(int, rows)), css="text-list")


def explained(lab: Lab, row: int) -> Html:
    """Why the lab's model gives a text of the corpus its verdict."""
    why, palette = lab.model.explain(lab.corpus.texts[row]), lab.palette
    label = lab.corpus.labels[row]
    # For a mistake, the view lies between the verdict and the class that it should have been.
    pair = pair_with(why, palette, [label])
    return join(
        verdict(why, palette, beside=span("Labelled ", palette.chip(label))),
        sentence(why, palette, pickable=False, pair=pair),
        word_bars(why, palette, waterfall=True, pickable=False, pair=pair),
    )
