"""A lesson's plan, and the address that the class goes to."""

from collections.abc import Sequence
from itertools import accumulate

from nbcore.lessons.lesson import Step
from nbcore.lessons.question import Question
from pages.common.markup import Content, Html, b, div, join, opens, p, small, table, tag
from pages.common.views.share import qr_code

TOOLS = {"up": ("↑", "Move up"), "down": ("↓", "Move down")}
TOOLS |= {"edit": ("Edit", "Edit"), "delete": ("Delete", "Delete")}


def plan(
    steps: Sequence[Step], here: int | None, editable: bool, edition: str, notes: bool
) -> Html:
    """Each button's pick is an action, a step's place and the `edition` that it was drawn for."""

    def row(place: int, step: Step, start: int) -> list[Content]:
        def tool(action: str) -> Html:
            face, name = TOOLS[action]
            return opens(f"{action} {place} {edition}", face, aria_label=f"{name} step {place + 1}")

        title = f"{place + 1}. {step.title}"
        return [
            f"{start // 60}:{start % 60:02}",
            [
                opens(f"give {place} {edition}", title, chosen=place == here, css="step"),
                div(map(tool, TOOLS), css="tools") if editable else None,
            ],
            *(_with_notes(step) if notes else [step.question and step.question.text]),
        ]

    starts = accumulate((step.minutes for step in steps), initial=0)
    told = ["The point", "The question, and its answer"] if notes else ["The question"]
    rows = map(row, range(len(steps)), steps, starts)
    return table(["Time", "Step", *told], rows, "The lesson's steps", css="prose plan")


def _with_notes(step: Step) -> list[Content]:
    belief = step.corrects and small(b("Corrects the belief: "), step.corrects)
    return [[p(step.point), belief], _asked(step.question) if step.question else None]


def _asked(question: Question) -> Html:
    choices = (
        b("✓ ", choice) if place == question.right else choice
        for place, choice in enumerate(question.choices)
    )
    return join(p(question.text), small(join(choices, between=" · ")), small(question.answer))


def invitation(url: str) -> Html:
    words = div(tag("p", "Students go to", css="label"), tag("p", url, css="address"))
    return div(qr_code(url), words, css="invitation card")
