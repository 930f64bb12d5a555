"""A lesson's plan, and the address that the class goes to."""

from collections.abc import Sequence
from itertools import accumulate

from pages.common.markup import Html, b, div, opens, p, small, table, tag
from pages.common.shell.lessons import MISCONCEPTIONS, Step
from pages.common.views.lessons import prose
from pages.common.views.share import qr_code


def plan(steps: Sequence[Step], here: int | None) -> Html:
    starts = accumulate((step.minutes for step in steps), initial=0)
    rows = (
        [
            f"{start // 60}:{start % 60:02}",
            opens(number, f"{number + 1}. {step.title}", chosen=number == here, css="step"),
            [p(prose(step.point)), map(_misconception, step.corrects)],
            [p(prose(step.question)), small(prose(step.answer))],
        ]
        for number, (step, start) in enumerate(zip(steps, starts, strict=False))
    )
    header = ["Time", "Step", "The point", "The question, and its answer"]
    return table(header, rows, "The lesson's steps", css="prose plan")


def _misconception(key: str) -> Html:
    return small(b("Corrects the belief: "), f"“{MISCONCEPTIONS[key]}”")


def invitation(url: str) -> Html:
    words = div(tag("p", "Students go to", css="label"), tag("p", url, css="address"))
    return div(qr_code(url), words, css="invitation card")
