"""What a student typed. It holds no marks: those are worked out from the seed each time."""

from dataclasses import dataclass, field

from nbcore.errors import InputError
from nbcore.exercises.catalogue import Task, draw
from nbcore.exercises.exercise import Judgement

MAX_SEED = 999_999_999
MOST_TRIES = 10  # at one question
MOST_ROUNDS = 10  # questions of one kind
LONGEST_NAME = 100


@dataclass
class Round:
    """The work on one question. No answer is taken once its solution has been shown."""

    answers: list[str] = field(default_factory=list)
    hint: bool = False
    solution: bool = False

    def judged(self, task: Task) -> list[Judgement]:
        return [_judged(task, answer) for answer in self.answers]

    def solves(self, task: Task) -> bool:
        return any(judgement.right for judgement in self.judged(task))

    def is_over(self, task: Task) -> bool:
        return self.solution or self.solves(task)

    def answer(self, task: Task, typed: str) -> None:
        """Record a try. One that cannot be read raises InputError and costs nothing."""
        if self.is_over(task) or self.answers[-1:] == [typed]:
            return
        right = task.judge(typed).right
        self.answers.append(typed)
        self.solution = not right and len(self.answers) >= MOST_TRIES


@dataclass
class Progress:
    seed: int
    name: str = ""
    work: dict[str, list[Round]] = field(default_factory=dict)

    def current(self, kind: str) -> tuple[Task, Round]:
        rounds = self.work.setdefault(kind, [Round()])
        return draw(kind, self.seed, len(rounds) - 1), rounds[-1]

    def show_hint(self, kind: str) -> None:
        task, now = self.current(kind)
        now.hint |= not now.is_over(task)

    def show_solution(self, kind: str) -> None:
        task, now = self.current(kind)
        now.solution |= not now.solves(task)

    def another(self, kind: str) -> None:
        if self.has_another(kind):
            self.work[kind].append(Round())

    def has_another(self, kind: str) -> bool:
        return len(self.work[kind]) < MOST_ROUNDS

    def judged(self, kind: str) -> list[Judgement]:
        """Every try at this kind, in order."""
        return [
            judgement
            for number, one in enumerate(self.work.get(kind, []))
            if one.answers
            for judgement in one.judged(draw(kind, self.seed, number))
        ]

    def mark(self, kind: str) -> int | None:
        """1 once any question of the kind is solved; None if it has not been tried."""
        tried = _steps(self.work.get(kind, []))
        return int(any(one.right for one in self.judged(kind))) if tried else None

    @property
    def steps(self) -> int:
        """Work only grows, so of two copies the one with more steps is the later."""
        return sum(map(_steps, self.work.values()))

    def continues(self, earlier: "Progress") -> bool:
        """Whether every answer there is here too."""
        return self.seed == earlier.seed and earlier._tries() <= self._tries()

    def _tries(self) -> set[tuple[str, int, int, str]]:
        return {
            (kind, number, place, answer)
            for kind, rounds in self.work.items()
            for number, one in enumerate(rounds)
            for place, answer in enumerate(one.answers)
        }

    def take_in(self, other: "Progress") -> None:
        """Add work on the same seed, from another tab or another day. No mark is lost."""
        self.name = self.name or other.name
        for kind, rounds in other.work.items():
            mine = self.mark(kind) or 0, _steps(self.work.get(kind, []))
            if (other.mark(kind) or 0, _steps(rounds)) > mine:
                self.work[kind] = rounds


def _steps(rounds: list[Round]) -> int:
    return sum(len(one.answers) + one.hint + one.solution for one in rounds)


def _judged(task: Task, answer: str) -> Judgement:
    try:
        return task.judge(answer)
    except InputError:  # the app records no such answer, but a file can be edited
        return Judgement(False)
