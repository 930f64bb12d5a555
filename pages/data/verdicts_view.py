"""The verdicts on a list of texts."""

from collections import Counter
from collections.abc import Sequence

from nbcore.questions.batch import Verdict
from pages.common.markup import Content, Html, b, join, opens, quote, span, table, token
from pages.common.numbers import percent, plural, signed
from pages.common.palette import Palette

MOST_CLASSES = 6


def tally(verdicts: Sequence[Verdict], palette: Palette) -> Html:
    counts = Counter(verdict.label for verdict in verdicts).most_common()
    each = [join(count, " ", palette.chip(name)) for name, count in counts[:MOST_CLASSES]]
    more = ", …" if len(counts) > MOST_CLASSES else None
    return join(b(plural(len(verdicts), "text")), ": ", join(each, between=", "), more)


def verdict_table(
    texts: Sequence[str], verdicts: Sequence[Verdict], rows: range, palette: Palette
) -> Html:
    """Each text is a button whose pick is its row."""
    with_vader = verdicts[0].vader is not None

    def line(row: int) -> list[Content]:
        verdict = verdicts[row]
        sure = None if verdict.probability is None else [percent(verdict.probability), " "]
        words = join(map(token, verdict.words), between=" ")
        cells: list[Content] = [
            opens(row, quote(texts[row], 110)),
            span(sure, palette.chip(verdict.label), css="verdict-cell"),
            words or span(verdict.note or "no word favours it", css="quiet"),
        ]
        return cells if verdict.vader is None else [*cells, signed(verdict.vader, 2)]

    header = ["Text", "Verdict", "Deciding words"] + ["VADER"] * with_vader
    return table(header, map(line, rows), "Verdicts", "prose")
