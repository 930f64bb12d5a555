"""One question, its right answer, and the answer that each usual slip would give."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.exercises.answers import Typed, read_number, read_tokens
from nbcore.exercises.rounding import apart, matches, nearly
from nbcore.exercises.slips import Slip
from nbcore.lazy import cached_property
from nbcore.model import Explanation, Model
from nbcore.text.tokenizers import Tokens
from nbcore.tokens import Trace


@dataclass(frozen=True)
class Judgement:
    right: bool
    slip: Slip | None = None


@dataclass(frozen=True, eq=False)
class Exercise:
    """A question whose answer is a number."""

    question: str
    answer: float
    slips: list[tuple[Slip, float]]
    model: Model
    label: str = ""  # the class, word and text that the question is about
    word: str = ""
    text: str = ""
    tested: Corpus | None = None  # new texts, on which the model is judged
    ratio: tuple[int, int] | None = None  # the answer as counts, unreduced
    slack: Fraction = Fraction(1, 100)  # allows for rounding along the way

    @cached_property
    def why(self) -> Explanation:
        return self.model.explain(self.text)

    @cached_property
    def verdicts(self) -> list[str | None]:
        return self.model.predict(self.tested.texts) if self.tested else []

    @property
    def is_count(self) -> bool:
        return isinstance(self.answer, int)

    def is_fair(self) -> bool:
        """Whether each slip can be told from the right answer, and from every other slip."""
        values = [self.answer, *(value for _, value in self.slips)]
        return all(map(math.isfinite, values)) and all(
            apart(low, high, self.slack) for low, high in combinations(values, 2)
        )

    def judge(self, answer: str) -> Judgement:
        """An InputError means that the answer must be typed again, and is not a try."""
        typed = read_number(answer)
        if self.is_count and typed.value.denominator != 1:
            raise InputError("A count is a whole number.")
        if self._matches(typed, self.answer):
            return Judgement(True)
        for slip, value in self.slips:
            if self._matches(typed, value):
                return Judgement(False, slip)
        if not self.is_count and nearly(typed, self.answer):
            raise InputError("That is close. Give one more digit, or a fraction.")
        as_percent = replace(typed, value=typed.value / 100, step=typed.step / 100)
        if 0 < self.answer < 1 < typed.value and self._matches(as_percent, self.answer):
            raise InputError("If that is a percentage, add the % sign.")
        return Judgement(False)

    def _matches(self, typed: Typed, value: float) -> bool:
        # 7/33 is within 1% of 4/19, but it comes from miscounting, not from rounding.
        return matches(typed, value, Fraction(0) if self.ratio and typed.of_counts else self.slack)


@dataclass(frozen=True, eq=False)
class TokenExercise:
    """A question whose answer is a list of tokens."""

    question: str
    trace: Trace
    slips: list[tuple[Slip, Tokens]]

    @property
    def answer(self) -> Tokens:
        return self.trace.tokens

    def is_fair(self) -> bool:
        lists = [self.answer, *(tokens for _, tokens in self.slips)]
        return len({tuple(read_tokens(" ".join(tokens))) for tokens in lists}) == len(lists)

    def judge(self, answer: str) -> Judgement:
        typed = read_tokens(answer)
        made = (slip for slip, tokens in self.slips if typed == read_tokens(" ".join(tokens)))
        return Judgement(typed == self.answer, next(made, None))
