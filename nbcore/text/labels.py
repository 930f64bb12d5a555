"""Labels as a reader sees them: a character that cannot be seen makes no new class."""

import re
import unicodedata
from collections.abc import Iterable

from nbcore.text.spelling import without_invisibles

# These matter inside a text, but never tell two classes apart. Tabs and line breaks are spaces.
UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200c\u2800\u3164\ufe0f]")


def visible(label: str) -> str:
    """Equal for labels that differ only in what cannot be seen."""
    return unicodedata.normalize("NFC", without_invisibles(UNSEEN.sub("", label)))


def lookalikes(labels: Iterable[str]) -> dict[str, str]:
    """For each label that looks just like a shorter one, that shorter one."""
    shortest: dict[str, str] = {}
    ordered = sorted(labels, key=lambda label: (len(label), label))
    names = {label: shortest.setdefault(visible(label), label) for label in ordered}
    return {label: name for label, name in names.items() if name != label}
