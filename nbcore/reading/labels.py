"""Labels as people type them: spellings of one class, star ratings, several labels in a cell."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

STARS = re.compile(r"(\d{1,3}(?:[.,]\d+)?)(?:\s*(?:stars?|/|out of|[-–(★*]\D).*|\s*[★*])?", re.I)


def spelling_key(label: str) -> str:
    """Equal for labels that differ only in case, spaces, a full stop or a final `.0`."""
    key = unicodedata.normalize("NFKC", " ".join(label.split())).casefold().removesuffix(".")
    whole, point, decimals = key.partition(".")
    return whole if point and whole.lstrip("-").isdigit() and not decimals.strip("0") else key


def commonest_spellings(counts: Counter[str]) -> dict[str, str]:
    """Each label's class: the commonest of its spellings, and in a tie the lower-case one."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for label, count in counts.items():
        spellings[spelling_key(label)][label.strip()] += count
    chosen = {
        key: max(seen, key=lambda label: (seen[label], -len(label), label))
        for key, seen in spellings.items()
    }
    return {label: chosen[spelling_key(label)] for label in counts}


def suggest_groups(labels: Iterable[str], middle: str | None = None) -> dict[str, str | None]:
    """Group ratings into negative and positive; empty if the labels are not ratings.

    The middle of the scale (3 of 5, or 5 and 6 of 10) is left out unless `middle` names it.
    """
    stars = {}
    for label in labels:
        if number := STARS.fullmatch(label):
            stars[label] = float(number[1].replace(",", "."))
        elif label and not label.strip("★☆⭐*\ufe0f "):
            stars[label] = sum(map(label.count, "★⭐*"))
        else:
            return {}
    if len(stars) < 2 or not 2 < max(stars.values()) <= 10:
        return {}
    low, high = (2, 4) if max(stars.values()) <= 5 else (4, 7)
    return {
        label: "negative" if value <= low else "positive" if value >= high else middle
        for label, value in sorted(stars.items(), key=lambda item: item[1])
    }


def several_labels(labels: Collection[str]) -> str | None:
    """A cell that shows that texts have several labels each, if there is one."""
    combinations = []
    for label in labels:
        parts = [part.strip() for part in re.split(r"[,;|]", label)]
        if len(parts) > 1 and label.startswith("[") and label.endswith("]"):
            return label
        if len(parts) > 1 and all(part in labels for part in parts):
            combinations.append(label)
    # "1,5" among 1 and 5 is a rating with a decimal comma.
    ratings = all(re.fullmatch(r"\d,[05]", label) for label in combinations)
    return combinations[0] if len(combinations) > 1 and not ratings else None
