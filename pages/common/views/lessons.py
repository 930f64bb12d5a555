"""A lesson's steps: one in the bar at the foot of the page, and all of them as a plan."""

from collections.abc import Sequence
from itertools import accumulate

from pages.common.markup import Html, b, div, join, opens, p, small, span, table, tag
from pages.common.shell.lessons import MISCONCEPTIONS, Step


def step_in_bar(step: Step, number: int, steps: int, held: bool) -> Html:
    title = span(f"{number + 1}/{steps}", css="quiet"), " ", b(step.title), " · "
    question = b("Ask: "), _prose(step.question)
    if held and step.hold:
        return div(p(title[:-1]), p(question), role="status")
    asked = tag("details", tag("summary", question), p(_prose(step.answer), css="answer"))
    return div(p(title, _prose(step.point)), asked, role="status")


def plan(steps: Sequence[Step], here: int | None) -> Html:
    starts = accumulate((step.minutes for step in steps), initial=0)
    rows = (
        [
            f"{start // 60}:{start % 60:02}",
            opens(number, f"{number + 1}. {step.title}", chosen=number == here, css="step"),
            [p(_prose(step.point)), map(_misconception, step.corrects)],
            [p(_prose(step.question)), small(_prose(step.answer))],
        ]
        for number, (step, start) in enumerate(zip(steps, starts, strict=False))
    )
    header = ["Time", "Step", "The point", "The question, and its answer"]
    return table(header, rows, "The lesson's steps", css="prose plan")


def _misconception(key: str) -> Html:
    return small(b("Corrects the belief: "), f"“{MISCONCEPTIONS[key]}”")


def _prose(text: str) -> Html:
    """A word that is spoken of, not used, is written *like this*."""
    return join(tag("i", part) if at % 2 else part for at, part in enumerate(text.split("*")))
