"""Which of VADER's rules changed each word's valence, noted while the library applies them."""

from collections import defaultdict
from dataclasses import dataclass

from vaderSentiment.vaderSentiment import (
    BOOSTER_DICT,
    C_INCR,
    N_SCALAR,
    SPECIAL_CASES,
    SentiText,
)

from nbcore.vader.analyser import Analyser

RULES = {
    "no": "A “no” one or two words before, or in “no … or”, multiplies the valence by −0.74.",
    "no (itself)": "Just before a rated word, “no” counts for nothing itself.",
    "capitals": "Capitals among lower-case words make a word 0.733 stronger.",
    "booster": "A word like “very” adds 0.293 in strength: less from afar, more in capitals.",
    "dampener": "A word like “slightly” takes away 0.293 in strength, or less from afar.",
    "dampener (past zero)": "A word like “slightly” takes away more strength than this word has, "
    "which carries it past zero.",
    "dampener (capitals)": "Capitals add more to a word like “SLIGHTLY” than it takes away, so it "
    "makes the word stronger.",
    "dampener (quirk)": "For a phrase like “kind of” the library subtracts 0.293 whatever the "
    "sign, so a negative word gets stronger, not weaker.",
    "negation": "A negation up to three words before multiplies the valence by −0.74.",
    "so/this": "“So” or “this”, in mid-sentence or after “never”, multiplies the valence by 1.25.",
    "idiom": "A phrase on VADER's short list of idioms has its own valence.",
    "least": "“Least”, except in “at least” and “very least”, multiplies the valence by −0.74.",
    "but": "Words before the first “but” count half, and words after it one and a half times.",
    "but (quirk)": "The library finds words by their valence, so when two are equal it can apply "
    "the “but” rule to the wrong one.",
}


# Where the library looks for an idiom, the place that wins first. The word itself is at 3.
PHRASES = [(3, 6), (3, 5), (2, 4), (1, 4), (1, 3), (0, 3), (0, 2)]


@dataclass(frozen=True)
class Adjustment:
    rule: str  # a key of RULES
    trigger: str  # the word or words that set the rule off
    before: float
    after: float


@dataclass(frozen=True)
class Token:
    text: str
    lexicon: float | None  # None if the lexicon gives the word no valence to start from
    valence: float  # after every rule: what goes into the sum
    steps: tuple[Adjustment, ...]
    emoji: str | None  # VADER reads an emoji as its name; this is a word of that emoji's name


class Watcher(Analyser):
    """The library's analyser, taking notes. Each one reads a single text."""

    def __init__(self, library: Analyser) -> None:
        self.lexicon, self.emojis = library.lexicon, library.emojis
        self.words: list[str] = []
        self.valences: list[float] = []
        self.emphasis = 0.0
        self.listed: dict[int, float] = {}
        self.steps: defaultdict[int, list[Adjustment]] = defaultdict(list)

    def tokens(self, text: str) -> tuple[Token, ...]:
        """The notes on the text that `polarity_scores` has just read."""
        emoji: list[str | None] = []
        for part in "".join(f" {mark}" if mark in self.emojis else mark for mark in text).split():
            name = self.emojis.get(part[0])
            emoji += [part[0]] * len(name.split()) if name else [None]
        return tuple(
            Token(word, self.listed.get(i), float(self.valences[i]), tuple(self.steps[i]), emoji[i])
            for i, word in enumerate(self.words)
        )

    def _latest(self, i: int) -> float:
        return self.steps[i][-1].after if self.steps[i] else self.listed.get(i, 0.0)

    def _note(self, i: int, rule: str, trigger: str, after: float) -> float:
        if after != self._latest(i):
            self.steps[i].append(Adjustment(rule, trigger, self._latest(i), after))
        return after

    # The library calls the methods below, in this order.

    def sentiment_valence(
        self, valence: float, sentitext: SentiText, item: str, i: int, sentiments: list[float]
    ) -> list[float]:
        if item.lower() in self.lexicon:
            # The first two rules have no method of their own to watch, so they are restated.
            listed = self.listed[i] = self.lexicon[item.lower()]
            third, second, first, word, following = _window(sentitext.words_and_emoticons, i, 3, 1)
            if "no" in (first, second) or (third == "no" and first in ("or", "nor")):
                self._note(i, "no", "no", listed * N_SCALAR)
            elif word == "no" and following in self.lexicon:
                self._note(i, "no (itself)", item, 0.0)
            if item.isupper() and sentitext.is_cap_diff:
                quiet = self._latest(i)
                self._note(i, "capitals", item, quiet + (C_INCR if quiet > 0 else -C_INCR))
        return super().sentiment_valence(valence, sentitext, item, i, sentiments)

    def _negation_check(self, valence: float, words: list[str], gap: int, i: int) -> float:
        neighbour = words[i - gap - 1]
        if boost := BOOSTER_DICT.get(neighbour.lower()):
            rule = "booster" if boost > 0 else _dampener(self._latest(i), valence, "capitals")
            self._note(i, rule, neighbour, valence)
        after = super()._negation_check(valence, words, gap, i)
        if after * valence < 0:
            return self._note(i, "negation", neighbour, after)
        return self._note(i, "so/this", " ".join(words[i - gap - 1 : i]), after)

    def _special_idioms_check(self, valence: float, words: list[str], i: int) -> float:
        after = super()._special_idioms_check(valence, words, i)
        near = _window(words, i, 3, 2)
        phrases = [" ".join(near[start:end]) for start, end in PHRASES]
        if idiom := next(filter(SPECIAL_CASES.__contains__, phrases), None):
            self._note(i, "idiom", idiom, SPECIAL_CASES[idiom])
        hedge = next(filter(BOOSTER_DICT.__contains__, phrases[4:]), "")
        return self._note(i, _dampener(self._latest(i), after, "quirk"), hedge, after)

    def _least_check(self, valence: float, words: list[str], i: int) -> float:
        return self._note(i, "least", "least", super()._least_check(valence, words, i))

    def _but_check(self, words: list[str], valences: list[float]) -> list[float]:
        self.words, self.valences = words, super()._but_check(words, valences)
        lowered = [word.lower() for word in words]
        if "but" in lowered:
            but = lowered.index("but")
            for i in self.listed:
                self._note(i, "but", words[but], self._latest(i) * (0.5 if i < but else 1.5))
                self._note(i, "but (quirk)", words[but], self.valences[i])
        return self.valences

    def _punctuation_emphasis(self, text: str) -> float:
        self.emphasis = super()._punctuation_emphasis(text)
        return self.emphasis


def _dampener(before: float, after: float, if_stronger: str) -> str:
    """Named for what it did, which is not always to weaken."""
    if before * after < 0 or before == 0:
        return "dampener (past zero)"
    return "dampener" if abs(after) < abs(before) else f"dampener ({if_stronger})"


def _window(words: list[str], i: int, behind: int, ahead: int) -> list[str]:
    """The words around position i in lower case, with "" beyond either end of the text."""
    positions = range(i - behind, i + ahead + 1)
    return [words[at].lower() if 0 <= at < len(words) else "" for at in positions]
