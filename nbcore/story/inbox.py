"""The story's cast: the training messages of the sample `inbox`, and what can be counted in them.

They are the rows that every page trains on, so Explore shows the same numbers as the story.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import compress
from operator import eq

from nbcore import bayes
from nbcore.counting import count_terms
from nbcore.features import fit_features
from nbcore.model import Model, fit
from nbcore.recipe import Recipe
from nbcore.samples import load_sample
from nbcore.splitting import hold_out
from nbcore.tokens import trace

SAMPLE = "inbox"
SPAM, NORMAL = "spam", "normal"


@dataclass(frozen=True)
class Message:
    text: str
    label: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Count:
    """So many of the spam and so many of the rest: of their messages, or of their words."""

    spam: int
    normal: int
    all_spam: int
    all_normal: int

    @property
    def total(self) -> int:
        return self.spam + self.normal

    @property
    def chance(self) -> float:
        """How many of those counted are spam: the posterior."""
        return self.spam / self.total

    @property
    def of_spam(self) -> float:
        """How much of the spam was counted: its likelihood."""
        return self.spam / self.all_spam

    @property
    def of_normal(self) -> float:
        return self.normal / self.all_normal

    @property
    def times(self) -> float:
        return self.of_spam / self.of_normal

    def of(self, label: str) -> tuple[int, int]:
        """So many, out of so many."""
        return (self.spam, self.all_spam) if label == SPAM else (self.normal, self.all_normal)

    def among(self, spam: int, normal: int) -> "Count":
        """What the same likelihoods lead one to expect in groups of other sizes."""
        return Count(round(spam * self.of_spam), round(normal * self.of_normal), spam, normal)


@dataclass(frozen=True, eq=False)
class Inbox:
    messages: list[Message]
    held_out: list[Message]
    model: Model
    unsmoothed: Model

    def having(self, *words: str) -> Count:
        """The messages that hold all of these words."""
        return _count(self.messages, (set(words) <= set(each.words) for each in self.messages))

    def expecting(self, *words: str) -> Count:
        """How many would hold them all, if each said nothing of the others."""
        count = self.having()
        for word in words:
            count = self.having(word).among(count.spam, count.normal)
        return count

    def in_bags(self, word: str, smoothed: bool = False) -> Count:
        """The two likelihoods of a word, as the model's own fractions."""
        model = self.model if smoothed else self.unsmoothed
        fractions, column = model.fractions, model.vocabulary.index(word)
        assert isinstance(fractions, bayes.Fractions)
        places = [model.classes.index(SPAM), model.classes.index(NORMAL)]
        above, below = fractions.counts[places, column] + fractions.alpha, fractions.denominators
        return Count(*map(int, above), *map(int, below[places]))

    def verdicts(self, judge: str) -> list[str | None]:
        """On the held-out messages, by our "model" or else by the lazy rule."""
        texts = [each.text for each in self.held_out]
        return self.model.predict(texts) if judge == "model" else [NORMAL] * len(texts)

    def right(self, judge: str) -> Count:
        labels = (each.label for each in self.held_out)
        return _count(self.held_out, map(eq, labels, self.verdicts(judge)))


def _count(messages: list[Message], counted: Iterable[bool]) -> Count:
    labels = [each.label for each in messages]
    kept = list(compress(labels, counted))
    return Count(kept.count(SPAM), kept.count(NORMAL), labels.count(SPAM), labels.count(NORMAL))


@cache
def inbox() -> Inbox:
    corpus, recipe = load_sample(SAMPLE), Recipe()
    split = hold_out(corpus, recipe.seed)
    features = fit_features(count_terms(corpus, recipe), recipe, split.train)
    messages = [
        Message(text, label, tuple(trace(text, recipe).tokens))
        for text, label in zip(corpus.texts, corpus.labels, strict=True)
    ]
    return Inbox(
        [messages[row] for row in split.train],
        [messages[row] for row in split.test],
        model=fit(features, recipe),
        unsmoothed=fit(features, recipe.but(alpha=0)),
    )
