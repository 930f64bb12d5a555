"""A vote or an exercise on the wall, from the question to the worked answer."""

import json

from nbcore.exercises.challenges import Challenge
from nbcore.exercises.slips import Slip
from nbcore.room.activities import Activity, Problem, Vote
from nbcore.room.snapshot import Room
from pages.common.markup import Content, Html, b, div, join, notice, p, side_by_side, tag
from pages.common.views import exercises
from pages.common.views.reveal import WHICH_CLASS
from pages.common.views.solutions import solution
from pages.room.views import tallies
from pages.room.views.buttons import opening

AGAIN = "Talk it over with a neighbour, then answer again."


def vote(room: Room, now: Activity, asked: Vote) -> Html:
    question = asked.question
    if now.tallied:
        body: Content = tallies.of_vote(room, asked)
    else:
        places = range(len(question.choices))
        body = div((div(tallies.choice(asked, place)) for place in places), css="choices")
    if now.revealed and asked.frames:
        body = side_by_side(Html(asked.frames[now.revealed - 1]), body)
    said = now.is_answered and question.answer and question.text != WHICH_CLASS  # the frame says it
    return join(
        tag("h1", question.text, dir="auto"),
        p(asked.sentence, css="specimen", dir="auto") if asked.sentence else None,
        body,
        _again(now),
        notice(question.answer, kind="right") if said else None,
    )


def _again(now: Activity) -> Html | None:
    return notice(AGAIN) if now.round > 1 and not now.tallied else None


def problem(room: Room, now: Activity, asked: Problem) -> Html:
    task = asked.task
    if not now.tallied:
        tried = (
            exercises.conditions(task.attempt(task.start)) if isinstance(task, Challenge) else ""
        )
        question = [exercises.asked(task), tried, _again(now)]
        return join(tag("h1", "Work it out"), side_by_side(exercises.given(task), question))
    opened, pick = now.opened_outcome, now.opened.partition("|")[2]
    slips = tallies.by_slip(room, now, asked)
    if not now.revealed:
        return join(tag("h1", "What you answered"), exercises.asked(task), slips)
    picks = json.dumps(opening(now, f"{opened}|"))
    working = div(solution(asked.kind, task, pick or None), data_picks=picks)
    left = [exercises.asked(task), slips, _correction(asked, opened)]
    return side_by_side(left, working)


def _correction(asked: Problem, outcome: str) -> Html | None:
    task, slip = asked.task, Slip.__members__.get(outcome)
    if isinstance(task, Challenge) or not slip:
        return None
    value = next((value for each, value in task.slips if each is slip), None)
    if value is None:
        return None
    wrong, right = exercises.written(value), exercises.right_answer(task)
    return notice(
        p(b(slip.title, ". "), slip.lesson),
        p("That slip gives ", b(wrong), ", not ", b(right), "."),
        kind="warning",
    )
