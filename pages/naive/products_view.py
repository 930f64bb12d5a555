"""Two ways in which a product of probabilities reaches zero: a zero count, and underflow."""

import math

import numpy as np

from nbcore import bayes
from nbcore.features import Vector
from nbcore.model import Explanation
from nbcore.questions.assumptions import SMALLEST_FLOAT, LongProduct
from pages.common.charts import Trace, line, literal
from pages.common.markup import Content, Html, b, div, join, p, small, span, table, token
from pages.common.numbers import number, plural, short
from pages.common.palette import GREY, Palette
from pages.common.views.outcomes import zero_counts
from pages.common.views.prediction import Pair, said
from pages.common.views.three_ways import product

POINTS = 120  # on each curve


def products(why: Explanation, pair: Pair, palette: Palette) -> Html:
    """A text's product for two classes, and the verdict."""
    alpha = why.model.recipe.alpha
    title = f"With smoothing, α = {short(alpha)}: " if alpha else "No smoothing, α = 0: "
    lines = (
        div(palette.chip(why.model.classes[place]), " ", product(why, place), css="sum")
        for place in reversed(pair)
    )
    culprits = join(zero_counts(why, palette, reversed(pair)), between="; ")
    calm = "Both these classes have seen every known word here: neither is zero."
    others = int(np.isinf(np.delete(why.scores, pair)).sum())
    unshown = f"Zeros rule out {others} of the other classes, which are not shown."
    return join(
        p(b(title), said(why, palette)),
        lines,
        p(culprits or calm) if not alpha else None,
        small(unshown) if others and not alpha else None,
    )


def underflow_headline(run: LongProduct, names: list[str], palette: Palette) -> Html:
    if None in run.zero_at:
        return p("These likelihoods are so near 1 that the products stop short of zero.")
    first, second = (
        [b(plural(length or 0, "word")), " for ", palette.chip(name)]
        for length, name in zip(run.zero_at, names, strict=True)
    )
    return p("Going round your text, the product is exactly 0 after ", first, " and ", second, ".")


def underflow_curves(run: LongProduct, names: list[str], palette: Palette) -> list[Trace]:
    last, floor = run.products.shape[1] - 1, math.log10(SMALLEST_FLOAT)
    if all(run.zero_at):  # of a long text, draw the part in which the products die
        last = min(last, int(1.3 * max(filter(None, run.zero_at))))
    steps = np.linspace(0, last, POINTS).astype(int)

    curves = [line("smallest float", [0, last], [floor, floor], GREY, width=1)]
    for place, name in enumerate(names):
        colour, label = palette.colour(name), literal(name[:20])
        alive = np.unique(np.minimum(steps, (run.zero_at[place] or last + 1) - 1))
        real, logs = np.log10(run.products[place, alive]), run.log_sums[place, steps] / math.log(10)
        curves.append(line(label, alive, real, colour, width=4))
        dotted = line("by logs", steps, logs, colour, dash="dot")
        curves.append(dotted | {"showlegend": place == len(names) - 1})
    return curves


def underflow_table(run: LongProduct, once: int, names: list[str], palette: Palette) -> Html:
    """`once` is the number of terms in one round of the text."""
    last = run.products.shape[1] - 1
    zeros = [length for length in run.zero_at if length] or [last]
    lengths = sorted({once, min(zeros) - 1, *zeros, last})

    def both(values: Vector, scores: Vector) -> Content:
        winner = [*names, None][int(bayes.winners(scores))]
        shown = (span(number(v, 1), css="number") if v else token("0", "zero") for v in values)
        return [join(shown, between=" : "), " ", palette.chip(winner)]

    rows: list[list[Content]] = [
        [
            [n, span(" (your text)", css="quiet") if n == once else None],
            both(products, bayes.log(products)),
            both(run.log_sums[:, n], run.log_sums[:, n]),
        ]
        for n, products in zip(lengths, run.products.T[lengths], strict=True)
    ]
    keys = div(join((palette.key(name, 12) for name in names), between=" : "))
    header: list[Content] = ["Words", ["Products", keys], ["Sums of logs", keys]]
    return table(header, rows, "Products against sums of logs", "underflow")
