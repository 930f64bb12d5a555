"""The story's cast: the training messages of the sample `inbox`, and what can be counted in them.

They are the rows that every page trains on, so Explore shows the same numbers as the story.
"""

from dataclasses import dataclass
from functools import cache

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
        labels = [each.label for each in self.messages]
        kept = [each.label for each in self.messages if set(words) <= set(each.words)]
        return Count(kept.count(SPAM), kept.count(NORMAL), labels.count(SPAM), labels.count(NORMAL))

    def in_bags(self, word: str, smoothed: bool = False) -> Count:
        """The two likelihoods of a word, as the model's own fractions."""
        model = self.model if smoothed else self.unsmoothed
        fractions, column = model.fractions, model.vocabulary.index(word)
        assert isinstance(fractions, bayes.Fractions)
        places = [model.classes.index(SPAM), model.classes.index(NORMAL)]
        above, below = fractions.counts[places, column] + fractions.alpha, fractions.denominators
        return Count(*map(int, above), *map(int, below[places]))

    def verdicts(self) -> list[str | None]:
        return self.model.predict([each.text for each in self.held_out])

    def lazy_verdicts(self) -> list[str | None]:
        return [NORMAL] * len(self.held_out)

    def right(self, verdicts: list[str | None]) -> Count:
        """The held-out messages on which these verdicts are right."""
        labels = [each.label for each in self.held_out]
        hits = [label for label, said in zip(labels, verdicts, strict=True) if label == said]
        return Count(hits.count(SPAM), hits.count(NORMAL), labels.count(SPAM), labels.count(NORMAL))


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
