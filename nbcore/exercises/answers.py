"""Answers as people type them. They are matched against patterns, and never run as code."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from nbcore.errors import InputError
from nbcore.text.tokenizers import Tokens, normalise

LONGEST = 200  # characters in any answer

SUPERSCRIPTS = re.compile("[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
LOOKALIKES = str.maketrans("−–—÷⁄∕×·⋅x٫", "---///****.")
DECIMAL = re.compile(
    r"(?P<sign>[-+]?) ?(?=[.,]?\d)(?P<whole>\d*)(?:[.,](?P<decimals>\d*))?"
    r"(?: ?(?:e|\* ?10 ?(?:\^|\*\*|(?=-))) ?[({]?(?P<exponent>[-+]? ?\d+)[)}]?)?"
    r" ?(?P<percent>%|per ?cent)?"
)
THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. ])\d{3}(\1\d{3})*")
NOT_A_NUMBER = "Give one number or one fraction, such as 2/34, 0.059, 5.9% or 6.1e-5."


@dataclass(frozen=True)
class Typed:
    value: Fraction
    step: Fraction  # what its last digit is worth: 0.001 for 0.059 and for 5.9%; 0 for a fraction
    of_counts: bool = False  # a fraction of small whole numbers, which nobody has rounded


def within_limit(answer: str) -> str:
    if len(answer) > LONGEST:
        raise InputError(f"That has {len(answer):,} characters; an answer has at most {LONGEST}.")
    return answer


def read_number(answer: str) -> Typed:
    text = SUPERSCRIPTS.sub(r"^\g<0>", within_limit(answer))
    text = unicodedata.normalize("NFKC", normalise(text)).lower().translate(LOOKALIKES)
    result = re.split("[=≈~]", text)[-1]  # working may come first: 2/34 = 0.059
    parts = [" ".join(part.split()) for part in result.strip().removesuffix(".").split("/")]
    if len(parts) == 1:
        return _decimal(parts[0])
    if len(parts) > 2:
        raise InputError(NOT_A_NUMBER)
    if THOUSANDS.fullmatch(parts[0]) and THOUSANDS.fullmatch(parts[1]):
        parts[0] = re.sub(r"\D", "", parts[0])
    if parts[0].isdecimal() and THOUSANDS.fullmatch(parts[1]):  # 12/196,520
        parts[1] = re.sub(r"\D", "", parts[1])
    above, below = (_decimal(part).value for part in parts)
    if below == 0:
        raise InputError("A fraction cannot have zero below the line.")
    return Typed(above / below, Fraction(0), "".join(parts).isdecimal() and below < 100)


def _decimal(text: str) -> Typed:
    found = DECIMAL.fullmatch(text)
    if not found:
        raise InputError(NOT_A_NUMBER)
    decimals, exponent = found["decimals"] or "", int((found["exponent"] or "0").replace(" ", ""))
    if abs(exponent) > 99:
        raise InputError("That power of ten is out of range: keep it between −99 and 99.")
    step = Fraction(10) ** (exponent - len(decimals) - 2 * bool(found["percent"]))
    return Typed(int(found["sign"] + found["whole"] + decimals) * step, step)


def read_tokens(answer: str) -> Tokens:
    """Tokens between spaces, commas or bars, or written as a Python list."""
    pieces = re.split(r"""[\s,;|/\[\]"“”]+""", normalise(within_limit(answer)).rstrip(". "))
    tokens = [token for piece in pieces if (token := piece.strip("'"))]
    if not tokens:
        raise InputError("Type the tokens in order, with spaces between them.")
    return [tokens[0].lower(), *tokens[1:]]  # a phone makes the first letter a capital
