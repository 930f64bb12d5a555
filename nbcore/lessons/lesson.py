"""A lesson: steps, each a state of the app, a point to make and a question to ask."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.lessons.question import Question
from nbcore.recipe import Recipe
from nbcore.samples import SAMPLES

MOST_STEPS = 100
MOST_CHARACTERS, MOST_TEXTS = 10_000_000, 100_000  # in all of a lesson's own corpora


@dataclass(frozen=True, kw_only=True)
class Step:
    title: str
    minutes: int = 3
    page: str
    view: str = ""  # a part of the page; without one, its first
    selected: str = ""  # what is open in the view's picture
    corpus: str = ""  # a sample, or one of the lesson's own; without one, that in hand
    text: str = ""
    settings: Recipe = field(default_factory=Recipe)
    hold: bool = False  # the words come one at a time, and the verdict last
    point: str = ""
    corrects: str = ""  # the mistaken belief that the step meets
    question: Question | None = None


@dataclass(frozen=True)
class OwnCorpus:
    corpus: Corpus
    positive: str | None = None  # the lecturer's word on which class is which
    negative: str | None = None
    origin: str | None = None  # the sample or public corpus that its texts came from


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...] = ()
    corpora: Mapping[str, OwnCorpus] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.steps) > MOST_STEPS:
            raise InputError(f"A lesson can have up to {MOST_STEPS} steps.")
        corpora = [own.corpus for own in self.corpora.values()]
        characters = sum(corpus.characters for corpus in corpora)
        if characters > MOST_CHARACTERS or sum(map(len, corpora)) > MOST_TEXTS:
            raise InputError(
                f"A lesson's own corpora can have up to {MOST_TEXTS:,} texts and "
                f"{MOST_CHARACTERS:,} characters in all."
            )

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    @property
    def missing_corpora(self) -> list[str]:
        return sorted({step.corpus for step in self.steps} - {"", *SAMPLES, *self.corpora})

    def with_step(self, step: Step, place: int) -> "Lesson":
        return replace(self, steps=(*self.steps[:place], step, *self.steps[place:]))

    def with_change(self, place: int, step: Step, new_place: int) -> "Lesson":
        return replace(self, steps=self._others(place)).with_step(step, new_place)

    def without(self, place: int) -> "Lesson":
        """A corpus goes with the last step that uses it."""
        steps = self._others(place)
        used = {step.corpus for step in steps}
        return Lesson(self.title, steps, {k: own for k, own in self.corpora.items() if k in used})

    def name_for(self, own: OwnCorpus, wanted: str) -> str:
        """The name that this corpus has here already, or else one that means nothing yet."""
        taken = {*SAMPLES, *self.corpora, *(step.corpus for step in self.steps)}
        names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
        known = (name for name, other in self.corpora.items() if other == own)
        return next(known, None) or next(name for name in names if name not in taken)

    def _others(self, place: int) -> tuple[Step, ...]:
        return self.steps[:place] + self.steps[place + 1 :]
