"""All that a room's students sent, as a table."""

from collections.abc import Iterator
from sqlite3 import Connection

from nbcore.exercises.exercise import Exercise, TokenExercise
from nbcore.exercises.slips import Slip
from nbcore.export.tables import to_csv
from nbcore.room import activities
from nbcore.room.activities import WRONG, Fooling, Problem, Vote

HEADER = [
    *["activity", "kind", "question", "round", "student", "name"],
    *["answer", "result", "slip", "label", "verdict"],
]


def answers_csv(db: Connection, room: int) -> bytes:
    return to_csv(HEADER, _rows(db, room))


def _rows(db: Connection, room: int) -> Iterator[list[object]]:
    asked = db.execute("SELECT id, content FROM activities WHERE room = ? ORDER BY id", [room])
    for number, (activity, stored) in enumerate(asked.fetchall(), start=1):
        content = activities.from_json(stored)
        start = [number, activities.kind_of(content), _question(content)]
        choices = content.question.choices if isinstance(content, Vote) else ()
        sent = "JOIN members m ON m.id = member WHERE activity = ? ORDER BY 1, 2"
        query = f"SELECT round, number, name, answer, outcome FROM answers {sent}"
        for *who, answer, outcome in db.execute(query, [activity]):
            said = choices[int(answer)] if choices else answer
            slip = Slip.__members__.get(outcome)
            yield [*start, *who, said, *((WRONG, slip.title) if slip else (outcome, "")), "", ""]
        query = f"SELECT 1, number, name, text, status, '', label, verdict FROM texts {sent}"
        for *row, verdict in db.execute(query, [activity]):
            yield [*start, *row, verdict or ""]


def _question(content: activities.Content) -> str:
    if isinstance(content, Vote):
        return f"{content.question.text} {content.sentence}".strip()
    if isinstance(content, Problem):
        task = content.task
        text = task.text if isinstance(task, Exercise) else ""
        text = task.trace.text if isinstance(task, TokenExercise) else text
        return f"{task.question} {text}".strip()
    return "Fool our model" if isinstance(content, Fooling) else "Write the corpus"
