"""Numbers as they are written on a page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SURE_DIGITS = 14  # of a float that is a sum


def number(value: float, digits: int = 3) -> str:
    """A count stays whole; anything else gets `digits` decimals, or a power of ten."""
    value = float(value)  # NumPy's own floats are slow to round and to format
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value and not 10**-digits <= abs(value) < 1e7:
        text = "-" * bool(value < 0) + from_log(math.log(abs(value)), digits)
    else:
        text = f"{value + 0:,.0f}" if value == round(value) else f"{value:,.{digits}f}"
    return "0" if value == 0 else text.replace("-", "−")


def short(value: float) -> str:
    """As `number`, without trailing zeros: for α, and the parts of a fraction."""
    if 0 <= value < 1e7 and value == int(value):
        return f"{int(value):,}"
    text = number(value)
    return text.rstrip("0").rstrip(".") if "." in text and "×" not in text else text


def signed(value: float, digits: int = 3) -> str:
    if abs(value) < 10**-digits / 2:
        return "0"
    size = number(abs(value), digits) if abs(value) >= 1e7 else f"{abs(value):,.{digits}f}"
    return ("+" if value > 0 else "−") + size


@dataclass(frozen=True)
class Sum:
    """Parts and their total, all written out to the same decimal place, so that they can be added.

    A power of ten would hide the digits that matter when two huge parts cancel.
    """

    parts: list[Decimal]
    total: Decimal

    @classmethod
    def of(cls, parts: Sequence[float], total: float, digits: int = 3) -> "Sum":
        values = list(map(float, (*parts, total)))
        largest = max(filter(math.isfinite, map(abs, values)), default=0)
        form = f".{max(0, min(digits, SURE_DIGITS - len(str(int(largest)))))}f"
        *rounded, whole = [Decimal(format(value, form)) for value in values]
        return cls(rounded, whole)

    @property
    def rounding(self) -> Decimal:
        """What the parts lost between them by being rounded."""
        if not all(map(Decimal.is_finite, (*self.parts, self.total))):
            return Decimal(0)
        return self.total - sum(self.parts)


def in_full(value: Decimal, plus: str = "+") -> str:
    """One figure of a `Sum`."""
    if value.is_nan():
        return "none"
    size = "∞" if value.is_infinite() else f"{abs(value):,f}"
    return "0" if not value else (plus if value > 0 else "−") + size


def probability(value: float) -> str:
    """Three decimals, or as many as it takes to tell it from 0 and 1."""
    distance = min(value, 1 - value)
    if value < 0.5 or not 0 < distance < 0.000999:
        return number(value)
    return f"{value:.{1 - math.floor(math.log10(distance))}f}"


def from_log_odds(log_odds: float) -> str:
    """A probability, written out even where a float could not tell it from 0 or 1."""
    distance = -abs(log_odds) - math.log1p(math.exp(-abs(log_odds)))  # ln of the way to 0 or 1
    if abs(log_odds) < 6.9:
        return f"{1 / (1 + math.exp(-log_odds)):.3f}"
    return from_log(distance, 1) if log_odds < 0 else f"1 − {from_log(distance, 1)}"


def percent(share: float, digits: int = 1) -> str:
    """Never 0% or 100% by rounding alone."""
    least = 10**-digits
    if 0 < share * 100 < least / 2:
        return f"<{least:.{digits}f}%"
    if 0 < (1 - share) * 100 < least / 2:
        return f">{100 - least:.{digits}f}%"
    return f"{share:.{digits}%}"


def from_log(log: float, digits: int = 3) -> str:
    """e^log, written out even where it is too small for a float."""
    if math.isinf(log):
        return "∞" if log > 0 else "0"
    exponent, rest = divmod(log / math.log(10), 1)
    if -2 <= exponent <= 2:
        return f"{math.exp(log):.{digits + 1}g}"
    mantissa, carry = f"{10**rest:.{digits}e}".split("e")
    return f"{mantissa} × 10" + str(int(exponent) + int(carry)).translate(SUPERSCRIPT)


def plural(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


def byte_size(count: int) -> str:
    unit = min(2, (len(str(count)) - 1) // 3)
    return f"{count / 1000**unit:,.0f} {('B', 'kB', 'MB')[unit]}"
