"""When a typed number stands for a value, and when two values can never be confused.

All of it is exact arithmetic, so no machine marks or draws an exercise differently from another.
"""

from decimal import Decimal
from fractions import Fraction

from nbcore.exercises.answers import Typed

NOISE = Fraction(1, 10**9)


def matches(typed: Typed, value: float, slack: Fraction) -> bool:
    """Rounded to two significant figures or more, or off by no more than the share `slack`."""
    step = min(typed.step, _coarsest_step(value))  # so 0.5 is read as 0.50
    return abs(typed.value - _settled(value)) <= _reach(value, step, slack)


def nearly(typed: Typed, value: float) -> bool:
    """Cut short, or rounded too far: 0.058 or 0.06 for 0.0588."""
    gap = abs(typed.value - _settled(value))
    if typed.step > _coarsest_step(value):
        return typed.value != 0 and typed.step <= abs(value) and gap <= typed.step / 2
    return gap < typed.step


def apart(first: float, second: float, slack: Fraction) -> bool:
    """Whether nothing that can be typed matches both."""
    reaches = (_reach(value, _coarsest_step(value), slack) for value in (first, second))
    return abs(_settled(first) - _settled(second)) > sum(reaches)


def _reach(value: float, step: Fraction, slack: Fraction) -> Fraction:
    return max(step / 2, max(slack, NOISE) * abs(_settled(value)))


def _coarsest_step(value: float) -> Fraction:
    """The second significant figure, or the first decimal if that is finer. Zero is exact."""
    return Fraction(10) ** min(_decimal(value).adjusted() - 1, -1) if value else Fraction(0)


def _settled(value: float) -> Fraction:
    return Fraction(_decimal(value))


def _decimal(value: float) -> Decimal:
    # The last digits of exp and log differ from one machine to the next.
    return Decimal(f"{value:.11g}")
