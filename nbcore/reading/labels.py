"""Labels as people type them: spellings of one class, wrappings, several labels in a cell."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection

from nbcore.text.labels import visible

# fastText's prefix, and a list of one label or of none as Python or JSON prints it.
WRAPPED = re.compile(r"""\s*(?:__label__(\S+)|\[(?:'([^']*)'|"([^"]*)"|(\d*))\])\s*""")
NUMBER_LIST = re.compile(r"\d\d?(, ?[1-9]\d?)+")


def spelling_key(label: str) -> str:
    """Equal for labels that differ only in case, spaces, a full stop or a final `.0`."""
    plain = unicodedata.normalize("NFKC", " ".join(visible(label).split()))
    key = plain.casefold().removesuffix(".")
    whole, point, decimals = key.partition(".")
    return whole if point and whole.lstrip("-").isdigit() and not decimals.strip("0") else key


def commonest_spellings(counts: Counter[str]) -> dict[str, str]:
    """Each label's class: the commonest of its spellings, and in a tie the lower-case one."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for label, count in counts.items():
        spellings[spelling_key(label)][visible(label).strip()] += count
    chosen = {
        key: max(seen, key=lambda label: (seen[label], -len(label), label))
        for key, seen in spellings.items()
    }
    return {label: chosen[spelling_key(label)] for label in counts}


def unwrapped(labels: Collection[str]) -> dict[str, str]:
    """`__label__pos` and `['pos']` both give pos, if all the labels are written like that."""
    inner = {}
    for label in labels:
        if not (found := WRAPPED.fullmatch(label)):
            return {}
        inner[label] = "".join(found.groups(""))
    return inner


def several_labels(labels: Collection[str], joiner: str = "") -> str | None:
    """A cell that shows that texts have several labels each, if there is one.

    Where the file's format has a `joiner`, one cell that uses it on a known label is enough.
    """
    combinations, among_numbers = [], any(map(str.isdigit, labels))
    for label in labels:
        parts = [part.strip() for part in re.split(r"[,;|#]", label)]
        parts = parts if len(parts) > 1 else label.split()
        if len(parts) < 2:
            continue
        if re.fullmatch(r"\[[^{,;|]*[,;|][^{]*\]", label):
            return label
        if joiner and joiner in label and all(parts) and any(part in labels for part in parts):
            return label
        # Numbered classes need not occur alone, but "3,75" may be a mean rating.
        numbered = NUMBER_LIST.fullmatch(label) and not re.fullmatch(r"\d,(\d|[27]5)", label)
        if numbered and among_numbers:
            return label
        if all(part in labels for part in parts):
            combinations.append(label)
    # "1,5" among 1 and 5 is a rating with a decimal comma.
    ratings = all(re.fullmatch(r"\d,[05]", label) for label in combinations)
    return combinations[0] if len(combinations) > 1 and not ratings else None
