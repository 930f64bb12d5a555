"""A student's phone. It is drawn from `Seen` alone, which holds nothing of any other student."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from nbcore.exercises.challenges import Challenge
from nbcore.exercises.exercise import Judgement
from nbcore.exercises.slips import Slip
from nbcore.room import limits
from nbcore.room.activities import RIGHT, Activity, Fooling, Problem, Vote, Writing
from nbcore.room.snapshot import Answer, Room, Text
from nbcore.room.steering import APPROVED, DECLINED, WAITING
from pages.common.markup import Content, Html, b, div, join, notice, p, quote, small, span, tag
from pages.common.palette import Palette
from pages.common.views import exercises
from pages.room.views.buttons import sends
from pages.room.views.tallies import choice, spaced

STATUS = {WAITING: "With the lecturer", APPROVED: "✓ Approved", DECLINED: "Not used"}


class Seen(NamedTuple):
    code: str
    ticket: str
    handout: str | None
    activity: Activity | None
    answer: Answer | None
    texts: tuple[Text, ...]


def view(room: Room, member: int) -> Html:
    answer = room.answers[-1].get(member) if room.answers else None
    if not answer and room.activity and room.activity.revealed:  # they sat the last round out
        answer = next((each[member] for each in room.answers[::-1] if member in each), None)
    texts = room.texts_by_member.get(member, ())
    seen = Seen(room.code, room.ticket, room.handout, room.activity, answer, texts)
    is_personal = texts or (answer and not answer.answer.isdigit())
    return _view(seen) if is_personal else _shared_view(seen)


def _view(seen: Seen) -> Html:
    body: Content = [_heading("You are in"), p("The next question will appear here by itself.")]
    if now := seen.activity:
        match now.content:
            case Vote() as vote:
                body = _vote(now, vote, seen.answer)
            case Problem() as problem:
                body = _problem(now, problem, seen.answer)
            case Writing() | Fooling() as content:
                body = _writing(now, content, seen.texts)
    again = " · Answer again" if now and now.round > 1 and not now.revealed else None
    return join(
        p("Room ", spaced(seen.code), b(again), css="where"),
        tag("section", body, id=f"activity-{now.id}-{now.round}" if now else None),
        _handout(seen),
    )


_shared_view = lru_cache(maxsize=32)(_view)  # most of a hall sees one of a few


def _heading(text: str) -> Html:
    """phone.js gives it the focus, so that a screen reader announces a new question."""
    return tag("h1", text, dir="auto", tabindex=-1)


def _handout(seen: Seen) -> Html | None:
    if seen.handout is None:
        return None
    words = b("Open the lecturer's corpus"), span(quote(seen.handout, 80), ", in the full app")
    return tag("a", words, css="handout", href=f"room?handout={seen.ticket}", target="_blank")


def _can_answer(now: Activity, given: Answer | None) -> bool:
    return not (now.revealed or (now.tallied and given))


def _progress(now: Activity, given: Answer | None) -> Html:
    if now.revealed:
        return p("Answers are closed. Watch the screen at the front.", role="status")
    if not given:
        return p(role="status")
    change = "" if now.tallied else " You can change it until the tally is shown."
    return p(b("✓ Counted."), change, role="status")


def _vote(now: Activity, vote: Vote, given: Answer | None) -> Content:
    question = vote.question

    def button(place: int) -> Html:
        is_right = now.is_answered and place == question.right
        return sends(
            {"do": "answer", "activity": now.id, "round": now.round, "answer": str(place)},
            choice(vote, place, is_right),
            css="choice right" if is_right else "choice",
            aria_pressed=str(bool(given and given.answer == str(place))).lower(),
            disabled=None if _can_answer(now, given) else "",
        )

    said = _progress(now, given)
    if now.is_answered:
        is_right = bool(given and given.outcome == RIGHT)
        mark = (
            b("✓ Right. " if is_right else "Not this time. ") if given and given.outcome else None
        )
        words = question.answer or (None if mark else "Answers are closed.")
        said = notice(mark, words, kind="right" if is_right else "info")
    return [
        _heading(question.text),
        p(vote.sentence, css="specimen", dir="auto") if vote.sentence else None,
        div(map(button, range(len(question.choices))), css="choices")
        if question.choices
        else _typed(now, given),
        said,
    ]


def _problem(now: Activity, problem: Problem, given: Answer | None) -> Content:
    task = problem.task
    start = task.start if isinstance(task, Challenge) else ""
    if now.revealed:
        slip = Slip.__members__.get(given.outcome) if given else None
        judged = given and exercises.feedback(
            task, given.answer, Judgement(given.outcome == RIGHT, slip)
        )
        work: Content = [judged, exercises.told(task)]
    else:
        box = _typed(now, given, value=start, placeholder=exercises.example(task))
        work = [box, _progress(now, given)]
    tried = task.attempt(given.answer if given else start) if isinstance(task, Challenge) else None
    return [
        _heading("Work it out"),
        exercises.given(task),
        exercises.asked(task),
        exercises.conditions(tried) if tried else None,
        work,
    ]


def _typed(now: Activity, given: Answer | None, **attributes: str) -> Content:
    message = {"do": "answer", "activity": now.id, "round": now.round}
    form = _form(message, _box("answer", "Your answer", **attributes))
    sent = p("You sent “", quote(given.answer), "”.") if given else p()
    return [form if _can_answer(now, given) else None, sent]


def _writing(now: Activity, content: Writing | Fooling, texts: tuple[Text, ...]) -> Content:
    palette, is_fooling = Palette(content.classes), isinstance(content, Fooling)

    def option(name: str) -> Html:
        radio = tag("input", type="radio", name="label", value=name, required="")
        return tag("label", radio, palette.chip(name))

    def line(text: Text) -> Html:
        result = [b("You fooled it: ") if text.fools else "Not fooled: ", "the model says "]
        verdict = p(result, palette.chip(text.verdict)) if is_fooling else None
        about = small(palette.chip(text.label), " ", STATUS[text.status])
        return tag("li", p(quote(text.text)), verdict, about)

    legend = tag("legend", "What it really is" if is_fooling else "Its label")
    fields = _box("text", "Your sentence"), tag("fieldset", legend, map(option, palette.order))
    task = "Write a sentence that our model gets wrong." if is_fooling else None
    return [
        _heading("Fool our model" if is_fooling else "Write the corpus"),
        p(task or "Send a sentence for the model to learn from."),
        _form({"do": "write", "activity": now.id}, fields, data_clears=""),
        small("If the lecturer approves it, the class sees it, without your name."),
        tag("ul", map(line, texts[::-1]), css="texts", aria_live="polite"),
    ]


def _box(name: str, label: str, **attributes: Any) -> Html:
    plain = {"autocomplete": "off", "autocapitalize": "none", "dir": "auto", "required": ""}
    box = tag("input", name=name, maxlength=limits.TEXT, **plain, **attributes)
    return tag("label", label, box, css="box")


def _form(message: dict[str, Any], fields: Content, **attributes: Any) -> Html:
    send = tag("button", "Send", css="next")
    return tag("form", fields, send, data_form=json.dumps(message), **attributes)
