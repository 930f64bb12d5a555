"""Words of a corpus with which to build a text that makes a point. Each can be typed back."""

from dataclasses import dataclass

import numpy as np

from nbcore import bayes
from nbcore.corpus import Indices
from nbcore.features import Features, Vector
from nbcore.lazy import cached_property
from nbcore.questions.inspection import largest
from nbcore.text.tokenizers import Tokens
from nbcore.tokens import tokenize

CANDIDATES = 30  # looked at for each list
MOST_WORDS = 4
MOST_CLASSES = 20  # a veto for each of more is no short text
MOST_VICTIMS = 4  # classes tried for a single veto


@dataclass(frozen=True)
class Veto:
    """Words that every class has and that favour one, and a word that only that class lacks."""

    place: int
    friends: Tokens
    word: str


@dataclass(frozen=True, eq=False)
class Examples:
    """Each list is found when first asked for, and is empty if the corpus has no such words."""

    features: Features

    def typed_back(self, columns: Indices | tuple[int, ...]) -> Tokens:
        """The terms that come out as themselves when typed. A stem or a NOT_ mark may not."""
        features = self.features
        return [
            name
            for name, column in zip(features.names(columns), columns, strict=True)
            if features.columns(tokenize(name, features.recipe)).tolist() == [column]
        ]

    @cached_property
    def commonest(self) -> Tokens:
        return self._best(self.features.df)

    @cached_property
    def rarest(self) -> Tokens:
        """Of the many that tie, those from the middle of the alphabet: numbers come first."""
        df = self.features.df
        tied = np.flatnonzero(df == df.min()) if df.min() < df.max() else df[:0]
        tied = tied[self._is_shortest[tied]]
        return self.typed_back(tied[len(tied) // 2 :][:CANDIDATES])[:MOST_WORDS]

    @cached_property
    def telling(self) -> Tokens:
        """For the first class."""
        return self._best(self._leads(0))

    @cached_property
    def exclusive(self) -> Tokens:
        """The commonest words that one class alone has."""
        return self._best(self.features.df * (self._holders == 1))

    @cached_property
    def lacked_by_each(self) -> Tokens:
        """For each class, the commonest word that it never saw; nothing unless each has one."""
        totals = self.features.class_totals
        if len(totals) > MOST_CLASSES:
            return []
        found = [self._best(self.features.df * (own == 0) * (self._holders > 0)) for own in totals]
        return list(dict.fromkeys(words[0] for words in found)) if all(found) else []

    @cached_property
    def vetoes(self) -> list[Veto]:
        totals, found = self.features.class_totals, []
        for place in range(min(len(totals), MOST_VICTIMS)):
            leads = self._leads(place)
            friends = self._best(leads * (self._holders == len(totals)))
            lacks = (totals[place] == 0) & (self._holders == len(totals) - 1)
            mildest = self._best(np.exp(leads) * lacks)  # smoothed, it is the easiest to outvote
            found += [Veto(place, friends, word) for word in mildest[:1] if friends]
        return found

    @cached_property
    def _holders(self) -> Indices:
        """How many classes have each term."""
        return np.count_nonzero(self.features.class_totals, axis=0)

    @cached_property
    def _is_shortest(self) -> np.ndarray:
        """Single words, where there are any: a typed bigram brings its two words with it."""
        single = self.features.terms < len(self.features.bag.terms.tokens)
        return single if single.any() else ~single

    def _leads(self, place: int) -> Vector:
        """Each term's log ratio for a class against its nearest rival, at α = 1."""
        likely = bayes.likelihoods(self.features.class_totals, 1).values
        return np.log(likely[place] / np.delete(likely, place, axis=0).max(axis=0))

    def _best(self, merit: Vector | Indices) -> Tokens:
        merit = merit * self._is_shortest
        columns = largest(merit, CANDIDATES)
        words = self.typed_back(columns[merit[columns] > 0])
        return sorted(words, key=lambda word: not word.isalpha())[:MOST_WORDS]
