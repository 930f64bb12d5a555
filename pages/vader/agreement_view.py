"""VADER and the trained model on the same texts: who is right, and where they part."""

from itertools import product
from typing import NamedTuple

import numpy as np

from nbcore.bayes import NO_VERDICT
from nbcore.corpus import Indices
from nbcore.evaluate.mcnemar import gap
from nbcore.evaluate.metrics import Metrics, Share
from pages.common.markup import Content, Html, b, div, join, opens, p, small, span, table
from pages.common.numbers import percent, plural, short
from pages.common.pipeline import Pipeline
from pages.common.views.accuracy import interval, verdict_chip, worked
from pages.vader.valences_view import model_name

# Who is right about each group of texts: VADER, and the model.
GROUPS = {"only-vader": (True, False), "only-model": (False, True), "neither": (False, False)}


class Agreement(NamedTuple):
    """VADER and a trained model on the same texts. A "place" is a text's place among them."""

    vader: Metrics
    model: Metrics

    def right_when_vader_speaks(self, metrics: Metrics) -> Share:
        speaks = self.vader.predicted_ids != NO_VERDICT
        return Share(int(metrics.is_right[speaks].sum()), int(speaks.sum()))


def scores(pipeline: Pipeline, both: Agreement) -> Html:
    abstains = bool(both.vader.no_verdict.any())
    rows: list[list[Content]] = [
        [b(name), worked(each.right), interval(each.right)]
        for name, each in (("VADER", both.vader), (model_name(pipeline), both.model))
    ]
    if abstains:
        for row, each in zip(rows, both, strict=True):
            spoken = both.right_when_vader_speaks(each)
            row.append(worked(spoken) if spoken.whole else "no texts")
    header = ["", "Accuracy", "95% interval"] + ["Where VADER takes a side"] * abstains
    texts = plural(both.vader.right.whole, "text")
    noise = "more than noise" if gap(*both).is_real else "within noise"
    basis = f"On the same {texts}, held out from training. The gap is {noise} (McNemar's test)."
    if not pipeline.split.holds_out:
        basis = f"On all {texts}: too few to hold any out. The model has seen them; VADER has not."
    caution = (
        " The sample is model-written, and tidier than real text." * pipeline.source.model_written
    )
    duel = table(header, rows, "Accuracy on the same texts", "duel", spare=[2] * abstains)
    return join(duel, small(basis, caution))


def neutral_id(pipeline: Pipeline) -> int:
    name = pipeline.polarity.neutral
    return NO_VERDICT if name is None else pipeline.corpus.classes.index(name)


def neutral_share(pipeline: Pipeline, both: Agreement) -> Share:
    return Share(
        int((both.vader.predicted_ids == neutral_id(pipeline)).sum()), both.vader.right.whole
    )


def neutral_rule(pipeline: Pipeline, both: Agreement, cut: float) -> Html:
    neutral, name = neutral_share(pipeline, both), pipeline.polarity.neutral
    zone = f"between −{short(cut)} and +{short(cut)}" if cut else "of exactly 0"
    often = b(f"{plural(neutral.part, 'text')} ({percent(neutral.value)})")
    counted: Content = ["That counts as the verdict ", pipeline.palette.chip(name), "."]
    if name is None:
        counted = "There is no neutral class, so it abstains there, which counts as wrong."
    return p(f"VADER calls a score {zone} neutral: ", often, ". ", counted)


def selections(pipeline: Pipeline, both: Agreement) -> dict[str, Indices]:
    """The places of the texts behind each button."""
    rows, columns = _axes(pipeline, both)
    vader, model = both
    groups = {
        name: (vader.is_right == first) & (model.is_right == second)
        for name, (first, second) in GROUPS.items()
    }
    for row, column in product(rows, columns):
        groups[f"{row}:{column}"] = (vader.predicted_ids == row) & (model.predicted_ids == column)
    return {name: np.flatnonzero(chosen) for name, chosen in groups.items()}


def _axes(pipeline: Pipeline, both: Agreement) -> tuple[list[int], list[int]]:
    sides, classes = pipeline.polarity, pipeline.corpus.classes
    positive, negative = (classes.index(str(name)) for name in (sides.positive, sides.negative))
    rows = [positive, neutral_id(pipeline), negative]
    columns = [place for place in rows if place != NO_VERDICT]
    return rows, columns + [NO_VERDICT] * bool(both.model.no_verdict.any())


def agreement_table(
    pipeline: Pipeline, both: Agreement, places: dict[str, Indices], pick: str
) -> Html:
    rows, columns = _axes(pipeline, both)
    most = both.vader.right.whole

    def cell(name: str) -> Html:
        strength = f"--strength:{(len(places[name]) / most) ** 0.5:.2f}"
        return opens(name, len(places[name]), chosen=name == pick, style=strength)

    def line(row: int) -> list[Content]:
        name = span("neutral", css="chip") if row == NO_VERDICT else verdict_chip(pipeline, row)
        return [name, *(cell(f"{row}:{column}") for column in columns)]

    model = model_name(pipeline)
    chips = (verdict_chip(pipeline, column) for column in columns)
    header = [span(f"VADER ↓ {model} →", css="quiet"), *chips]
    titles = ("Only VADER is right", f"Only {model} is right", "Both are wrong")
    groups = (
        opens(name, title, ": ", b(len(places[name])), chosen=name == pick, css="choice")
        for name, title in zip(GROUPS, titles, strict=True)
    )
    # Two refusals to give a verdict are not agreement.
    agreed = sum(len(places[f"{row}:{row}"]) for row in rows if row != NO_VERDICT)
    same = p("They agree on ", b(percent(agreed / most)), " of the texts.")
    grid = table(header, map(line, rows), "Agreement of the two", "heat")
    return div(grid, div(same, groups, css="groups"), css="agreement")


def three_labels(pipeline: Pipeline, both: Agreement, row: int) -> Html:
    """What a text is labelled, and what each of the two said."""
    place, names = int(pipeline.split.judged.searchsorted(row)), pipeline.corpus.classes
    by_vader, by_model = both.vader.predicted_ids[place], both.model.predicted_ids[place]
    said = {
        "labelled": pipeline.corpus.true_label(row),
        "VADER": "neutral" if by_vader == NO_VERDICT else names[by_vader],
        "model": "no verdict" if by_model == NO_VERDICT else names[by_model],
    }
    each = (
        span(span(who, css="quiet"), " ", pipeline.palette.key(n, 14)) for who, n in said.items()
    )
    return span(each, css="three-labels")
