"""A share with its fraction and interval; precision, recall and F1, each of which opens."""

from nbcore.bayes import NO_VERDICT
from nbcore.evaluate.metrics import Z_95, ClassMetrics, Metrics, Share
from pages.common.markup import Content, Html, b, card, div, fraction, join, opens, p, small, table
from pages.common.numbers import percent, plural
from pages.common.palette import Palette
from pages.common.pipeline import Pipeline

FIGURES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
MEANS = {"macro": "Macro mean", "weighted": "Weighted mean"}
MOST_TERMS = 12
OPTIMISTIC = "Optimistic: this sample is model-written, and tidier than real text."


def worked(share: Share) -> Html:
    return join(fraction(share.part, share.whole), " = ", b(percent(share.value)))


def interval(share: Share) -> str:
    low, high = share.interval
    return f"{percent(low)} to {percent(high)}"


def wilson(right: Share) -> Html:
    formula = fraction("p + z²/2n ± z·√(p(1 − p)/n + z²/4n²)", "1 + z²/n")
    values = f" with p = {right.value:.4f}, n = {right.whole:,} and z = {Z_95:.2f} gives "
    return join(
        div("Right: ", worked(right), css="sum"),
        p("Other texts from the same source would give another figure. Wilson's interval"),
        div(formula, values, b(interval(right)), ".", css="sum"),
    )


def undecided(metrics: Metrics) -> Html | None:
    texts = int(metrics.no_verdict.sum())
    return small(f"No verdict counts as wrong: {plural(texts, 'text')}.") if texts else None


def verdict_chip(pipeline: Pipeline, class_id: int) -> Html:
    name = None if class_id == NO_VERDICT else pipeline.corpus.classes[class_id]
    return pipeline.palette.chip(name)


def figures(metrics: Metrics, palette: Palette, pick: str | None) -> Html:
    insides: list[Html] = []

    def cell(row: int | str, figure: str, text: str) -> Html:
        name = f"{row}:{figure}"
        if pick == name and isinstance(row, int):
            insides.append(_counts(metrics.per_class[row], figure, palette))
        elif pick == name:
            insides.append(mean(metrics, str(row), figure, palette))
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
    header = ["Class", *FIGURES.values(), "Texts"]
    listed = table(header, lines, "Precision, recall and F1", "figures", spare=[4])
    return join(div(listed, css="tall"), [div(card(inside), css="opened") for inside in insides])


def _counts(one: ClassMetrics, figure: str, palette: Palette) -> Html:
    chip, hits = palette.chip(one.name), plural(one.hits, "hit")
    alarms = plural(one.called - one.hits, "false alarm")
    misses = plural(one.support - one.hits, "miss")
    question = {
        "precision": ["Of the texts it called ", chip, ", how many were?"],
        "recall": ["Of the texts labelled ", chip, ", how many did it find?"],
        "f1": ["F1 for ", chip, " is 2·P·R / (P + R): high only if both are. In counts:"],
    }[figure]
    above = f"2 × {hits}" if figure == "f1" else hits
    errors = {"precision": alarms, "recall": misses, "f1": f"{alarms} + {misses}"}[figure]
    below = f"{above} + {errors}"
    share = getattr(one, figure)
    nothing = None if share.whole else small("There is nothing to divide; 0/0 counts as zero.")
    return join(p(question), div(fraction(above, below), " = ", worked(share), css="sum"), nothing)


def mean(metrics: Metrics, kind: str, figure: str, palette: Palette) -> Html:
    seen, weighted = metrics.seen, kind == "weighted"
    terms: list[Content] = []
    for one in seen[:MOST_TERMS]:
        share = getattr(one, figure)
        weight = f" {one.support:,} × " if weighted else " "
        terms.append(join(palette.chip(one.name), weight, fraction(share.part, share.whole)))
    terms += [f"{len(seen) - MOST_TERMS} more"] * (len(seen) > MOST_TERMS)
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
