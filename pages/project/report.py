"""The report: one HTML file that needs no other, and prints well."""

from pathlib import Path

from nbcore.coding.groups import groups
from nbcore.coding.methods import methods
from nbcore.coding.project import Project
from nbcore.coding.study import Study
from nbcore.evaluate.metrics import Share
from pages.common.markup import Content, Html, join, p, quote, small, table, tag
from pages.common.numbers import percent
from pages.common.palette import Palette
from pages.project import shares_view

FOLDER = Path(__file__).parent
SHEETS = (FOLDER / "report.css", FOLDER / "style_of_shares.css")


def report(project: Project, study: Study, teacher_name: str | None, split: str | None) -> bytes:
    sheet, palette = project.sheet, Palette(tuple(sorted(study.labelling.classes)))
    parts: list[Content] = [
        tag("h1", "What the texts of ", quote(sheet.name), " say"),
        p(shares_view.in_a_sentence(study)),
        tag("h2", "Shares"),
        shares_view.whole(study, palette),
        small(shares_view.why_counting_differs(study)),
        _figures(study),
        small(
            "Precision: of the texts that the model put in a class, how many belong there. Recall: "
            "of those that belong there, how many it found. Both are on the random labels, each "
            "judged by a model that had not seen it."
        ),
    ]
    if split:
        by_group = shares_view.by_group(study, groups(sheet, split), palette)
        parts += [tag("h2", "By ", quote(split)), by_group]
    parts += [
        tag("h2", "Telling words and typical texts"),
        shares_view.portraits(study, palette),
        tag("h2", "Methods"),
        p(methods(project, study, teacher_name)),
    ]
    head = [
        Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        tag("title", sheet.name),
        tag("style", (Html(each.read_text(encoding="utf-8")) for each in SHEETS)),
    ]
    page = tag("html", tag("head", head), tag("body", parts, css="nb"), lang="en")
    return join(Html("<!doctype html>"), page).encode(errors="replace")


def _figures(study: Study) -> Html:
    def ratio(share: Share) -> str:
        return f"{percent(share.value, 0)} ({share.part:,}/{share.whole:,})" if share.whole else "–"

    scores, size = {each.name: each for each in study.metrics.per_class}, len(study.labelling.texts)
    rows: list[list[Content]] = [
        [
            quote(name),
            percent(study.shares[name].share),
            shares_view.interval(study.shares[name]),
            round(study.shares[name].share * size),
            study.counted[name],
            ratio(scores[name].precision),
            ratio(scores[name].recall),
        ]
        for name in shares_view.largest_first(study)
    ]
    header = ["Class", "Share", "95% interval", "Texts", "Counted", "Precision", "Recall"]
    return table(header, rows, "Shares and scores by class")
