"""The lecturer's private screen: notes, answers, the hidden tally, and sentences to approve."""

from nbcore.lessons.question import Question
from nbcore.room.activities import RIGHT, Activity, Problem, Vote
from nbcore.room.snapshot import Pairing, Room, Text
from nbcore.room.steering import APPROVED, DECLINED, WAITING
from pages.common.markup import Content, Html, b, div, join, notice, p, quote, small, tag
from pages.common.views import exercises
from pages.room.views import buttons, tallies
from pages.room.views.buttons import sends

QUEUE, DECIDED = 8, 8
DIVIDED = "The class is divided. Let them discuss, and vote again before you show the tally."


def waiting(pairing: Pairing) -> Html:
    return join(
        tag("h1", "Confirm on the laptop"),
        p("Check that it shows these digits, and choose Confirm there."),
        p(pairing.digits, css="digits"),
    )


def view(room: Room) -> Html:
    """The buttons come first, so that they hold still while the rest changes."""
    now = room.activity
    parts = {"cue": _cue(room), "question": _question(room, now) if now else None}
    if now and not now.takes_answers:
        parts = {"texts": _texts(room)} | parts
    elif any(text.status == WAITING for text in room.texts):
        parts["texts"] = _texts(room)
    idle = p("Your notes and the class's answers will appear here.")
    return join(
        tag("h1", f"Room {tallies.spaced(room.code)} · {room.members:,} joined", css="where"),
        div(_clicker(room), css="buttons"),
        [tag("section", part, id=name) for name, part in parts.items() if part] or idle,
    )


def _clicker(room: Room) -> Content:
    def press(key: str, label: str, **attributes: str) -> Html:
        return sends({"do": "press", "key": key, "count": room.presses + 1}, label, **attributes)

    can_ask = buttons.can_ask(room) and not room.wall
    return [
        press("PageUp", "Back", aria_keyshortcuts="PageUp ArrowLeft"),
        press("PageDown", "Next", aria_keyshortcuts="PageDown ArrowRight", css="next"),
        buttons.toggle(room),
        press("a", "Ask the room", aria_keyshortcuts="A") if can_ask else None,
    ]


def _cue(room: Room) -> Content:
    if not ((cue := room.cue) and (cue.notes or cue.question)):
        return None
    content = room.activity and room.activity.content
    is_below = isinstance(content, Vote) and content.question == cue.question
    return [
        tag("h2", cue.title, dir="auto") if cue.title else None,
        p(cue.notes, css="notes", dir="auto") if cue.notes else None,
        _answer(cue.question) if cue.question and not is_below else None,
    ]


def _answer(question: Question, tally: Html | None = None) -> Content:
    right = None if question.right is None else p(b("✓ ", question.choices[question.right]))
    said = notice(right, question.answer, kind="right") if right or question.answer else None
    return [p(b(question.text), dir="auto"), tally, said]


def _question(room: Room, now: Activity) -> Content:
    if isinstance(now.content, Vote):
        vote = now.content
        sentence = p(quote(vote.sentence), css="specimen") if vote.sentence else None
        about = [sentence, _answer(vote.question, tallies.of_vote(room, vote, private=True))]
    elif isinstance(now.content, Problem):
        task = now.content.task
        right = notice(b(exercises.right_answer(task)), kind="right")
        about = [exercises.asked(task), right, tallies.by_slip(room, now, now.content)]
    else:
        return None
    given = room.answers[-1].values()
    share = sum(each.outcome == RIGHT for each in given) / (len(given) or 1)
    is_divided = now.round == 1 and not now.tallied and 1 / 3 <= share <= 2 / 3
    return [
        tag("h2", tallies.answered(room), "" if now.tallied else " (hidden)"),
        div(buttons.steps(room), css="buttons"),
        notice(DIVIDED) if is_divided else None,
        about,
    ]


def _texts(room: Room) -> Content:
    waiting = [text for text in room.texts if text.status == WAITING]
    decided = sorted((t for t in room.texts if t.status != WAITING), key=lambda t: -t.decided)
    shown = waiting[:QUEUE]
    # Only a full page holds still, so only then can all be approved with none of them unread.
    every = _decides(shown, APPROVED, f"Approve these {QUEUE}") if len(shown) == QUEUE else None
    return [
        tag("h2", f"{len(waiting):,} to approve"),
        tag("ul", map(_line, shown), css="texts"),
        div(every, css="buttons"),
        [tag("h2", "Decided last"), tag("ul", map(_line, decided[:DECIDED]), css="texts")]
        if decided
        else None,
    ]


def _line(text: Text) -> Html:
    is_new = text.status == WAITING
    approve = _decides([text], APPROVED, "Approve" if is_new else "Approve after all", is_new)
    decline = _decides([text], DECLINED, "Decline" if is_new else "Withdraw")
    choices = [approve] * (text.status != APPROVED) + [decline] * (text.status != DECLINED)
    about = [
        b(text.label),
        ", fools the model" * text.fools,
        text.name and [" · ", quote(text.name)],
    ]
    return tag("li", p(quote(text.text)), small(about), div(choices, css="buttons"))


def _decides(texts: list[Text], status: str, label: str, first: bool = False) -> Html:
    message = {"do": "decide", "texts": [text.id for text in texts], "status": status}
    return sends(message, label, css="next" * first)
