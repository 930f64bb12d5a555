"""A practice task as the student sees it: what is given, what is asked, and how a try went."""

import math

from nbcore.corpus import Corpus
from nbcore.exercises import KINDS, Task
from nbcore.exercises.challenges import Attempt, Challenge
from nbcore.exercises.drawing import CLASSES
from nbcore.exercises.exercise import Exercise, Judgement, TokenExercise
from nbcore.model import Explanation
from nbcore.vader.polarity import Polarity
from pages.common.markup import (
    Content,
    Html,
    b,
    div,
    join,
    notice,
    opens,
    p,
    quote,
    small,
    span,
    table,
    tag,
)
from pages.common.numbers import from_log, number
from pages.common.palette import Palette
from pages.common.views.prediction import sentence, vader_score, verdict, word_bars

PALETTE = Palette(CLASSES)
POLARITY = Polarity("positive", "negative")
STATES = {None: ("", "not tried"), 0: ("•", "not solved yet"), 1: ("✓", "solved")}


def given(task: Task) -> Html:
    """The texts that the question is about."""
    if isinstance(task, TokenExercise):
        return p(task.trace.text, css="specimen")
    if isinstance(task, Exercise) and task.tested:
        verdicts = map(PALETTE.chip, task.verdicts)
        rows = [[*row, said] for row, said in zip(_rows(task.tested), verdicts, strict=True)]
        header = ["No.", "Held-out text", "Label", "Verdict"]
        return table(header, rows, "Held-out texts", "prose given")
    corpus = task.model.features.bag.corpus
    return table(["No.", "Training text", "Class"], _rows(corpus), "Training texts", "prose given")


def _rows(corpus: Corpus) -> list[list[Content]]:
    pairs = enumerate(zip(corpus.texts, corpus.labels, strict=True), start=1)
    return [[row, text, PALETTE.chip(label)] for row, (text, label) in pairs]


def asked(task: Task) -> Html:
    text = task.text if isinstance(task, Exercise) else ""
    return join(p(text, css="specimen") if text else None, p(task.question, css="question"))


def example(task: Task) -> str:
    """For the empty answer box."""
    if isinstance(task, Exercise):
        return "a whole number" if task.is_count else "such as 2/34, 0.059 or 6.1e-5"
    return "" if isinstance(task, Challenge) else "tokens with spaces between"


def written(value: float | list[str]) -> str:
    """With at least three significant figures."""
    if isinstance(value, list):
        return " ".join(value)
    return from_log(math.log(value)) if 0 < value < 0.1 else number(value)


def right_answer(task: Task) -> str:
    if isinstance(task, Challenge):
        return task.answer
    ratio = task.ratio if isinstance(task, Exercise) else None
    return (f"{ratio[0]}/{ratio[1]} = " if ratio else "") + written(task.answer)


def told(task: Task) -> Html:
    if isinstance(task, Challenge):
        return p("One answer of many: ", b(task.answer))
    return p("The answer is ", b(right_answer(task)), ".")


def feedback(task: Task, answer: str, judgement: Judgement) -> Html:
    typed = join("“", quote(answer.strip()), "”")
    if judgement.right:
        return div(b("✓ Right. "), typed, css="notice right", role="status")
    if judgement.slip:
        slip = judgement.slip
        return notice(
            p(b(slip.title, ". "), slip.lesson),
            small("That slip gives your ", typed, "."),
            kind="warning",
        )
    if isinstance(task, Challenge):
        return notice(b("Not yet. "), typed, " misses a condition.", kind="warning")
    advice = " is not the answer, and no single usual slip gives it. Check each step."
    return notice(b("Not yet. "), typed, advice, kind="warning")


def conditions(tried: Attempt) -> Html:
    def line(condition: str, met: bool) -> Html:
        sign = span("✓" if met else "✗", aria_label="met" if met else "not met", role="img")
        return tag("li", sign, " ", condition, css="met" if met else "")

    return tag("ul", (line(*each) for each in tried.conditions.items()), css="conditions")


def prediction(why: Explanation, compound: float) -> Html:
    """The verdict that a challenge asks the student to move, beside VADER's score."""
    return join(
        verdict(why, PALETTE, beside=vader_score(compound, POLARITY, PALETTE)),
        sentence(why, PALETTE, pickable=False),
        word_bars(why, PALETTE, waterfall=True, pickable=False),
    )


def steps(marks: dict[str, int | None], chosen: str) -> Html:
    """Progress at a glance. The keyboard has the select box, so Tab passes these by."""

    def step(place: int, kind: str) -> Html:
        sign, words = STATES[marks[kind]]
        name = f"{place}. {KINDS[kind].title}: {words}"
        css = "step solved" if marks[kind] else "step"
        named = {"aria_label": name, "title": name}
        return opens(kind, place, sign, chosen=kind == chosen, css=css, tabindex=-1, **named)

    return div((step(place, kind) for place, kind in enumerate(marks, start=1)), css="steps-done")
