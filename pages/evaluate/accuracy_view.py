"""Accuracy: the figure, what stands beside it, and the steps that build it."""

from nbcore.evaluate.leaks import Leak
from nbcore.evaluate.metrics import Share
from nbcore.evaluate.predictions import Predictions
from pages.common.markup import (
    Content,
    Html,
    b,
    card,
    div,
    join,
    notice,
    opens,
    p,
    quote,
    small,
    span,
    table,
    token,
)
from pages.common.numbers import number, percent, plural, signed
from pages.common.pipeline import Pipeline
from pages.common.views.accuracy import (
    OPTIMISTIC,
    interval,
    undecided,
    verdict_chip,
    wilson,
    worked,
)
from pages.common.views.texts import TEXT, OfRow

MOST_STEPS = 6
MOST_ENTRIES = 400
MOST_LEAKS = 6


def headline(pipeline: Pipeline, judged: Predictions, pick: str | None) -> Html:
    right, is_held_out = judged.metrics.right, pipeline.split.holds_out
    commonest = verdict_chip(pipeline, judged.commonest)

    def tile(name: str, title: str, share: Share, under: Content) -> Html:
        lines = span(title, css="label"), span(percent(share.value), css="big")
        return opens(name, lines, span(under, css="quiet"), chosen=pick == name, css="tile")

    tiles = [
        tile("held-out", "Held-out accuracy", right, f"95% interval: {interval(right)}")
        if is_held_out
        else None,
        tile("baseline", "Majority baseline", judged.baseline, ["Always say ", commonest]),
        tile("training", "Training accuracy", judged.training, "On the texts it learnt from"),
    ]
    insides = {
        "held-out": wilson(right) if is_held_out else None,
        "baseline": [
            p("The largest training class is ", commonest, ". Saying it every time is right for"),
            div(worked(judged.baseline), ". A model is only of use above this.", css="sum"),
        ],
        "training": div(
            worked(judged.training),
            ". The model has seen these answers, so this measures memory, not skill.",
            css="sum",
        ),
    }
    inside = insides.get(pick or "")
    return join(
        div(tiles, css="tiles"),
        div(card(inside), css="opened") if inside else None,
        small(OPTIMISTIC) if pipeline.source.model_written else None,
    )


def steps(pipeline: Pipeline, judged: Predictions, inside: OfRow, pick: str | None) -> Html:
    """Scores, the test against zero, the vector of right and wrong, and its mean."""
    metrics, classes, chip = judged.metrics, pipeline.corpus.classes, pipeline.palette.chip
    if len(classes) == 2:
        first, second = pipeline.palette.order
        scores = judged.lead(classes.index(first))
        rule = ["A text's total is above zero for ", chip(first), " and below for ", chip(second)]
    else:
        scores = judged.lead(metrics.true_ids)
        rule = ["With many classes, a text's total is its own class's lead over the best rival"]

    def text_button(place: int, *content: Content, **attributes: str) -> Html:
        name = f"{TEXT}{judged.rows[place]}"
        return opens(name, content, chosen=pick == name, **attributes)

    def line(place: int) -> list[Content]:
        score, text = scores[place], pipeline.corpus.texts[judged.rows[place]]
        return [
            text_button(place, quote(text, 70), css="one-line"),
            signed(score, 2) if abs(score) >= 0.005 else number(score, 2),
            "yes" if score > 0 else "no",
            verdict_chip(pipeline, metrics.predicted_ids[place]),
            chip(classes[metrics.true_ids[place]]),
            span(int(metrics.is_right[place]), css=f"entry right-{metrics.is_right[place]:d}"),
        ]

    header = ["Text", "1. Total", "Above 0?", "2. Verdict", "Label", "3. Right?"]
    entries = [
        text_button(place, int(right), css=f"entry right-{right:d}", tabindex="-1")
        for place, right in enumerate(metrics.is_right[:MOST_ENTRIES].tolist())
    ]
    more = len(judged.rows) - len(entries)
    opened = [row for row in judged.rows[:MOST_ENTRIES].tolist() if pick == f"{TEXT}{row}"]
    lines = map(line, range(min(MOST_STEPS, len(judged.rows))))
    marking = table(header, lines, "The first texts, step by step", "marking", spare=(2, 4))
    right = [
        p(f"4. The mean of all {plural(len(judged.rows), 'answer')}", css="label"),
        div(entries, span(f"and {more:,} more", css="quiet") if more else None, css="vector"),
        div("Accuracy = ", worked(metrics.right), css="sum"),
        undecided(metrics),
    ]
    return join(
        div(div(marking, small(rule, ".")), div(right), css="panels lopsided"),
        [div(card(inside(row)), css="opened") for row in opened],
    )


def leak_warning(pipeline: Pipeline, leaks: list[Leak]) -> Html:
    def line(leak: Leak) -> Html:
        return join(
            token(leak.token),
            f" is in {leak.inside.part:,} of {leak.inside.whole:,} ",
            pipeline.palette.chip(leak.label),
            f" texts and {leak.outside.part:,} of {leak.outside.whole:,} others",
        )

    more = len(leaks) - MOST_LEAKS
    return notice(
        b("One token nearly gives" if len(leaks) == 1 else "Some tokens nearly give"),
        b(" the label away. "),
        join(map(line, leaks[:MOST_LEAKS]), f"and {more} more" if more > 0 else None, between="; "),
        ". That may be a fair clue. If it comes from how the texts were made or labelled, "
        "these scores are too high.",
        kind="warning",
    )
