"""A list of a corpus's texts, each of which opens its explanation."""

from collections.abc import Callable, Iterable

from nbcore.corpus import Corpus
from nbcore.model import Explanation
from pages.common.markup import Content, Html, card, div, join, opens, quote, span
from pages.common.palette import Palette
from pages.common.views.prediction import pair_with, sentence, verdict, word_bars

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


def explained(why: Explanation, label: str, palette: Palette) -> Html:
    """Why a labelled text gets its verdict."""
    # For a mistake, the view lies between the verdict and the class that it should have been.
    pair = pair_with(why, palette, [label])
    return join(
        verdict(why, palette, beside=span("Labelled ", palette.chip(label))),
        sentence(why, palette, pickable=False, pair=pair),
        word_bars(why, palette, waterfall=True, pickable=False, pair=pair),
    )
