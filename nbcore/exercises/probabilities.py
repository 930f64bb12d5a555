"""Exercises on Naive Bayes. The model gives the answer; a slip changes one of its steps."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from nbcore import bayes
from nbcore.exercises.drawing import CLASSES, UNSEEN, Dice, other, reviewer
from nbcore.exercises.exercise import Exercise
from nbcore.exercises.slips import Slip
from nbcore.exercises.words import other_bases
from nbcore.features import Vector
from nbcore.model import Explanation, Model, train
from nbcore.recipe import Recipe

ADD_ONE = "Use multinomial Naive Bayes with add-one smoothing (α = 1)."
TEXTS_TRIED = 6  # on each corpus, before another is drawn


def prior(dice: Dice) -> Iterator[Exercise]:
    model, place = train(reviewer(dice).corpus(dice.some(range(2, 7), 2))), dice.below(2)
    label, sizes = CLASSES[place], model.features.class_sizes.tolist()
    slips = [
        (Slip.PRIOR_FROM_TOKENS, bayes.priors(model.features.class_totals.sum(axis=1))[place]),
        (Slip.OTHER_CLASS, model.priors[other(label)]),
        (Slip.ODDS, sizes[place] / sizes[1 - place]),
        (Slip.PRIOR_FORGOTTEN, 0.5),
    ]
    question, ratio = f"What is the prior, P({label})?", (sizes[place], sum(sizes))
    yield Exercise(question, model.priors[label], slips, model, label, ratio=ratio)


def likelihood(dice: Dice) -> Iterator[Exercise]:
    model, place = train(reviewer(dice, adjectives=3).corpus()), dice.below(2)
    label, right = CLASSES[place], fractions_of(model)
    wrong = {slip: made.values[place] for slip, made in _slipped_fractions(right).items()}
    wrong[Slip.OTHER_CLASS] = right.values[1 - place]
    for column, word in dice.shuffled(list(enumerate(model.vocabulary))):
        question = f"{ADD_ONE} What is P({word} | {label})?"
        slips = [(slip, values[column]) for slip, values in wrong.items()]
        ratio = int(right.counts[place, column] + right.alpha), int(right.denominators[place])
        answer = float(right.values[place, column])
        yield Exercise(question, answer, slips, model, label, word, ratio=ratio)


def score(dice: Dice) -> Iterator[Exercise]:
    for why, place in _cases(dice, repeat=True):
        label, text = CLASSES[place], why.trace.text
        slips = [(slip, math.exp(logs[place])) for slip, logs in _slipped_scores(why).items()]
        question = f"{ADD_ONE} What is the score P({label}) × P(text | {label}) of this text?"
        answer = math.exp(why.log_scores[label])
        yield Exercise(question, answer, slips, why.model, label, text=text, slack=Fraction(1, 50))


def log_score(dice: Dice) -> Iterator[Exercise]:
    for why, place in _cases(dice):
        label, text, right = CLASSES[place], why.trace.text, float(why.scores[place])
        wrong = {slip: logs[place] for slip, logs in _slipped_scores(why).items()}
        chosen = (Slip.PRIOR_FORGOTTEN, Slip.UNKNOWN_SMOOTHED, Slip.NO_SMOOTHING)
        slips = [(slip, wrong[slip]) for slip in chosen] + other_bases(right)
        slips += [(Slip.NO_LOG, math.exp(right)), (Slip.SIGN_LOST, -right)]
        question = f"{ADD_ONE} What is the log score ln P({label}) + ln P(text | {label})?"
        yield Exercise(question, right, slips, why.model, label, text=text, slack=Fraction(1, 200))


def posterior(dice: Dice) -> Iterator[Exercise]:
    for why, place in _cases(dice):
        odds = math.exp(why.scores[place] - why.scores[1 - place])
        unfinished = [(Slip.NOT_NORMALISED, math.exp(why.scores[place])), (Slip.ODDS, odds)]
        yield _posterior(why, place, (Slip.NO_SMOOTHING, Slip.UNKNOWN_SMOOTHED), unfinished)


def prior_decides(dice: Dice) -> Iterator[Exercise]:
    """The one word favours the smaller class, and still the larger class wins."""
    model = train(reviewer(dice).corpus())
    place = int(model.features.class_sizes.argmax())
    for word in dice.shuffled(model.vocabulary):
        why = model.explain(word)
        if bayes.winners(why.word_scores[:, 0]) == 1 - place and why.label == CLASSES[place]:
            others = [
                (Slip.PRIOR_ONLY, model.priors[why.label]),
                (Slip.NOT_NORMALISED, math.exp(why.scores[place])),
            ]
            yield _posterior(why, place, (), others)


def unknown_words(dice: Dice) -> Iterator[Exercise]:
    model, place = train(reviewer(dice).corpus()), dice.below(2)
    why, sizes = model.explain(" ".join(dice.some(UNSEEN, 2))), model.features.class_sizes
    exercise = _posterior(why, place, (Slip.UNKNOWN_SMOOTHED,), [(Slip.UNKNOWN_ZERO, 0)])
    yield replace(exercise, ratio=(int(sizes[place]), int(sizes.sum())))


def bernoulli(dice: Dice) -> Iterator[Exercise]:
    """A text on which Bernoulli and multinomial Naive Bayes disagree."""
    corpus = reviewer(dice, adjectives=1, nouns=2).corpus()
    model, counted = train(corpus, Recipe(classifier="bernoulli")), train(corpus)
    coins = fractions_of(model)
    binary = bayes.multinomial(model.scorer.bias, coins.counts, alpha=1)
    if model.features.size < 4:
        return
    for _ in range(TEXTS_TRIED):
        first, second = dice.some(model.vocabulary, 2)
        text = " ".join([first] * dice.one((2, 3)) + [second])
        why, rival = model.explain(text), counted.explain(text)
        if why.label is None or rival.label in (None, why.label):
            continue
        label, place = why.label, CLASSES.index(why.label)
        wide = replace(coins, outcomes=model.features.size).values
        factors = np.where(np.isin(np.arange(wide.shape[1]), why.columns), wide, 1 - wide)
        wrong = {
            Slip.MULTINOMIAL: rival.scores,
            Slip.BINARY: why.bias + binary.weights[:, why.columns].sum(axis=1),
            Slip.ABSENT_IGNORED: why.bias + why.word_scores.sum(axis=1),
            Slip.COIN_SMOOTHING: why.bias + bayes.log(factors).sum(axis=1),
            Slip.PRIOR_FORGOTTEN: why.scores - why.bias,
        }
        slips = [(slip, bayes.posteriors(logs)[place]) for slip, logs in wrong.items()]
        question = (
            f"Multinomial Naive Bayes calls this text {rival.label}. "
            f"What is P({label} | text) under Bernoulli Naive Bayes, with α = 1?"
        )
        yield Exercise(question, why.probabilities[label], slips, model, label, text=text)


def fractions_of(model: Model) -> bayes.Fractions:
    assert model.fractions is not None  # only Gaussian models lack them
    return model.fractions


def _cases(dice: Dice, repeat: bool = False) -> Iterator[tuple[Explanation, int]]:
    """New texts of two known words and an unknown one, each with a class to ask about."""
    model = train(reviewer(dice, adjectives=3).corpus())
    for _ in range(TEXTS_TRIED * (model.features.size > 3)):
        known = dice.some(model.vocabulary, 2)
        words = known + known[:1] * repeat + [dice.one(UNSEEN)]
        yield model.explain(" ".join(dice.shuffled(words))), dice.below(2)


def _posterior(
    why: Explanation, place: int, chosen: tuple[Slip, ...], others: list[tuple[Slip, float]]
) -> Exercise:
    label, wrong = CLASSES[place], _slipped_scores(why)
    slips = [(s, bayes.posteriors(wrong[s])[place]) for s in (Slip.PRIOR_FORGOTTEN, *chosen)]
    slips += [(Slip.OTHER_CLASS, why.probabilities[other(label)]), *others]
    question = f"{ADD_ONE} What is P({label} | text) for this text?"
    return Exercise(
        question, why.probabilities[label], slips, why.model, label, text=why.trace.text
    )


def _slipped_fractions(right: bayes.Fractions) -> dict[Slip, bayes.Fractions]:
    distinct = np.count_nonzero(right.counts, axis=1).astype(float)
    own_vocabulary = right.totals + right.alpha * distinct
    return {
        Slip.NO_SMOOTHING: replace(right, alpha=0),
        Slip.HALF_SMOOTHED: replace(right, outcomes=0),
        Slip.ONE_VOCABULARY: replace(right, totals=own_vocabulary, outcomes=0),
        Slip.DISTINCT_FOR_TOKENS: replace(right, totals=distinct),
    }


def _slipped_scores(why: Explanation) -> dict[Slip, Vector]:
    """Both classes' log scores after each slip."""
    right = fractions_of(why.model)
    unseen = bayes.log(right.alpha / right.denominators)
    return {
        slip: why.bias + (bayes.log(made.values[:, why.columns]) * why.counts).sum(axis=1)
        for slip, made in _slipped_fractions(right).items()
    } | {
        Slip.PRIOR_FORGOTTEN: why.scores - why.bias,
        Slip.UNKNOWN_SMOOTHED: why.scores + len(why.unknown) * unseen,
        Slip.REPEAT_DROPPED: why.bias + (why.word_scores / why.counts).sum(axis=1),
    }
