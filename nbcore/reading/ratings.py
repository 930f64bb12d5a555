"""Star ratings as two classes."""

import re
from collections import Counter
from typing import NamedTuple

STARS = re.compile(r"(\d{1,3}(?:[.,]\d+)?)(?:\s*(?:stars?|/|out of|[-–(★*]\D).*|\s*[★*])?", re.I)
OUT_OF = re.compile(r"(?:/|out of)\s*(5|10)\b", re.IGNORECASE)
# For each top of the scale: up to here is negative, and from here positive.
CUTS = {3: (1, 2), 4: (1, 3), 5: (2, 4), 10: (4, 7)}


class Grouping(NamedTuple):
    groups: dict[str, str | None]  # None leaves a label out
    strays: dict[str, str]  # the labels that are not on the scale, each with the reason


def group_ratings(counts: Counter[str]) -> Grouping:
    """The middle of the scale (3 of 5, or 5 and 6 of 10) is left out. Empty if not ratings."""
    stars = {label: value for label in counts if (value := _stars(label)) is not None}
    rows: Counter[float] = Counter()
    for label, value in stars.items():
        rows[value] += counts[label]
    stated = {int(found[1]) for label in stars if (found := OUT_OF.search(label))}
    if len(stars) < 2 or 2 * rows.total() <= counts.total():
        return Grouping({}, {})
    top = stated.pop() if len(stated) == 1 else _top_of_scale(rows)
    if top is None:
        return Grouping({}, {})
    strays = {label: "not a rating" for label in counts if label not in stars}
    groups: dict[str, str | None] = {}
    low, high = CUTS[top]
    for label, value in sorted(stars.items(), key=lambda item: item[1]):
        if value > top:
            strays[label] = f"not a rating out of {top}"
        elif value == 0 and top == 5:
            strays[label] = "0 among ratings from 1 to 5, so taken as unrated"
        groups[label] = "negative" if value <= low else "positive" if value >= high else None
    return Grouping(groups | dict.fromkeys(strays), strays)


def _stars(label: str) -> float | None:
    if number := STARS.fullmatch(label):
        return float(number[1].replace(",", "."))
    if label and not label.strip("★☆⭐*\ufe0f "):
        return sum(map(label.count, "★⭐*"))
    return None


def _top_of_scale(rows: Counter[float]) -> int | None:
    """The lowest top that fits, a few slips of the keyboard apart."""
    for top in (5, 10):
        above = [count for value, count in rows.items() if value > top]
        if len(above) <= 2 and sum(above) <= max(0.05 * rows.total(), rows.total() >= 5):
            highest = max(value for value in rows if value <= top)
            if highest <= 2:
                return None
            return int(highest) if 0 in rows and highest in (3, 4) else top
    return None
