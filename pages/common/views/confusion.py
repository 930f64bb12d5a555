"""The confusion matrix, and precision, recall and F1. Every figure opens."""

from nbcore.bayes import NO_VERDICT
from nbcore.evaluate.metrics import ClassMetrics, Metrics
from pages.common.markup import (
    Content,
    Html,
    b,
    card,
    div,
    fraction,
    join,
    opens,
    p,
    small,
    span,
    table,
)
from pages.common.numbers import percent, plural
from pages.common.palette import Palette
from pages.common.views.accuracy import worked

FIGURES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
MEANS = {"macro": "Macro mean", "weighted": "Weighted mean"}
MOST_TERMS = 12


def cells(metrics: Metrics, shown: list[int]) -> dict[str, tuple[int, int]]:
    """What each cell is picked by, and its true class and verdict."""
    return {f"{true}:{said}": (true, said) for true in shown for said in _columns(metrics, shown)}


def matrix(metrics: Metrics, palette: Palette, shown: list[int], pick: str | None) -> Html:
    """The rows and columns of the classes in `shown`. A cell is as dark as its share of its row."""
    names, columns = [*metrics.classes, None], _columns(metrics, shown)
    has_others = len(shown) < len(metrics.classes)

    def line(true: int) -> list[Content]:
        counts = [*metrics.confusion[true].tolist(), int(metrics.no_verdict[true])]

        def cell(said: int) -> Html:
            return opens(
                f"{true}:{said}",
                counts[said],
                chosen=pick == f"{true}:{said}",
                css=f"right-{true == said:d}",
                style=f"--strength:{(counts[said] / max(sum(counts), 1)) ** 0.5:.2f}",
            )

        others = sum(counts) - sum(counts[said] for said in columns)
        return [palette.chip(names[true]), *map(cell, columns), *[others] * has_others]

    header: list[Content] = [span("Label ↓ Verdict →", css="quiet")]
    header += [palette.chip(names[said]) for said in columns] + ["others"] * has_others
    return table(header, map(line, shown), "Confusion matrix", "heat confusion")


def _columns(metrics: Metrics, shown: list[int]) -> list[int]:
    return shown + [NO_VERDICT] * bool(metrics.no_verdict.any())


def figures(metrics: Metrics, palette: Palette, pick: str | None) -> Html:
    insides: list[Html] = []

    def cell(row: int | str, figure: str, text: str) -> Html:
        name = f"{row}:{figure}"
        if pick == name and isinstance(row, int):
            insides.append(counts_of(metrics.per_class[row], figure, palette))
        elif pick == name:
            insides.append(_mean(metrics, str(row), figure))
        return opens(name, text, chosen=pick == name)

    def class_line(name: str) -> list[Content]:
        one = metrics.per_class[place := metrics.classes.index(name)]
        shares = {figure: getattr(one, figure) for figure in FIGURES}
        values = (cell(place, f, percent(s.value) if s.whole else "0/0") for f, s in shares.items())
        return [palette.chip(name), *values, one.support]

    def mean_line(kind: str) -> list[Content]:
        means = getattr(metrics, kind)
        values = (cell(kind, figure, percent(getattr(means, figure))) for figure in FIGURES)
        return [b(MEANS[kind]), *values, metrics.right.whole]

    lines = [*map(class_line, palette.order), *map(mean_line, MEANS)]
    listed = table(["Class", *FIGURES.values(), "Texts"], lines, "Precision, recall and F1")
    return join(div(listed, css="tall"), [div(card(inside), css="opened") for inside in insides])


def counts_of(one: ClassMetrics, figure: str, palette: Palette) -> Html:
    chip, hits = palette.chip(one.name), plural(one.hits, "hit")
    alarms, misses = (
        plural(one.called - one.hits, "false alarm"),
        plural(one.support - one.hits, "miss"),
    )
    question, above, below = {
        "precision": (
            ["Of the texts it called ", chip, ", how many were?"],
            hits,
            f"{hits} + {alarms}",
        ),
        "recall": (
            ["Of the texts labelled ", chip, ", how many did it find?"],
            hits,
            f"{hits} + {misses}",
        ),
        "f1": (
            ["F1 for ", chip, " is 2·P·R / (P + R): high only if both are. In counts:"],
            f"2 × {hits}",
            f"2 × {hits} + {alarms} + {misses}",
        ),
    }[figure]
    share = getattr(one, figure)
    nothing = None if share.whole else small("There is nothing to divide; 0/0 counts as zero.")
    return join(p(question), div(fraction(above, below), " = ", worked(share), css="sum"), nothing)


def _mean(metrics: Metrics, kind: str, figure: str) -> Html:
    seen, weighted = metrics.seen, kind == "weighted"
    terms: list[Content] = []
    for one in seen[:MOST_TERMS]:
        share = getattr(one, figure)
        terms.append(join(f"{one.support:,} × " * weighted, fraction(share.part, share.whole)))
    terms += ["…"] * (len(seen) > MOST_TERMS)
    divisor = metrics.right.whole if weighted else len(seen)
    result = b(percent(getattr(getattr(metrics, kind), figure)))
    rule = "by its number of texts" if weighted else "the same, however small it is"
    unseen = len(metrics.classes) - len(seen)
    left_out = f"Left out, being neither a label nor a verdict here: {plural(unseen, 'class')}."
    return join(
        p(f"Each class counts {rule}."),
        div("(", join(terms, between=" + "), ") ÷ ", divisor, " = ", result, css="sum"),
        small(left_out) if unseen else None,
    )
