"""The library's analyser with the same scores, in time that grows only as the text does."""

from collections import defaultdict
from heapq import heappop, heappush

from vaderSentiment.vaderSentiment import (
    BOOSTER_DICT,
    NEGATE,
    SentimentIntensityAnalyzer,
    SentiText,
)

NEGATING = frozenset([*NEGATE, "so", "this"])  # all that can set off the library's negation check
KIND_OF = ["kind", "of"]


class Analyser(SentimentIntensityAnalyzer):
    """Three of the library's rules read the whole text for each word. These read what they need."""

    def polarity_scores(self, text: str) -> dict[str, float]:
        """With no emoji to spell out, only the rated words need a visit."""
        if not (text.isascii() or self.emojis.keys().isdisjoint(text)):
            return super().polarity_scores(text)
        read, valences = SentiText(text), []
        lowered = [word.lower() for word in read.words_and_emoticons]
        for i, word in enumerate(lowered):
            if word not in self.lexicon or word in BOOSTER_DICT or lowered[i : i + 2] == KIND_OF:
                valences.append(0.0)
            else:
                self.sentiment_valence(0, read, read.words_and_emoticons[i], i, valences)
        return self.score_valence(self._but_check(read.words_and_emoticons, valences), text)

    def _negation_check(self, valence: float, words: list[str], gap: int, i: int) -> float:
        start, neighbour = max(i - 3, 0), words[i - gap - 1].lower()
        if NEGATING.isdisjoint((neighbour, words[i - 1].lower())) and "n't" not in neighbour:
            return valence
        return super()._negation_check(valence, words[start : i + 1], gap, i - start)

    def _special_idioms_check(self, valence: float, words: list[str], i: int) -> float:
        return super()._special_idioms_check(valence, words[i - 3 : i + 3], 3)

    def _but_check(self, words: list[str], valences: list[float]) -> list[float]:
        """For each valence, the library scales the *first* place that now holds an equal one."""
        lowered = [word.lower() for word in words]
        if "but" not in lowered:
            return valences
        but = lowered.index("but")
        places: defaultdict[float, list[int]] = defaultdict(list)
        for place, valence in enumerate(valences):
            if valence:
                heappush(places[valence], place)
                first = heappop(places[valence])
                valences[first] = valence * (0.5 if first < but else 1.5)
                heappush(places[valences[first]], first)
        return valences
