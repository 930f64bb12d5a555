"""What the lecturer can do. Each act names the state that it wants, so a repeat changes nothing."""

import json
from dataclasses import asdict, dataclass
from sqlite3 import Connection

from nbcore.errors import InputError
from nbcore.lessons.question import Question
from nbcore.room import activities, limits, rooms
from nbcore.room.activities import Activity, Content, Writing

JOIN, ACTIVITY, PAGE = "join", "activity", ""  # what the wall can show
WAITING, APPROVED, DECLINED = "waiting", "approved", "declined"
KEYS = ("PageUp", "PageDown", "a")


@dataclass(frozen=True)
class Cue:
    """What the projected page has to say to the lecturer alone."""

    title: str = ""
    notes: str = ""
    question: Question | None = None
    can_ask: bool = False


def start(db: Connection, room: int, content: Content, wall: str = ACTIVITY) -> None:
    """Put something to the room, unless it is at it already. A corpus goes on where it stopped."""
    (activity,) = db.execute("SELECT activity FROM rooms WHERE id = ?", [room]).fetchone()
    now = activities.find(db, room, activity)
    if not (now and now.content == content and not now.revealed):
        activity = _activity_for(db, room, content)
    rooms.touch(db, room, activity=activity, wall=wall, expires=rooms.expiry())
    if isinstance(content, Writing):
        rooms.touch(db, room, writing=activity)


def _activity_for(db: Connection, room: int, content: Content) -> int | None:
    values = [room, activities.to_json(content)]
    if isinstance(content, Writing):
        query = "SELECT id FROM activities WHERE room = ? AND content = ?"
        if earlier := db.execute(query, values).fetchone():
            return earlier[0]
    (count,) = db.execute("SELECT count(*) FROM activities WHERE room = ?", [room]).fetchone()
    if count >= limits.ACTIVITIES:
        raise InputError(f"This room has had {limits.ACTIVITIES} activities. Open another.")
    return db.execute("INSERT INTO activities (room, content) VALUES (?, ?)", values).lastrowid


def show(db: Connection, room: int, wall: str) -> None:
    if wall not in (JOIN, ACTIVITY, PAGE):
        raise InputError("The wall cannot show that.")
    rooms.touch(db, room, wall=wall)


def tally(db: Connection, room: int, activity: int, round: int) -> None:
    if _asked(db, room, activity).round == round:
        _set(db, activity, tallied=True)
        show(db, room, ACTIVITY)


def again(db: Connection, room: int, activity: int, round: int) -> None:
    """Open that round. The earlier ones are hidden until its tally is shown beside them."""
    now = _asked(db, room, activity)
    if round == now.round + 1 <= limits.ROUNDS and not now.revealed:
        _set(db, activity, round=round, tallied=False)
        rooms.touch(db, room)


def reveal(db: Connection, room: int, activity: int, step: int) -> None:
    """Show the answer as far as that step. From the first there is no way back to the vote."""
    _set(db, activity, revealed=max(1, min(step, _asked(db, room, activity).steps)), tallied=True)
    show(db, room, ACTIVITY)


def conclude(db: Connection, room: int, activity: int) -> None:
    """The page has shown the answer itself, so the wall stays as it is."""
    _set(db, activity, revealed=_asked(db, room, activity).steps, tallied=True)
    rooms.touch(db, room)


def open_working(db: Connection, room: int, activity: int, opened: str) -> None:
    """Of a slip, which gives the answer away, or of a text that tried to fool the model."""
    if _asked(db, room, activity).takes_answers:
        conclude(db, room, activity)
    _set(db, activity, opened=opened)
    show(db, room, ACTIVITY)


def decide(db: Connection, room: int, texts: list, status: str) -> None:
    if status not in (APPROVED, DECLINED) or not all(isinstance(text, int) for text in texts):
        raise InputError("A text is either approved or declined.")
    db.executemany(
        "UPDATE texts SET status = :status, decided = (SELECT version FROM rooms WHERE id = :room) "
        "WHERE id = :text AND status != :status "
        "AND activity IN (SELECT id FROM activities WHERE room = :room)",
        [{"status": status, "room": room, "text": text} for text in texts],
    )
    rooms.touch(db, room)


def set_cue(db: Connection, room: int, cue: Cue | None) -> None:
    query = "UPDATE rooms SET cue = :cue, version = version + 1 WHERE id = :id AND cue IS NOT :cue"
    db.execute(query, {"cue": cue and json.dumps(asdict(cue)), "id": room})


def press(db: Connection, room: int, key: str, count: int) -> None:
    """A key on the private screen, for the projected page to act on as its `count`th."""
    if key not in KEYS:
        raise InputError("That key does nothing.")
    query = """
        UPDATE rooms SET presses = :count, press = substr(press || ' ' || :key, -200)
        WHERE id = :id AND presses = :count - 1"""  # a slow page hears of several at once
    db.execute(query, {"count": count, "key": key, "id": room})
    rooms.touch(db, room)


def _asked(db: Connection, room: int, activity: int) -> Activity:
    if found := activities.find(db, room, activity):
        return found
    raise InputError("This room has no such activity.")


def _set(db: Connection, activity: int, **columns: object) -> None:
    settings = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE activities SET {settings} WHERE id = ?", [*columns.values(), activity])
