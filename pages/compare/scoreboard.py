"""Models in one table, with accuracy and its interval drawn in it, and what its numbers open."""

import math
from collections.abc import Iterable, Mapping

from nbcore.evaluate.compare import Refusal, Result
from nbcore.evaluate.compared_models import COMPARED_MODELS
from nbcore.evaluate.mcnemar import SIGNIFICANCE, Gap, gap
from nbcore.evaluate.metrics import Metrics
from pages.common.markup import (
    Content,
    Html,
    b,
    card,
    div,
    join,
    opens,
    p,
    small,
    span,
    table,
    tag,
)
from pages.common.model_names import about, name_of
from pages.common.numbers import byte_size, number, percent, plural, signed
from pages.common.palette import Palette
from pages.common.views.accuracy import interval, mean, undecided, wilson

Board = Mapping[str, Result | Refusal | None]  # in the table's order; None is yet to come

BYTES_PER_WEIGHT = 4
F1 = "A class's F1 is 2 × its right verdicts / (all its verdicts + all its texts)."


def reads_raw_text(key: str) -> bool:
    return key == "vader" or key not in COMPARED_MODELS


def finished(entries: Iterable[Result | Refusal | None]) -> dict[str, Result]:
    return {entry.key: entry for entry in entries if isinstance(entry, Result)}


def leader(results: Mapping[str, Result]) -> Result:
    return max(results.values(), key=lambda result: result.metrics.accuracy)


def headline(board: Board) -> Html:
    results = finished(board.values())
    if len(results) < 2 or None in board.values():
        return p(f"{len(results)} of {len(board)} models are scored.")
    best = leader(results)
    others = [gap(best.metrics, one.metrics) for one in results.values() if one is not best]
    level = sum(not each.is_real for each in others)
    leads = "leads" if all(each.lead for each in others) else "shares the lead"
    noise = f"{level} of the other {len(others)} could be level with it: the gap is within noise."
    return p(
        b(name_of(best.key)),
        f" {leads}, with {percent(best.metrics.accuracy)} of ",
        plural(best.metrics.right.whole, "text"),
        ". ",
        noise if level else "Its lead over every other model is more than noise.",
    )


def scoreboard(board: Board, reference: str, pick: str | None, has_settings: bool) -> Html:
    """`has_settings` marks the models that the user's settings do not reach."""
    results = finished(board.values())
    lowest = min((result.metrics.interval[0] for result in results.values()), default=0)
    floor = math.floor(lowest * 10) / 10
    top = leader(results).metrics.accuracy if results else 1

    def row(key: str, entry: Result | Refusal | None) -> list[Content]:
        def cell(what: str, *content: Content) -> Html:
            return opens(f"{key} {what}", content, chosen=pick == f"{key} {what}")

        if not isinstance(entry, Result):
            state = cell("name", "not run: why?") if entry else "…"
            return [cell("name", name_of(key)), span(state, css="quiet"), *[None] * 6]
        metrics = entry.metrics
        strong = b if metrics.accuracy == top else join
        against: Content = span("reference", css="quiet") if key == reference else None
        if key != reference and reference in results:
            against = cell("gap", _gap_in_short(gap(metrics, results[reference].metrics)))
        is_unmoved = has_settings and reads_raw_text(key)
        unmoved = span(" ignores the settings", css="quiet") if is_unmoved else None
        return [
            [cell("name", strong(name_of(key))), unmoved],
            cell("accuracy", strong(percent(metrics.accuracy))),
            _whiskers(metrics, floor, key == reference),
            against,
            cell("f1", percent(metrics.macro.f1)),
            cell("cost", duration(entry.training_seconds)),
            cell("cost", duration(entry.prediction_seconds)),
            cell("cost", byte_size(entry.weights * BYTES_PER_WEIGHT)),
        ]

    axis = span(span(f"{floor:.0%}"), span("95% interval"), span("100%"), css="axis")
    header = ["Model", "Accuracy", axis, "Gap, in points", "Macro F1", "Training", "Predicting"]
    rows = [row(key, entry) for key, entry in board.items()]
    return table([*header, "Size"], rows, "The models' scores", "scoreboard", spare=(2, 4, 5, 6, 7))


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:,.1f} s"
    if not seconds:
        return "0 ms"
    return f"{seconds * 1000:.0f} ms" if seconds >= 0.001 else "<1 ms"


def _whiskers(metrics: Metrics, floor: float, is_reference: bool) -> Html:
    shares = (*metrics.interval, metrics.accuracy)
    low, high, middle = ((share - floor) / (1 - floor) for share in shares)
    marks = (
        tag("i", style=f"left:{low:.1%};right:{1 - high:.1%}"),
        tag("b", style=f"left:{middle:.1%}"),
    )
    words = interval(metrics.right)
    css = "interval reference" if is_reference else "interval"
    return span(marks, css=css, role="img", aria_label=words, title=words)


def _gap_in_short(between: Gap) -> Html:
    verdict = span("real" if between.is_real else "noise", css="call")
    return span(signed(100 * between.lead, 1), " ", verdict, css="real" * between.is_real)


def opened(board: Board, reference: str, pick: str | None, palette: Palette) -> Html | None:
    """The working behind the cell that was picked, if it is still there."""
    key, _, what = (pick or "").partition(" ")
    if key not in board:
        return None
    entry, other = board[key], board.get(reference)
    inside: Content = p(entry.reason if isinstance(entry, Refusal) else about(key))
    if isinstance(entry, Result):
        f1 = small(F1), mean(entry.metrics, "macro", "f1", palette)
        insides: dict[str, Content] = {
            "accuracy": [wilson(entry.metrics.right), undecided(entry.metrics)],
            "f1": f1,
            "cost": _cost(entry),
        }
        if what == "gap" and isinstance(other, Result) and other is not entry:
            insides["gap"] = _mcnemar(entry, other)
        # A phone has no room for the columns that would open these two.
        inside = insides.get(what) or [inside, div(f1, _cost(entry), css="on-a-phone")]
    return div(card(p(b(name_of(key))), inside), css="opened")


def _cost(result: Result) -> Content:
    return [
        p(
            f"Training took {duration(result.training_seconds)}, and predicting "
            f"{plural(result.metrics.right.whole, 'text')} {duration(result.prediction_seconds)}. ",
            "That includes its own tokenizing."
            if reads_raw_text(result.key)
            else "That leaves out counting the words, which is done once for all such models.",
        ),
        p(
            f"It keeps {plural(result.weights, 'number')}: at {BYTES_PER_WEIGHT} bytes each, ",
            f"{byte_size(result.weights * BYTES_PER_WEIGHT)}.",
        ),
    ]


def _mcnemar(first: Result, second: Result) -> Content:
    between = gap(first.metrics, second.metrics)
    ours, theirs = name_of(first.key), name_of(second.key)
    counts = table(
        ["", f"{theirs} right", "wrong"],
        [
            [f"{ours} right", between.both, b(between.only_first)],
            ["wrong", b(between.only_second), between.neither],
        ],
        "Who got which texts right",
        css="narrow",
    )
    if not between.disputed:
        return [counts, p("They get exactly the same texts right, so nothing tells them apart.")]
    conclusion = "the gap is more than noise" if between.is_real else "it could well be noise"
    return [
        counts,
        p(
            f"McNemar's test: only {plural(between.disputed, 'text')} tell them apart. A fair coin "
            f"would split those at least as unevenly as {between.only_first:,} to "
            f"{between.only_second:,} with probability p = ",
            b(number(between.p_value) if between.p_value else "almost 0"),
            f". That is {'' if between.is_real else 'not '}under {SIGNIFICANCE}, so {conclusion}.",
        ),
        small(
            "Each pair is tested alone: among equal models, up to 1 gap in 20 looks real by luck."
        ),
    ]
