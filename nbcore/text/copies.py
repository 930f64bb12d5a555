"""Which texts are copies of one another, as they stand or nearly so.

Texts are copies if they say the same once these are set aside: case, spelling (see `spelling.py`),
punctuation, HTML, links, and the marks of a retweet, a reply or a forwarded message. A long text
may also gain emoji or closing #tags, or be cut off by "…". In a short text those are much of the
message, so they count. Texts that differ in a word or a number are never copies.
"""

import hashlib
import re
from collections.abc import Sequence
from itertools import count

import numpy as np
import regex
from numpy.typing import NDArray

from nbcore.text.spelling import normalise
from nbcore.text.tokenizers import EMOTICON, HTML_TAG, URL, unescape

# In bytes of letters and digits: 20 is about five words of English, or seven Chinese characters.
LONG = 20
LONG_ENOUGH_TO_BE_CUT = 40
LONGEST_ENDING = 500  # characters searched for closing tags, which bounds the time

TAG = re.compile(HTML_TAG)
LINK = re.compile(rf"{URL}|(?<![a-z0-9.-])(?:[a-z0-9-]++\.)++[a-z]{{2,3}}/[!-~]+")  # or bit.ly/x
SLASH_OF_A_LINK = re.compile(r"/(?:(?<=:/)|(?<=\.[a-z]{2}/)|(?<=\.[a-z]{3}/))")
RETWEET = re.compile(r"\b[rm]t:? ?@\w+")
OPENING = re.compile(r"""(?:[\s."“]*+@\w++:?|\s*+(?:rt\b:?|(?:re|fwd?):))++""")
OPENERS = ("@", ".@", '"@', "“@", "rt", "re:", "fw")
# (?r) reads from the end of the text.
CREDIT = regex.compile(r"(?r)\b(?:via|cc|h/t):? @\w++\W*+")
CUT_OFF = regex.compile(r"""(?r)(?:…|\.\.\.)["”]?\s*+(?:http\S*\s*+)*""")
CLOSING = regex.compile(r"(?r)(?:(?:(?<!\w)[#@]\w++|[:;=]-?[dpo]|<3)[^\p{L}\p{N}]*+)++")

ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
PLAIN, LOWER_CASE = b" \n.,!?'\"()-*$%", bytes(range(256)).lower()
OTHER_MARKS = regex.compile(r"[[^\p{L}\p{M}\p{N}]\ufe0f\u20e3]", regex.V1)
SIGN = regex.compile(rf"{EMOTICON}|[\p{{L}}\p{{M}}\p{{N}}]+|[\p{{So}}\p{{Sc}}]")

Key = bytes | str


def find_originals(texts: Sequence[str]) -> NDArray[np.intp]:
    """For each text, the first row that holds it or a copy of it."""
    keys = _keys(texts)
    first: dict[Key, int] = {}
    originals = np.fromiter(map(first.setdefault, keys, count()), np.intp, len(keys))
    cut_off = {
        key
        for key, text in zip(keys, texts, strict=True)
        if ("..." in text or "…" in text) and isinstance(key, bytes) and _at_the_end(CUT_OFF, text)
    }
    joined = np.arange(len(texts))
    for group in _with_their_whole_texts(cut_off, first):
        rows = [first[key] for key in group]
        joined[rows] = min(rows)
    return joined[originals]


def _keys(texts: Sequence[str]) -> list[Key]:
    """`_key` of each text, with a shortcut for English letters and plain punctuation."""
    stripped = (text.encode("utf-8", "replace").translate(LOWER_CASE, PLAIN) for text in texts)
    return [
        key
        if len(key) >= LONG and key.isalnum() and key.find(b"www") < 0 and key[:2] != b"rt"
        else _key(text)
        for key, text in zip(stripped, texts, strict=True)
    ]


def _key(text: str) -> Key:
    """What a text shares with its copies: the letters of a long one, the words of a short one.

    Each pattern runs only after a quick test, as there may be 500,000 texts.
    """
    whole = said = _folded(text)
    if "@" in whole and ("rt" in whole or "mt" in whole):
        whole = said = RETWEET.split(whole)[-1].lstrip(": ") or whole
    if "www." in said or ("/" in said and SLASH_OF_A_LINK.search(said)):
        words = (LINK.sub(" ", w) if "/" in w or "www." in w else w for w in said.split())
        said = " ".join(words).strip()
    if said.startswith(OPENERS) and (opening := OPENING.match(said)):
        said = said[opening.end() :]
    if "@" in said and (credit := _at_the_end(CREDIT, said)):
        said = said[: credit.start()]
    ending = said[-3:]
    has_closing = "#" in said or "@" in said or (ending[-1:] in "dpo3" and not ending.isalpha())
    closing = _at_the_end(CLOSING, said) if has_closing else None
    letters = _letters(said[: closing.start()] if closing else said)
    if len(letters) >= LONG:
        return letters
    if not (said.isascii() and said.replace(" ", "").isalnum()):
        said = " ".join(SIGN.findall(said.replace("'", "").replace("\ufe0f", "")))
    # With no words, a text is its link or its punctuation.
    return " ".join(said.split() or whole.split())


def _at_the_end(pattern: regex.Pattern, text: str) -> regex.Match | None:
    return pattern.match(text, max(0, len(text) - LONGEST_ENDING))


def _folded(text: str) -> str:
    if "<" in text:
        text = TAG.sub(" ", text).strip() or text
    if "&" in text:
        text = unescape(text)
    if text.isascii():
        return text.replace("`", "'").lower().strip()
    return normalise(text).replace("İ", "i").replace("ı", "i").casefold().strip()


def _letters(text: str) -> bytes:
    letters = text.encode().translate(None, ASCII_MARKS)
    return letters if letters.isascii() else OTHER_MARKS.sub("", letters.decode()).encode()


def _with_their_whole_texts(cut_off: set[bytes], keys: dict[Key, int]) -> list[list[bytes]]:
    """Groups of a text and those that were cut from it."""
    starts = {key[:LONG_ENOUGH_TO_BE_CUT] for key in cut_off if len(key) >= LONG_ENOUGH_TO_BE_CUT}
    if not starts:
        return []
    alike = sorted(k for k in keys if isinstance(k, bytes) and k[:LONG_ENOUGH_TO_BE_CUT] in starts)
    groups = [[alike[0]]]
    for key in alike[1:]:  # in sorted order, a text comes straight after its beginning
        last = groups[-1][-1]
        if last in cut_off and key.startswith(last):
            groups[-1].append(key)
        else:
            groups.append([key])
    return [group for group in groups if len(group) > 1]


def fingerprint(*columns: Sequence[str]) -> str:
    """The same only for exact copies of all these strings."""
    digest = hashlib.sha256()
    for column in columns:
        digest.update(np.fromiter(map(len, column), np.int64, len(column)).tobytes())
        for start in range(0, len(column), 1000):
            digest.update("".join(column[start : start + 1000]).encode(errors="replace"))
    return digest.hexdigest()
