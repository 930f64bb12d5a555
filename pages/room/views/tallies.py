"""What the class answered: a row for each choice or slip, and a bar for each round."""

from collections import Counter
from collections.abc import Callable
from string import ascii_uppercase

from nbcore.exercises.challenges import Challenge
from nbcore.exercises.slips import Slip
from nbcore.room.activities import RIGHT, WRONG, Problem, Vote
from nbcore.room.snapshot import Room
from pages.common.markup import Content, Html, b, div, join, quote, span, tag
from pages.common.numbers import percent

ROUND_NAMES = ("First round", "Second round", "Third round")


def spaced(code: str) -> str:
    half = len(code) // 2
    return f"{code[:half]} {code[half:]}"


def answered(room: Room) -> str:
    return f"{len(room.answers[-1]):,} of {room.members:,} answered"


def choice(vote: Vote, place: int, is_right: bool = False) -> Html:
    style = f"--c:{vote.colours[place]}" if vote.colours else None
    letter = span(ascii_uppercase[place], css="letter", style=style)
    tick = b(" ✓", role="img", aria_label="the right answer") if is_right else None
    return span(letter, " ", span(quote(vote.question.choices[place]), tick), css="named")


def by_choice(room: Room, vote: Vote, marked: bool) -> Html:
    rows = []
    for place in range(len(vote.question.choices)):
        is_right = marked and place == vote.question.right
        colour = vote.colours[place] if vote.colours else None
        rows.append(_row(choice(vote, place, is_right), room.tallies, str(place), is_right, colour))
    return _table(rows, room.tallies)


def outcomes(room: Room) -> list[str]:
    """Right, then the slips that were made, the commonest first, then the other wrong answers."""
    made = sum(room.tallies, Counter[str]())
    slips = sorted(made.keys() - {RIGHT, WRONG}, key=lambda name: (-made[name], name))
    return [RIGHT, *slips, *[WRONG] * (WRONG in made)]


def outcome_name(problem: Problem, outcome: str) -> str:
    if outcome == WRONG:
        return "A condition missed" if isinstance(problem.task, Challenge) else "Something else"
    return "Right" if outcome == RIGHT else Slip[outcome].title


def by_slip(room: Room, problem: Problem, button: Callable[[str, str], Html]) -> Html:
    rows = [
        _row(button(each, outcome_name(problem, each)), room.tallies, each, each == RIGHT)
        for each in outcomes(room)
    ]
    return _table(rows, room.tallies)


def _row(
    name: Content, tallies: list[Counter[str]], key: str, is_right: bool, colour: str | None = None
) -> Html:
    def cell(tally: Counter[str]) -> Html:
        share = tally[key] / (tally.total() or 1)
        bar = span(tag("i", style=f"width:{share:.1%}"), css="meter")
        return tag("td", div(bar, b(tally[key]), span(percent(share, 0), css="share")))

    cells = tag("th", name, scope="row"), map(cell, tallies)
    return tag("tr", cells, css="right" * is_right, style=colour and f"--c:{colour}")


def _table(rows: list[Html], tallies: list[Counter[str]]) -> Html:
    names = (tag("th", name, scope="col") for name in ROUND_NAMES[: len(tallies)])
    head = tag("thead", tag("tr", tag("td"), names)) if len(tallies) > 1 else None
    return tag("table", join(head, tag("tbody", rows)), css="tally", aria_label="The answers")
