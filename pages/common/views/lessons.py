"""A lesson's step, in the bar at the foot of the page."""

from pages.common.markup import Html, b, div, join, p, span, tag
from pages.common.shell.lessons import Step


def step_in_bar(step: Step, number: int, steps: int, held: bool) -> Html:
    title = span(f"{number + 1}/{steps}", css="quiet"), " ", b(step.title), " · "
    question = b("Ask: "), prose(step.question)
    if held and step.hold:
        return div(p(title[:-1]), p(question), role="status")
    asked = tag("details", tag("summary", question), p(prose(step.answer), css="answer"))
    return div(p(title, prose(step.point)), asked, role="status")


def prose(text: str) -> Html:
    """A word that is spoken of, not used, is written *like this*."""
    return join(tag("i", part) if at % 2 else part for at, part in enumerate(text.split("*")))
