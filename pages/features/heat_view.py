"""The document-by-word table as a heat map, and the arithmetic of one of its cells."""

from nbcore.questions.tables import Corner
from pages.common.markup import (
    Content,
    Html,
    b,
    card,
    div,
    fraction,
    opens,
    p,
    quote,
    small,
    some_tokens,
    span,
    table,
    token,
)
from pages.common.numbers import number, plural
from pages.common.palette import Palette

ON_A_PHONE = 10  # columns, as in style.css

Cell = tuple[int, int]  # a row of the corner, and a place in its columns


def chosen_cell(corner: Corner, pick: str | None) -> Cell:
    """The cell that was picked or, so that some arithmetic is always open, the sentence's first."""
    return _cells(corner).get(pick or "", (0, 0))


def _cells(corner: Corner) -> dict[str, Cell]:
    """Picks name a text and a term, so that they stay put when the table is rearranged."""
    return {
        f"{text},{column}": (row, place)
        for row, text in enumerate(["mine", *corner.rows.tolist()])
        for place, column in enumerate(corner.columns.tolist())
    }


def heat_map(corner: Corner, view: str, palette: Palette, chosen: Cell) -> Html:
    features, values = corner.features, corner.values(view)
    corpus, strongest = features.bag.corpus, values.max(initial=0) or 1
    focus = (0, chosen[1]) if view == "idf" else chosen
    picks = {cell: pick for pick, cell in _cells(corner).items()}
    names: list[Content] = [span("Your text", css="mine")] + [
        [palette.key(corpus.labels[row], 9), " ", quote(corpus.texts[row], 24)]
        for row in corner.rows
    ]

    def cell(row: int, place: int, value: float) -> Html:
        return opens(
            picks[row, place],
            f"{value:.2f}" if value != round(value) else f"{value:.0f}",
            chosen=(row, place) == focus,
            css="" if value else "quiet",
            tabindex=0 if (row, place) == focus else -1,  # arrow keys reach the others
            style=f"--strength:{value / strongest:.2f}",
        )

    titles = ["IDF, for every text"] if view == "idf" else names
    rows = (
        [titles[row], *(cell(row, place, value) for place, value in enumerate(line))]
        for row, line in enumerate(values.tolist())
    )
    header = ["", *(quote(name, 14) for name in features.names(corner.columns))]
    return table(header, rows, "Texts by words", css="heat terms")


def left_out(corner: Corner, unknown: list[str]) -> Html:
    features, on_a_phone = corner.features, min(len(corner.columns), ON_A_PHONE)
    return small(
        f"Showing {len(corner.rows):,} of {plural(len(features.rows), 'training text')} and ",
        span(len(corner.columns), css="terms-shown", style=f"--on-a-phone:'{on_a_phone}'"),
        f" of {plural(features.size, 'term')}.",
        " Not in the vocabulary, so without a column: " if unknown else None,
        some_tokens(unknown, "unknown", 8),
    )


def cell_arithmetic(corner: Corner, view: str, cell: Cell) -> Html:
    features, (row, place) = corner.features, cell
    column, count = corner.columns[place], int(corner.values("count")[cell])
    word, df, texts = token(features.names([column])[0]), features.df[column], len(features.rows)
    text = ["“", quote(features.bag.corpus.texts[corner.rows[row - 1]], 120), "”"]
    facts = p(
        [word, " occurs ", b(plural(count, "time")), " among the "],
        [plural(int(corner.lengths[row]), "counted term"), " of ", text if row else "your text"],
        [", so its presence is ", b(min(count, 1))] if view == "binary" else None,
        [". It is in ", b(int(df)), " of the ", texts, " training texts."],
    )
    return card(facts, None if view in ("count", "binary") else _two_forms(corner, cell, count))


def _two_forms(corner: Corner, cell: Cell, count: int) -> Html:
    recipe, row = corner.features.recipe, cell[0]
    df, texts = int(corner.features.df[corner.columns[cell[1]]]), len(corner.features.rows)
    smooth = recipe.tfidf_form != "unsmoothed"
    book = corner.working(*cell, "textbook")
    kit = corner.working(*cell, "sklearn" if smooth else "unsmoothed")
    share = [fraction(count, int(corner.lengths[row])), " = ", number(book.tf)]
    tfs: list[Content] = [share, count]
    if count == 0 or recipe.sublinear_tf:
        tfs = [f"1 + ln {count} = {number(book.tf)}" if count else "0"] * 2
    ratio = fraction(f"{texts:,} + 1", f"{df:,} + 1") if smooth else fraction(texts, df)
    scaled = [fraction(number(kit.product), number(kit.row_length)), " = "] if count else None
    steps: list[list[Content]] = [
        ["TF", *tfs, "the same" if recipe.sublinear_tf else "the count, not its share of the text"],
        [
            "IDF",
            ["ln ", fraction(texts, df), " = ", number(book.idf)],
            ["ln ", ratio, " + 1 = ", number(kit.idf)],
            "one extra text holds every word; " * smooth + "+ 1 keeps a word that is in all texts",
        ],
        [
            "TF × IDF",
            *(f"{number(w.tf)} × {number(w.idf)} = {number(w.product)}" for w in (book, kit)),
            "",
        ],
        [
            "Result",
            b(number(book.result)),
            [scaled, b(number(kit.result))],
            "each row is scaled to length 1",
        ],
    ]
    rows = ([*step[:3], span(step[3], css="quiet")] for step in steps)
    header = ["", "Textbook", "scikit-learn", "What scikit-learn changes"]
    return div(table(header, rows, "TF-IDF in two forms", css="prose middle forms"))
