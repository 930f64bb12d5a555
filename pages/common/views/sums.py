"""Sums that hold exactly as they are printed."""

from collections.abc import Sequence
from decimal import Decimal

from pages.common.markup import Html, b, join, span
from pages.common.numbers import Sum, in_full


def difference(first: float, second: float) -> Html:
    written = Sum.of([first, -second], first - second)
    one, other = in_full(written.parts[0], plus=""), in_full(-written.parts[1], plus="")
    return join(f"{one} − ({other})", _rounding(written), " = ", b(in_full(written.total)))


def addition(parts: Sequence[float], total: float) -> Html:
    written = Sum.of(parts, total)
    start = in_full(written.parts[0], plus="") if parts else "0"
    rest = map(_next_term, written.parts[1:])
    return join(start, "".join(rest), _rounding(written), " = ", b(in_full(written.total, plus="")))


def _next_term(value: Decimal) -> str:
    return f" {'−' if value < 0 else '+'} {in_full(abs(value), plus='')}"


def _rounding(written: Sum) -> Html | None:
    lost = written.rounding
    return span(_next_term(lost), " (rounding)", css="quiet") if lost else None
