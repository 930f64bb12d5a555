"""Buttons that send a message to the room, and those with which the lecturer steers it."""

import json
from typing import Any

from nbcore.room import limits, steering
from nbcore.room.activities import Activity, Problem, Vote
from nbcore.room.snapshot import Room
from pages.common.markup import Content, Html, tag


def sends(message: dict[str, Any], *content: Content, key: str = "", **attributes: Any) -> Html:
    """`key` presses it. link.js does the sending."""
    hint = tag("kbd", key, aria_hidden="true") if key else None
    said: dict[str, Any] = {"data_send": json.dumps(message), "aria_keyshortcuts": key or None}
    return tag("button", *content, hint, type="button", **said | attributes)


def shows(wall: str, label: str, key: str, **attributes: Any) -> Html:
    return sends({"do": "show", "wall": wall}, label, key=key, **attributes)


def opening(now: Activity, opened: str) -> dict[str, Any]:
    return {"do": "open", "activity": now.id, "opened": opened}


def opener(now: Activity, opened: str, label: Content, is_open: bool) -> Html:
    """A row that shows the working of a slip, or of a text that tried to fool the model."""
    return sends(opening(now, opened), label, css="row", aria_pressed=str(is_open).lower())


def steps(room: Room) -> list[Html]:
    """What can happen next to a question. A clicker presses the one of class `next`."""
    now = room.activity
    if not (now and now.takes_answers):
        return []

    def step(do: str, to: int, label: str, key: str = "", css: str = "") -> Html:
        return sends({"do": do, "activity": now.id, "to": to}, label, key=key, css=css)

    by_word = isinstance(now.content, Vote) and now.content.frames
    found = []
    if not now.tallied:
        found.append(step("tally", now.round, "Show the tally", "T", "next"))
    if not now.revealed and now.round < limits.ROUNDS:
        found.append(step("again", now.round + 1, "Vote again", "V"))
    if by_word and now.revealed > 1:
        found.append(step("reveal", now.revealed - 1, "Back", css="back"))
    if not now.is_answered:
        is_last = now.revealed + 1 == now.steps
        label = "Show the answer" if is_last or not now.revealed else "Next word"
        found.append(step("reveal", now.revealed + 1, label, "S", "next" * now.tallied))
    elif isinstance(now.content, Problem):
        order, here = room.outcomes, now.opened_outcome
        if later := order[order.index(here) + 1 if here in order else 1 :]:
            found.append(sends(opening(now, later[0]), "Next slip", key="S", css="next"))
    return found


def toggle(room: Room) -> Html:
    if room.wall:
        return shows(steering.PAGE, "Hide the room", "R")
    return shows(steering.ACTIVITY, "Show the room", "R")


def can_ask(room: Room) -> bool:
    """Not if that very question was the last."""
    now, cue = room.activity, room.cue
    asked = now.content.question if now and isinstance(now.content, Vote) else None
    return bool(cue and cue.can_ask and not (asked and cue.question == asked))
