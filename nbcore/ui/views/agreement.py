"""VADER and the trained model on the same texts: who is right, and where they part."""

from nbcore.bayes import NO_VERDICT
from nbcore.corpus import Indices
from nbcore.evaluate.mcnemar import gap
from nbcore.evaluate.metrics import Share
from nbcore.ui.lab import Lab
from nbcore.ui.markup import Content, Html, b, div, join, opens, p, small, span, table
from nbcore.ui.numbers import percent, plural, short
from nbcore.ui.views.accuracy import interval, verdict_chip, worked
from nbcore.ui.views.valences import model_name
from nbcore.vader.agreement import Agreement

# Who is right about each group of texts: VADER, and the model.
GROUPS = {"only-vader": (True, False), "only-model": (False, True), "neither": (False, False)}


def scores(lab: Lab, both: Agreement) -> Html:
    abstains = bool(both.vader.no_verdict.any())
    rows: list[list[Content]] = [
        [b(name), worked(each.right), interval(each.right)]
        for name, each in (("VADER", both.vader), (model_name(lab), both.model))
    ]
    if abstains:
        for row, each in zip(rows, (both.vader, both.model), strict=True):
            spoken = both.right_when_vader_speaks(each)
            row.append(worked(spoken) if spoken.whole else "no texts")
    header = ["", "Accuracy", "95% interval"] + ["Where VADER takes a side"] * abstains
    texts = plural(both.vader.right.whole, "text")
    noise = "more than noise" if gap(both.vader, both.model).is_real else "within noise"
    basis = f"On the same {texts}, held out from training. The gap is {noise} (McNemar's test)."
    if len(lab.split.test) == 0:
        basis = f"On all {texts}: too few to hold any out. The model has seen them; VADER has not."
    caution = " The sample is model-written, and tidier than real text." * lab.source.model_written
    return join(table(header, rows, "Accuracy on the same texts", "duel"), small(basis, caution))


def neutral_id(lab: Lab) -> int:
    name = lab.polarity.neutral
    return NO_VERDICT if name is None else lab.corpus.classes.index(name)


def neutral_share(lab: Lab, both: Agreement) -> Share:
    return Share(int((both.vader.predicted_ids == neutral_id(lab)).sum()), both.vader.right.whole)


def neutral_rule(lab: Lab, both: Agreement, cut: float) -> Html:
    neutral, name = neutral_share(lab, both), lab.polarity.neutral
    zone = f"between −{short(cut)} and +{short(cut)}" if cut else "of exactly 0"
    often = b(f"{plural(neutral.part, 'text')} ({percent(neutral.value)})")
    counted: Content = ["That counts as the verdict ", lab.palette.chip(name), "."]
    if name is None:
        counted = "There is no neutral class, so it abstains there, which counts as wrong."
    return p(f"VADER calls a score {zone} neutral: ", often, ". ", counted)


def selections(lab: Lab, both: Agreement) -> dict[str, Indices]:
    """The places of the texts behind each button."""
    rows, columns = _axes(lab, both)
    cells = {f"{row}:{column}": both.cell(row, column) for row in rows for column in columns}
    return {name: both.where(*right) for name, right in GROUPS.items()} | cells


def _axes(lab: Lab, both: Agreement) -> tuple[list[int], list[int]]:
    sides, classes = lab.polarity, lab.corpus.classes
    rows = [classes.index(str(sides.positive)), neutral_id(lab), classes.index(str(sides.negative))]
    columns = [place for place in rows if place != NO_VERDICT]
    return rows, columns + [NO_VERDICT] * bool(both.model.no_verdict.any())


def agreement_table(lab: Lab, both: Agreement, places: dict[str, Indices], pick: str) -> Html:
    rows, columns = _axes(lab, both)
    most = both.vader.right.whole

    def cell(name: str) -> Html:
        strength = f"--strength:{(len(places[name]) / most) ** 0.5:.2f}"
        return opens(name, len(places[name]), chosen=name == pick, style=strength)

    def line(row: int) -> list[Content]:
        name = span("neutral", css="chip") if row == NO_VERDICT else verdict_chip(lab, row)
        return [name, *(cell(f"{row}:{column}") for column in columns)]

    model = model_name(lab)
    header = [span(f"VADER ↓ {model} →", css="quiet"), *(verdict_chip(lab, c) for c in columns)]
    titles = ("Only VADER is right", f"Only {model} is right", "Both are wrong")
    groups = (
        opens(name, title, ": ", b(len(places[name])), chosen=name == pick, css="choice")
        for name, title in zip(GROUPS, titles, strict=True)
    )
    same = p("They agree on ", b(percent(both.same.value)), " of the texts.")
    grid = table(header, map(line, rows), "Agreement of the two", "heat")
    return div(grid, div(same, groups, css="groups"), css="agreement")


def three_labels(lab: Lab, both: Agreement, row: int) -> Html:
    """What a text is labelled, and what each of the two said."""
    place, names = int(lab.judged_rows.searchsorted(row)), lab.corpus.classes
    by_vader, by_model = both.vader.predicted_ids[place], both.model.predicted_ids[place]
    said = {
        "labelled": lab.corpus.labels[row],
        "VADER": "neutral" if by_vader == NO_VERDICT else names[by_vader],
        "model": "no verdict" if by_model == NO_VERDICT else names[by_model],
    }
    each = (span(span(who, css="quiet"), " ", lab.palette.key(n, 14)) for who, n in said.items())
    return span(each, css="three-labels")
