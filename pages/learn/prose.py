"""The words of a step, in their order: the question, the bet, the truth and its name."""

from typing import Any

from nbcore.exercises.exercise import Judgement
from nbcore.story.ending import step_to_see_again
from nbcore.story.script import NAMING, TAUGHT, Choice, StoryStep, steps
from pages.common.markup import Content, Html, b, div, inside, join, opens, p, span, tag
from pages.common.views.terms import tappable, term
from pages.learn.reader import SHOWN

CREDIT = span("The messages are model-written and model-labelled.", css="credit")
RIGHT = p(b("Yes, that is right."), css="remark")


def link(number: int, *content: Content, **attributes: Any) -> Html:
    return inside(f"learn?step={number}", *content, **attributes)


def head(step: StoryStep) -> Html:
    def mark(other: StoryStep) -> Html:
        css = "passed" * (other.number <= step.number) + " ending" * (other.number > TAUGHT)
        current = "step" if other is step else None
        label = f"Step {other.number}: {other.title}"
        return link(other.number, css=css, aria_label=label, aria_current=current, tabindex="-1")

    where = f"Step {step.number} of {TAUGHT}" if step.number <= TAUGHT else "The ending"
    progress = tag("nav", span(where), div(map(mark, steps())), aria_label="Steps of the story")
    return div(progress, tag("h1", step.title, tabindex=-1), css="story-head")


def question(step: StoryStep, bet: int | None, revealed: bool) -> Content:
    def choice(at: int) -> Html:
        ticked = revealed and at == step.right
        label, css = "✓ " * ticked + step.choices[at].label, "bet" + " right" * ticked
        return opens(f"bet:{step.number}:{at}", label, chosen=at == bet, css=css)

    choices = map(choice, range(len(step.choices)))
    return div(
        span() if revealed else p(tappable(step.setup), css="setup"),  # it has done its job
        p(step.asks, css="story-asks", id="asked") if step.asks else None,
        div(choices, css="bets", role="group", aria_labelledby="asked") if step.choices else None,
        skip(step) if step.choices and not revealed else None,
        css="story-question",
    )


def skip(step: StoryStep) -> Html:
    return opens(f"bet:{step.number}:{SHOWN}", "Just show me", css="skip")


def on_the_bet(choice: Choice) -> Html:
    return RIGHT if choice.is_right else p(b("Not quite. "), choice.tempting, css="remark")


def on_the_answer(judged: Judgement) -> Html:
    """In the ending: the slip by name, and the step that mends it."""
    if judged.right:
        return RIGHT
    slip, again = judged.slip, steps()[step_to_see_again(judged) - 1]
    said = [b("Not quite: ", slip.title.lower(), ". "), slip.lesson] if slip else b("Not quite.")
    see = link(again.number, f"See step {again.number} again")
    return p(said, " ", see, ", or have another try.", css="remark")


def truth(step: StoryStep) -> Html:
    pieces = NAMING.split(step.reveal)
    pieces[1::2] = (term(name, "named-here") for name in pieces[1::2])
    return p(join(pieces), css="truth")


def foot(step: StoryStep, revealed: bool) -> Html:
    is_last = step.number == len(steps())
    back = link(step.number - 1, "Back", css="turn") if step.number > 1 else CREDIT
    deeper = opens("deeper", "Go deeper: ", step.deeper["label"], css="deeper")
    ahead = link(step.number + 1, "Next", css="turn ahead" + " ready" * revealed)
    again = opens("again", "Start again", css="turn")
    return div(back, deeper, again if is_last else ahead, css="story-foot")
