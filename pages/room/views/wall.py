"""The projected window: a bar over any page, and the wall that can cover it."""

from functools import lru_cache
from typing import Any

from nbcore.room import steering
from nbcore.room.activities import Fooling, Problem, Vote, Writing
from nbcore.room.snapshot import Room
from nbcore.serving.network import is_loopback
from pages.common.markup import Content, Html, b, div, join, notice, p, span, tag
from pages.common.numbers import plural
from pages.common.views.share import qr_code
from pages.room.views import buttons, questions, sentences
from pages.room.views.tallies import answered, spaced

COMMAND = b("nblab --classroom", css="command")
ONLY_HERE = "Phones cannot reach this address. Start the app with ", COMMAND, ", on a network."

_qr_code = lru_cache(maxsize=8)(qr_code)


def view(room: Room, address: str) -> dict[str, Any]:
    return {
        "bar": _bar(room),
        "wall": _wall(room, address),
        "up": bool(room.wall),
        "news": news(room),
        "presses": room.presses,
        "press": room.press,
    }


def news(room: Room) -> str:
    """It changes when the Streamlit page has something to draw anew."""
    pairing = room.pairing and bool(room.pairing.digits)
    answered = room.activity and room.activity.is_answered and room.activity.id
    return f"{room.corpus.digest} {pairing} {len(room.hosts)} {answered or 0}"


def _count(room: Room) -> str:
    now = room.activity
    if now and now.takes_answers and (room.wall or not now.revealed):
        return answered(room)
    waiting = sum(text.status == steering.WAITING for text in room.texts)
    return f"{room.members:,} joined" + f", {waiting:,} to approve" * bool(waiting)


def _bar(room: Room) -> Html:
    key = tag("kbd", "A", aria_hidden="true")
    ask = tag("button", "Ask the room", key, css="next", data_ask="", aria_keyshortcuts="A")
    is_open = room.activity and not room.activity.tallied and room.activity.takes_answers
    return join(
        span(b(spaced(room.code)), " ", _count(room)),
        ask if buttons.can_ask(room) else None,
        buttons.steps(room)[:1] if is_open else None,
        buttons.shows(steering.ACTIVITY, "Room", "R"),
    )


def _wall(room: Room, address: str) -> Html:
    now, main = room.activity, Html()
    if now and room.wall != steering.JOIN:
        match now.content:
            case Vote() as vote:
                main = questions.vote(room, now, vote)
            case Problem() as problem:
                main = questions.problem(room, now, problem)
            case Writing() as writing:
                main = sentences.corpus(room, writing)
            case Fooling() as fooling:
                main = sentences.fooling(room, now, fooling)
    steps = buttons.steps(room) if main else []
    is_last = not any('class="next"' in step for step in steps)
    other = (steering.JOIN, "Join code") if main else (steering.ACTIVITY, "Back to the activity")
    foot = [
        span(_count(room), css="count") if main else None,
        steps,
        buttons.shows(*other, "J") if now else None,
        buttons.shows(steering.PAGE, "Back to the page", "R", css="next" * is_last),
    ]
    joining = invitation(room, address)
    body = [div(div(main, css="fitted"), css="main"), tag("aside", joining)] if main else joining
    return join(div(body, css="activity" if main else "lobby"), tag("footer", foot))


def invitation(room: Room, address: str, counted: bool = True) -> Content:
    short = address.removeprefix("http://").removeprefix("https://")
    words = [
        p("Scan, or open", css="how"),
        p(short, tag("wbr"), "/join", css="address"),
        p("and type", css="how"),
        p(spaced(room.code), css="code"),
        p(plural(room.members, "student"), " joined", css="joined") if counted else None,
        notice(ONLY_HERE, kind="warning") if is_loopback(address) else None,
    ]
    return [_qr_code(f"{address}/join#{room.ticket}"), div(words)]
