"""Numbers as they are written on a page."""

import math

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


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
