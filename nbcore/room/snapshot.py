"""A room at one moment. Every screen is drawn from one of these."""

import json
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from nbcore.corpus import Corpus
from nbcore.lazy import cached_property
from nbcore.room import activities, answering
from nbcore.room.activities import RIGHT, WRONG, Activity, Vote
from nbcore.room.steering import APPROVED, Cue


class Answer(NamedTuple):
    answer: str
    outcome: str


class Text(NamedTuple):
    id: int
    activity: int
    member: int
    text: str
    label: str
    verdict: str | None
    status: str
    decided: int
    name: str

    @property
    def fools(self) -> bool:
        return self.verdict not in (None, self.label)


class Pairing(NamedTuple):
    code: str
    token: str | None  # of the phone that has claimed the code
    digits: str | None


@dataclass(frozen=True, eq=False)
class Room:
    id: int
    code: str
    ticket: str
    version: int
    wall: str
    presses: int
    press: str
    writing: int | None  # the activity whose texts are the class's corpus
    cue: Cue | None
    members: int
    hosts: dict[str, int]  # each one's hashed token, and whether it was paired
    pairing: Pairing | None
    handout: str | None  # its title
    activity: Activity | None
    answers: list[dict[int, Answer]]  # to that activity: for each round, by member
    texts: list[Text]  # of every activity, the oldest first

    @cached_property
    def tallies(self) -> list[Counter[str]]:
        """For each round: a vote's answers by choice, and an exercise's by outcome."""
        by_choice = self.activity is not None and isinstance(self.activity.content, Vote)
        return [
            Counter(each.answer if by_choice else each.outcome for each in given.values())
            for given in self.answers
        ]

    @property
    def outcomes(self) -> list[str]:
        """Of an exercise: right, the slips with the commonest first, and other wrong answers."""
        made = sum(self.tallies, Counter[str]())
        slips = sorted(made.keys() - {RIGHT, WRONG}, key=lambda name: (-made[name], name))
        return [RIGHT, *slips, *[WRONG] * (WRONG in made)]

    @cached_property
    def texts_by_member(self) -> dict[int, tuple[Text, ...]]:
        """Those sent to the present activity."""
        sent: dict[int, tuple[Text, ...]] = defaultdict(tuple)
        for text in self.texts:
            if self.activity and text.activity == self.activity.id:
                sent[text.member] += (text,)
        return dict(sent)

    def affected_since(self, before: "Room") -> set[int] | None:
        """The members whose answers or texts have changed. None if all see something new."""
        if (self.activity, self.handout) != (before.activity, before.handout):
            return None
        rounds = zip(self.answers, before.answers, strict=True)
        answered = {member for new, old in rounds for member, _ in new.items() - old.items()}
        return answered | {text.member for text in set(self.texts) - set(before.texts)}

    def approved(self, activity: int | None) -> list[Text]:
        """In the order of their approval."""
        chosen = (t for t in self.texts if t.activity == activity and t.status == APPROVED)
        return sorted(chosen, key=lambda text: text.decided)

    @cached_property
    def corpus(self) -> Corpus:
        texts = self.approved(self.writing)
        return Corpus([each.text for each in texts], [each.label for each in texts])


def snapshot(db: Connection, room: int) -> Room:
    plain = "id, code, ticket, version, wall, presses, press, writing"
    row = db.execute(f"SELECT {plain}, cue, activity FROM rooms WHERE id = ?", [room]).fetchone()
    cue, current = row[-2:]
    activity = activities.find(db, room, current)
    answers: list[dict[int, Answer]] = [{} for _ in range(activity.round if activity else 0)]
    given = _rows(db, "round, member, answer, outcome", "answers WHERE activity = ?", current)
    for number, member, answer, outcome in given:
        answers[number - 1][member] = Answer(answer, outcome)
    texts = _rows(
        db,
        "t.id, activity, member, text, label, verdict, status, decided, name",
        "texts t JOIN members m ON m.id = member "
        "WHERE activity IN (SELECT id FROM activities WHERE room = ?)",
        room,
    )
    unexpired = "pairings WHERE room = ? AND expires > ?"
    pairings = _rows(db, "code, token, digits", unexpired, room, time.time())
    handouts = _rows(db, "title", "handouts WHERE room = ?", room)
    return Room(
        **dict(zip(plain.split(", "), row, strict=False)),
        cue=Cue(**activities.thawed(json.loads(cue))) if cue else None,
        members=answering.count_members(db, room),
        hosts=dict(_rows(db, "token, paired", "hosts WHERE room = ?", room)),
        pairing=Pairing(*pairings[0]) if pairings else None,
        handout=handouts[0][0] if handouts else None,
        activity=activity,
        answers=answers,
        texts=sorted(map(Text._make, texts)),
    )


def _rows(db: Connection, columns: str, source: str, *values: object) -> list[Any]:
    """All in one step. sqlite3 gives up the GIL at each row, and a busy page would keep it."""
    query = f"SELECT json_group_array(json_array({columns})) FROM {source}"
    return json.loads(db.execute(query, values).fetchone()[0])
