"""Open tasks: any sentence that meets the conditions is right, and the real model decides."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

from nbcore import vader
from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.exercises.answers import within_limit
from nbcore.exercises.drawing import ADJECTIVES, CLASSES, NOUNS, Dice, other, reviewer
from nbcore.exercises.exercise import Judgement
from nbcore.model import Explanation, Model, train
from nbcore.recipe import Recipe
from nbcore.tokens import tokenize

MOST_ADDED = 5  # words, to fool the model
MOST_TAUGHT = 6  # words, to repair it


@dataclass(frozen=True)
class Attempt:
    why: Explanation  # the prediction that the student is trying to move
    conditions: dict[str, bool]


@dataclass(frozen=True, eq=False)
class Challenge:
    question: str
    model: Model
    run: Callable[[str], Attempt]
    answer: str  # one that works, which proves that the challenge can be met
    start: str = ""

    def is_fair(self) -> bool:
        return self.judge(self.answer).right

    def attempt(self, sentence: str) -> Attempt:
        return self.run(within_limit(sentence))

    def judge(self, answer: str) -> Judgement:
        if not answer.strip():
            raise InputError("Type a sentence first.")
        return Judgement(all(self.attempt(answer).conditions.values()))


def fool(dice: Dice) -> Iterator[Challenge]:
    model, label = _model(dice), dice.one(CLASSES)
    known = [word for word in ADJECTIVES[label] if word in model.vocabulary]
    subject, *nouns = dice.shuffled(NOUNS)
    review = f"the {subject} was {dice.one(known or ADJECTIVES[label])}"
    kept = _words(review)

    def run(sentence: str) -> Attempt:
        why = model.explain(sentence)
        words = why.trace.tokens
        added = words[len(kept) :]
        feeling = vader.verdict(vader.score(sentence))
        conditions = {
            f"It starts with “{review}”": words[: len(kept)] == kept,
            f"It adds at most {MOST_ADDED} words": len(added) <= MOST_ADDED,
            f"No added word has a feeling, so VADER still calls it {label}": feeling == label
            and not any(map(vader.in_lexicon, added)),
            f"The model calls it {other(label)}": why.label == other(label),
        }
        return Attempt(why, conditions)

    question = f"This review is plainly {label}. Add neutral words until the model gets it wrong."
    if model.explain(review).label == label:
        for first, second in combinations(nouns, 2):
            yield Challenge(question, model, run, f"{review}, as were {first} and {second}", review)


def disagree(dice: Dice) -> Iterator[Challenge]:
    model, label = _model(dice), dice.one(CLASSES)

    def run(sentence: str) -> Attempt:
        why, feeling = model.explain(sentence), vader.verdict(vader.score(sentence))
        conditions = {
            "It has three words or more": len(why.trace.tokens) >= 3,
            "The model knows at least one of them": bool(why.terms),
            f"The model calls it {label}": why.label == label,
            f"VADER calls it {other(label)}": feeling == other(label),
        }
        return Attempt(why, conditions)

    question = f"Write a review that the model calls {label} and VADER calls {other(label)}."
    for adjective in dice.shuffled(ADJECTIVES[label]):
        if adjective in model.vocabulary:
            yield Challenge(question, model, run, f"it was not {adjective}")


def repair(dice: Dice) -> Iterator[Challenge]:
    model, label = _model(dice), dice.one(CLASSES)
    corpus = model.features.bag.corpus
    new = dice.one([word for word in ADJECTIVES[label] if word not in model.vocabulary])
    first, second = dice.some(NOUNS, 2)
    mistake = f"{new} {first} and {second}"

    def run(sentence: str) -> Attempt:
        words = _words(sentence)
        taught = Corpus([*corpus.texts, sentence], [*corpus.labels, label])
        retrained = train(taught) if words else model
        why = retrained.explain(mistake)
        conditions = {
            f"It has 2 to {MOST_TAUGHT} words, none twice": 2 <= len(words) <= MOST_TAUGHT
            and len(set(words)) == len(words),
            "It shares at most two words with that review": len({*words} & {*_words(mistake)}) <= 2,
            f"The model now calls that review {label}": why.label == label,
            "The model still gets the other training texts right": _knows(retrained, corpus),
        }
        return Attempt(why, conditions)

    question = (
        f"The model calls “{mistake}” {other(label)}, which is wrong. "
        f"Write one more {label} training sentence that repairs the mistake."
    )
    # The extra text moves the prior too, but that must not be enough.
    if model.explain(mistake).label == run("something else").why.label == other(label):
        for noun in (first, second):
            yield Challenge(question, model, run, f"{new} {noun}")


def _model(dice: Dice) -> Model:
    """Drawn so that some of each class's adjectives stay unknown."""
    writer = reviewer(dice, adjectives=3, nouns=5)
    return train(writer.corpus((4, 4)))


def _knows(model: Model, corpus: Corpus) -> bool:
    return tuple(model.predict(corpus.texts)) == corpus.labels


def _words(text: str) -> list[str]:
    return tokenize(text, Recipe())
