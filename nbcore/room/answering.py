"""What a student can do. Doing any of it twice is the same as doing it once."""

from sqlite3 import Connection

from nbcore.errors import InputError
from nbcore.room import activities, limits, rooms
from nbcore.room.activities import RIGHT, WRONG, Fooling, Problem, Vote, Writing

NOT_ASKED = "The room was not asked that."
TOO_LATE = "Your answer arrived after the right one was shown, so it was not counted."
TALLIED = "The tally was already shown, so your first answer stands."


def join(db: Connection, room: int, token: str) -> tuple[int, str]:
    """The member's id and name. A browser is known by its token alone."""
    who = [room, rooms.hashed(f"{room} {token}")]  # so that two rooms cannot be matched up
    query = "SELECT id, name FROM members WHERE room = ? AND token = ?"
    if known := db.execute(query, who).fetchone():
        return known
    if (number := count_members(db, room) + 1) > limits.MEMBERS:
        raise InputError(f"This room is full: it takes {limits.MEMBERS:,} students.")
    added = db.execute("INSERT INTO members (room, token, number) VALUES (?, ?, ?)", [*who, number])
    rooms.touch(db, room)
    assert added.lastrowid
    return added.lastrowid, ""


def count_members(db: Connection, room: int) -> int:
    return db.execute("SELECT max(number) FROM members WHERE room = ?", [room]).fetchone()[0] or 0


def give_name(db: Connection, room: int, member: int, name: str) -> None:
    name = limits.one_line(name, limits.NAME, "That name")
    db.execute("UPDATE members SET name = ? WHERE id = ?", [name, member])
    rooms.touch(db, room)


def answer(db: Connection, room: int, member: int, activity: int, round: int, answer: str) -> None:
    """A first answer counts until the reveal, even if a sleeping phone held it back until the
    next round or question. It can be changed only while its round's tally is hidden."""
    asked = activities.find(db, room, activity)
    if not (asked and isinstance(asked.content, Vote | Problem) and 1 <= round <= asked.round):
        raise InputError(NOT_ASKED)
    answer, key = limits.one_line(answer, limits.TEXT, "That answer"), [activity, round, member]
    if asked.revealed or asked.tallied or round < asked.round:
        query = "SELECT answer FROM answers WHERE activity = ? AND round = ? AND member = ?"
        given = db.execute(query, key).fetchone()
        if given == (answer,):
            return
        if asked.revealed or given:
            raise InputError(TALLIED if given else TOO_LATE)
    outcome = _outcome(asked.content, answer)
    db.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)", [*key, answer, outcome])
    rooms.touch(db, room)


def _outcome(content: Vote | Problem, answer: str) -> str:
    if isinstance(content, Problem):
        judged = content.task.judge(answer)
        return RIGHT if judged.right else judged.slip.name if judged.slip else WRONG
    question = content.question
    if answer and not question.choices:
        return ""
    if answer not in map(str, range(len(question.choices))):
        raise InputError("That is not one of the choices." if answer else "Give an answer first.")
    return "" if question.right is None else RIGHT if int(answer) == question.right else WRONG


def write(db: Connection, room: int, member: int, activity: int, text: str, label: str) -> None:
    """A sentence for the lecturer to approve. Until then, sending it again corrects its label."""
    asked = activities.find(db, room, activity)
    if not (asked and isinstance(asked.content, Writing | Fooling)):
        raise InputError(NOT_ASKED)
    if not (text := limits.one_line(text, limits.TEXT, "That sentence")):
        raise InputError("Type a sentence first.")
    if label not in asked.content.classes:
        raise InputError("Choose one of the labels.")
    _check_room_for(db, room, member, activity, text)
    verdict = (
        asked.content.model.explain(text).label if isinstance(asked.content, Fooling) else None
    )
    db.execute(
        "INSERT INTO texts (activity, member, text, label, verdict) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (member, activity, text) "
        "DO UPDATE SET label = excluded.label WHERE status = 'waiting'",
        [activity, member, text, label, verdict],
    )
    rooms.touch(db, room)


def _check_room_for(db: Connection, room: int, member: int, activity: int, text: str) -> None:
    query = "SELECT count(*), max(text = ?) FROM texts WHERE member = ? AND activity = ?"
    sent, is_repeat = db.execute(query, [text, member, activity]).fetchone()
    if is_repeat:
        return
    if sent >= limits.TEXTS_EACH:
        raise InputError(f"You have sent {limits.TEXTS_EACH} sentences, which is the limit.")
    query = "SELECT count(*) FROM texts JOIN activities a ON a.id = activity WHERE room = ?"
    if db.execute(query, [room]).fetchone()[0] >= limits.TEXTS:
        raise InputError(f"The room has {limits.TEXTS:,} sentences, which is the limit.")
