"""What a room can be asked to do, and how far it has got."""

import json
import secrets
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from sqlite3 import Connection
from typing import Any

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.exercises import Task, draw
from nbcore.lessons.question import Question
from nbcore.model import Model, train
from nbcore.room import limits

RIGHT, WRONG = "right", "wrong"  # an answer's outcome is one of these, a slip's name, or nothing


@dataclass(frozen=True)
class Vote:
    """Where the question has no choices, students type a short answer."""

    question: Question
    sentence: str = ""  # the text that the question is about
    frames: tuple[str, ...] = ()  # the model's working, a word more in each, as the app drew it
    colours: tuple[str, ...] = ()  # of the choices, where they are classes

    def __post_init__(self) -> None:
        if not self.question.text.strip():
            raise InputError("Write the question first.")
        if len(self.question.choices) not in (0, *range(2, limits.CHOICES + 1)):
            raise InputError(f"A question takes 2 to {limits.CHOICES} choices, or none.")
        limits.one_line(self.question.text, limits.QUESTION, "The question")
        limits.one_line(self.sentence, limits.QUESTION, "The text")
        for choice in self.question.choices:
            limits.one_line(choice, limits.TEXT, "A choice")


@dataclass(frozen=True)
class Problem:
    """One of Practice's exercises. Its seed would give the answer away, so nobody is told it."""

    kind: str
    seed: int = field(default_factory=lambda: secrets.randbits(48), compare=False)

    @property
    def task(self) -> Task:
        return draw(self.kind, self.seed)


@dataclass(frozen=True)
class Writing:
    classes: tuple[str, ...]

    def __post_init__(self) -> None:
        distinct = Corpus(self.classes, self.classes).classes
        if not 2 <= len(distinct) == len(self.classes) <= limits.CHOICES:
            raise InputError(f"Give 2 to {limits.CHOICES} different labels, with commas between.")
        for name in self.classes:
            limits.one_line(name, limits.NAME, "A label")


@dataclass(frozen=True)
class Fooling:
    """The corpus is the class's as the round began, so the model holds still."""

    texts: tuple[str, ...]
    labels: tuple[str, ...]

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(sorted(set(self.labels)))

    @property
    def model(self) -> Model:
        return trained(self.texts, self.labels)


Content = Vote | Problem | Writing | Fooling
KINDS: dict[str, type] = {"vote": Vote, "exercise": Problem, "corpus": Writing, "fool": Fooling}


@dataclass(frozen=True)
class Activity:
    id: int
    round: int
    tallied: bool  # the class has been shown this round's answers
    revealed: int  # steps of the answer; the first ends the vote
    opened: str  # the slip or the text whose working is shown
    content: Content = field(compare=False)  # the id stands for it

    @property
    def takes_answers(self) -> bool:
        return isinstance(self.content, Vote | Problem)

    @property
    def steps(self) -> int:
        return len(self.content.frames) or 1 if isinstance(self.content, Vote) else 1

    @property
    def opened_outcome(self) -> str:
        """Of an exercise. What is selected in its working may follow, after a bar."""
        return self.opened.partition("|")[0] or RIGHT

    @property
    def is_answered(self) -> bool:
        return self.revealed >= self.steps


@lru_cache(maxsize=8)
def trained(texts: tuple[str, ...], labels: tuple[str, ...]) -> Model:
    return train(Corpus(texts, labels))


def kind_of(content: Content) -> str:
    return next(name for name, kind in KINDS.items() if isinstance(content, kind))


def to_json(content: Content) -> str:
    return json.dumps([kind_of(content), asdict(content)])


def find(db: Connection, room: int, activity: int | None) -> Activity | None:
    columns = "id, round, tallied, revealed, opened, content"
    query = f"SELECT {columns} FROM activities WHERE id = ? AND room = ?"
    if (row := db.execute(query, [activity, room]).fetchone()) is None:
        return None
    return Activity(row[0], row[1], bool(row[2]), row[3], row[4], from_json(row[5]))


def from_json(stored: str) -> Content:
    kind, fields = json.loads(stored)
    return KINDS[kind](**thawed(fields))


def thawed(fields: dict[str, Any]) -> dict[str, Any]:
    """Fields from JSON, with their tuples and their question as they were."""
    fields = {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
    if fields.get("question"):
        fields["question"] = Question(**thawed(fields["question"]))
    return fields
