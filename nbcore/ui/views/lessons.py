"""A lesson's steps: one in the bar at the foot of the page, and all of them as a plan."""

from collections.abc import Sequence
from itertools import accumulate

from nbcore.ui.markup import Html, b, div, join, opens, p, small, span, table, tag
from nbcore.ui.lessons import MISCONCEPTIONS, Step


def step_in_bar(step: Step, number: int, steps: int, held: bool) -> Html:
    title = span(f"{number + 1}/{steps}", css="quiet"), " ", b(step.title, ". ")
    question = b("Ask: "), step.question
    if held and step.hold:
        return div(p(title), p(question), role="status")
    asked = tag("details", tag("summary", question), p(step.answer, css="answer"))
    return div(p(title, step.point), asked, role="status", data_step=number)


def plan(steps: Sequence[Step], here: int | None) -> Html:
    starts = accumulate((step.minutes for step in steps), initial=0)
    rows = (
        [
            f"{start // 60}:{start % 60:02}",
            opens(number, f"{number + 1}. {step.title}", chosen=number == here, css="step"),
            [p(step.point), (small(b("Corrects: "), MISCONCEPTIONS[k]) for k in step.corrects)],
            join(p(step.question), small(step.answer)),
        ]
        for number, (step, start) in enumerate(zip(steps, starts, strict=False))
    )
    header = ["Time", "Step", "The point", "The question, and its answer"]
    return table(header, rows, "The lesson's steps", css="prose plan")
