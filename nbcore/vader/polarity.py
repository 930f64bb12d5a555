"""Whether VADER applies to a corpus: is it English, and which class is the positive one?"""

import random
from dataclasses import dataclass

import regex

from nbcore import vader
from nbcore.corpus import Corpus
from nbcore.errors import InputError

SAMPLE = 200  # texts read to judge a corpus's language
OPENING = 500  # characters read to judge a text's language
WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
LATIN = regex.compile(r"\p{Latin}")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


POSITIVE = _words("positive pos + +1 +ve p good happy like liked love fresh praise :) :-) 👍")
NEGATIVE = _words(
    "negative neg - − -1 −1 -ve n bad sad unhappy dislike disliked hate rotten complaint :( :-( 👎"
)
NEUTRAL = _words("neutral neu neut mixed")
# Names that could stand for anything: 0, 4.0, A, LABEL_1, 5 stars, yes, high.
CODE = regex.compile(r".|.*\d.*|(class|label|group)\W?\w|yes|no|true|false|high|low|up|down")

# Little words that give a language away. Those shared with English (die, war, so) are left out.
ENGLISH = _words(
    "the and of to it is was are this that with for not but you my i we they he she have be at"
)
FOREIGN = _words(
    "der das und ist nicht ich sehr ein eine mit auch aber sind habe "  # German
    "le les est une je suis pas très ce cette et avec mais nous il "  # French
    "el la es muy una esta este que pero por para "  # Spanish
    "não muito uma é eu questo molto è che di "  # Portuguese, Italian
    "het een niet ik och är jag inte jest nie się çok bir bu"  # Dutch, Swedish, Polish, Turkish
)


@dataclass(frozen=True)
class Polarity:
    """The class that each of VADER's verdicts stands for, or the reason why there is none."""

    positive: str | None = None
    negative: str | None = None
    neutral: str | None = None
    ask: bool = False  # the names do not say which class is which, but the user can
    reason: str = ""  # it quotes class names, which are users' text

    @property
    def applies(self) -> bool:
        return self.positive is not None and self.negative is not None


def polarity(corpus: Corpus, positive: str | None = None, negative: str | None = None) -> Polarity:
    """Match classes to verdicts. The user's word on which is which overrules the names."""
    corpus.require_two_classes()
    if _mostly_foreign(random.Random(0).sample(corpus.texts, min(SAMPLE, len(corpus)))):
        return Polarity(reason="These texts are not in English, and VADER knows only English.")
    if len(corpus.classes) > 3:
        return Polarity(
            reason=f"There are {len(corpus.classes)} classes, but VADER knows nothing of topics "
            "or grades: it says only positive, negative or neutral."
        )
    if positive is None:
        return _guessed(corpus.classes)
    return _chosen(corpus.classes, positive, negative)


def can_be_told(corpus: Corpus) -> bool:
    """Whether only the names of the classes stand in VADER's way."""
    return polarity(corpus, corpus.classes[0]).applies


def not_english(text: str) -> bool:
    """True if the text is plainly in another language. Slang, names and emoji do not count."""
    words = WORD.findall(text[:OPENING].lower())
    letters = "".join(words)
    english = sum(word in ENGLISH for word in words)
    foreign = sum(word in FOREIGN for word in set(words))
    if len(letters) > 1 and len(LATIN.findall(letters)) < len(letters) / 2:
        return not any(word in ENGLISH or vader.in_lexicon(word) for word in words)
    if len(words) < 3 or english > foreign:
        return False
    if foreign - english >= 3:
        return True
    from simplemma import is_known

    unknown = sum(not (vader.in_lexicon(word) or is_known(word, "en")) for word in words)
    if foreign > english:
        return unknown >= len(words) / 2
    return len(words) > 3 and unknown > len(words) * 3 / 4


def _mostly_foreign(texts: list[str]) -> bool:
    # Little words usually settle it, which spares the first page the loading of a dictionary.
    words = (set(text[:OPENING].lower().split()) for text in texts)
    if sum(len(each & ENGLISH) > len(each & FOREIGN) + 1 for each in words) > len(texts) / 2:
        return False
    return sum(map(not_english, texts)) > len(texts) / 2


def _guessed(classes: tuple[str, ...]) -> Polarity:
    names = [name.strip().lower() for name in classes]
    if any("spam" in name for name in names):
        return Polarity(reason="VADER measures feeling, not spam, which is often very cheerful.")
    positive, negative, neutral = (
        _named(classes, known) for known in (POSITIVE, NEGATIVE, NEUTRAL)
    )
    if {"-1", "1"} <= set(names):
        positive = _named(classes, _words("1"))
    if len(positive) == len(negative) == 1:
        rest = [name for name in classes if name not in positive + negative]
        if rest == neutral or "0" in names:
            return _chosen(classes, positive[0], negative[0])
    if len(positive) > 1 or len(negative) > 1 or (neutral and len(classes) == 2):
        return Polarity(reason="VADER needs exactly one positive class and one negative class.")
    feelings = {vader.verdict(vader.score(name)) for name in names}
    opposites = {"positive", "negative"} <= feelings
    if positive or negative or neutral or opposites or all(map(CODE.fullmatch, names)):
        return Polarity(ask=True, reason="The names do not say which class is the positive one.")
    return Polarity(
        reason=f"The classes ({', '.join(classes)}) look like topics, "
        "and VADER measures only how positive or negative a text is."
    )


def _chosen(classes: tuple[str, ...], positive: str, negative: str | None) -> Polarity:
    if positive not in classes or negative not in (None, *classes) or positive == negative:
        raise InputError(f"Choose different classes from these: {', '.join(classes)}.")
    others = [name for name in classes if name != positive]
    if negative is None:
        candidates = [name for name in others if name not in _named(classes, NEUTRAL)] or others
        if len(candidates) > 1:
            candidates = _named(tuple(candidates), NEGATIVE) or candidates
        if len(candidates) > 1 and positive == classes[1]:
            return Polarity(positive, ask=True, reason="Say which class is the negative one too.")
        # Three codes such as 0, 1, 2 are a scale, so the negative class is at its other end.
        negative = candidates[-1] if positive == classes[0] else candidates[0]
    return Polarity(positive, negative, next((name for name in others if name != negative), None))


def _named(classes: tuple[str, ...], known: frozenset[str]) -> list[str]:
    return [name for name in classes if name.strip().lower() in known]
