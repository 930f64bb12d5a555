"""What the class answered: a row for each choice or slip, and a bar for each round."""

from collections import Counter
from functools import lru_cache
from string import ascii_uppercase

from nbcore.errors import InputError
from nbcore.exercises.answers import read_number
from nbcore.exercises.challenges import Challenge
from nbcore.exercises.slips import Slip
from nbcore.room.activities import RIGHT, WRONG, Activity, Problem, Vote
from nbcore.room.snapshot import Room
from pages.common.markup import Content, Html, b, div, join, quote, span, tag
from pages.common.numbers import percent
from pages.room.views.buttons import opener

ROUND_NAMES = ("First round", "Second round", "Third round")
MOST_ROWS = 6
IN_WORDS, OTHERS = "In words, for the lecturer", "Other answers"


def spaced(code: str) -> str:
    half = len(code) // 2
    return f"{code[:half]} {code[half:]}"


def answered(room: Room) -> str:
    return f"{len(room.answers[-1]):,} of {room.members:,} answered"


def choice(vote: Vote, place: int, is_right: bool = False) -> Html:
    style = f"--c:{vote.colours[place]}" if vote.colours else None
    letter = span(ascii_uppercase[place], css="letter", style=style)
    tick = b("\N{NO-BREAK SPACE}✓", role="img", aria_label="the right answer") if is_right else None
    return span(letter, " ", span(quote(vote.question.choices[place]), tick), css="named")


def of_vote(room: Room, vote: Vote, private: bool = False) -> Html:
    if not vote.question.choices:
        return _by_answer(room, private)
    marked, rows = private or bool(room.activity and room.activity.is_answered), []
    for place in range(len(vote.question.choices)):
        is_right = marked and place == vote.question.right
        colour = vote.colours[place] if vote.colours else None
        rows.append(_row(choice(vote, place, is_right), room.tallies, str(place), is_right, colour))
    return _table(rows, room.tallies)


def _by_answer(room: Room, private: bool) -> Html:
    """Equal numbers share a row. Words are unapproved, so only the lecturer reads them."""
    tallies = [Counter[str]() for _ in room.tallies]
    for tally, typed in zip(tallies, room.tallies, strict=True):
        for answer, times in typed.items():
            tally[_as_number(answer) or (answer.casefold() if private else IN_WORDS)] += times
    rows = [name for name, _ in sum(tallies, Counter[str]()).most_common(MOST_ROWS * (1 + private))]
    for tally in tallies:
        tally[OTHERS] = sum(times for name, times in tally.items() if name not in rows)
        for name in tally.keys() - {*rows, OTHERS}:
            del tally[name]
    rows += [OTHERS] * any(tally[OTHERS] for tally in tallies)
    return _table([_row(quote(name), tallies, name, False) for name in rows], tallies)


@lru_cache(maxsize=4096)
def _as_number(answer: str) -> str | None:
    try:
        value = float(read_number(answer).value)
    except (InputError, OverflowError):
        return None
    return f"{value * 100:.3g}%" if 0 < value < 1 else f"{value:.6g}"


def by_slip(room: Room, now: Activity, asked: Problem) -> Html:
    """Each row opens into its correction."""
    missed = "A condition missed" if isinstance(asked.task, Challenge) else "Something else"

    def row(outcome: str) -> Html:
        name = {RIGHT: "Right", WRONG: missed}.get(outcome) or Slip[outcome].title
        button = opener(now, outcome, name, bool(now.revealed) and outcome == now.opened_outcome)
        return _row(button, room.tallies, outcome, outcome == RIGHT)

    return _table(list(map(row, room.outcomes)), room.tallies)


def _row(
    name: Content, tallies: list[Counter[str]], key: str, is_right: bool, colour: str | None = None
) -> Html:
    def cell(tally: Counter[str]) -> Html:
        share = tally[key] / (tally.total() or 1)
        bar = span(tag("i", style=f"width:{share:.1%}"), css="gauge")
        return tag("td", div(bar, b(tally[key]), span(percent(share, 0), css="share")))

    cells = tag("th", name, scope="row"), map(cell, tallies)
    return tag("tr", cells, css="right" * is_right, style=colour and f"--c:{colour}")


def _table(rows: list[Html], tallies: list[Counter[str]]) -> Html:
    names = (tag("th", name, scope="col") for name in ROUND_NAMES[: len(tallies)])
    head = tag("thead", tag("tr", tag("td"), names)) if len(tallies) > 1 else None
    return tag("table", join(head, tag("tbody", rows)), css="tally", aria_label="The answers")
