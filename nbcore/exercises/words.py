"""Exercises on tokens, counts and TF-IDF. Each function offers questions on one drawn corpus."""

import math
from collections.abc import Iterator

import numpy as np

from nbcore.counting.weights import inverse_document_frequency
from nbcore.exercises.drawing import ADJECTIVES, CLASSES, NOUNS, Dice, reviewer
from nbcore.exercises.exercise import Exercise, TokenExercise
from nbcore.exercises.slips import Slip
from nbcore.model import train
from nbcore.recipe import Recipe
from nbcore.tokens import tokenize, trace

STOPPING = Recipe(stop_words="custom", custom_stop_words=("the", "a", "and", "was"))
TEXTBOOK = Recipe(weighting="tfidf", tfidf_form="textbook")
IDF = "IDF = ln(N / df), where df of the N texts hold the word"


def tokens(dice: Dice) -> Iterator[TokenExercise]:
    first, second = dice.some(NOUNS, 2)
    good, bad = dice.one(ADJECTIVES["positive"]), dice.one(ADJECTIVES["negative"])
    verb = dice.one(("isn't", "wasn't"))
    text = f"The {first} {verb} {bad}{dice.one('!?')} {good.title()} {second} and {good} {first}!"
    steps = trace(text, STOPPING)

    def cut(**changes: object) -> list[str]:
        return tokenize(text, STOPPING.but(**changes))

    slips = [
        (Slip.CASE_KEPT, cut(lowercase=False)),
        (Slip.CASE_KEPT, ["The", *cut(lowercase=False)]),
        (Slip.MARKS_KEPT, cut(punctuation="keep")),
        (Slip.MARKS_KEPT, cut(tokenizer="whitespace")),
        (Slip.STOP_WORDS_KEPT, cut(stop_words="none")),
        (Slip.STOPPED_TOO_SOON, ["the", *steps.tokens]),
        (Slip.REPEAT_DROPPED, list(dict.fromkeys(steps.tokens))),
        *(
            (Slip.CONTRACTION_CUT, tokenize(text.replace("n't", ending), STOPPING))
            for ending in ("n t", " n't", "nt")
        ),
    ]
    question = (
        "Lower-case this text, cut it into words, and drop punctuation and the stop words "
        f"({', '.join(STOPPING.custom_stop_words)}). A contraction is one word. "
        "Which tokens are left, in order?"
    )
    yield TokenExercise(question, steps, slips)


def count(dice: Dice) -> Iterator[Exercise]:
    model, place = train(reviewer(dice).corpus()), dice.below(2)
    totals, texts = model.features.class_totals, model.features.class_df
    for column, word in dice.shuffled(list(enumerate(model.vocabulary))):
        slips = [
            (Slip.TEXTS_FOR_TOKENS, texts[place, column]),
            (Slip.BOTH_CLASSES, totals[:, column].sum()),
            (Slip.OTHER_CLASS, totals[1 - place, column]),
        ]
        question = (
            f"In the bag of words of the {CLASSES[place]} class, what is the count of “{word}”?"
        )
        yield Exercise(question, int(totals[place, column]), slips, model, CLASSES[place], word)


def vocabulary(dice: Dice) -> Iterator[Exercise]:
    model = train(reviewer(dice, adjectives=4, nouns=5).corpus())
    totals = model.features.class_totals
    own = np.count_nonzero(totals, axis=1)
    slips = [
        (Slip.TOKENS_FOR_DISTINCT, totals.sum()),
        (Slip.SHARED_TWICE, own.sum()),
        *((Slip.ONE_VOCABULARY, size) for size in own.tolist()),
    ]
    yield Exercise("What is |V|, the size of the vocabulary?", model.features.size, slips, model)


def idf(dice: Dice) -> Iterator[Exercise]:
    model = train(reviewer(dice).corpus(), TEXTBOOK)
    features, texts = model.features, len(model.features.rows)
    occurrences = features.counts.sum(axis=0)
    for column, word in dice.shuffled(list(enumerate(model.vocabulary))):
        right, df = float(features.idf[column]), features.df[column]
        slips = [
            *other_bases(right),
            (Slip.TOKENS_FOR_TEXTS, math.log(texts / occurrences[column])),
            (Slip.NO_LOG, texts / df),
            (Slip.UPSIDE_DOWN, -right),
            (Slip.OTHER_IDF, float(inverse_document_frequency(df, texts, "sklearn"))),
        ]
        yield Exercise(f"With {IDF}, what is the IDF of “{word}”?", right, slips, model, word=word)


def tfidf(dice: Dice) -> Iterator[Exercise]:
    corpus = reviewer(dice).corpus()
    model = train(corpus, TEXTBOOK)
    features, counts = model.features, model.features.counts.toarray()
    for row, column in dice.shuffled(np.argwhere(counts > 1).tolist()):
        right, rarity = float(features.matrix[row, column]), features.idf[column]
        times, word, text = counts[row, column], model.vocabulary[column], corpus.texts[row]
        tf = times / counts[row].sum()
        slips = [
            *other_bases(right),
            (Slip.RAW_TF, times * rarity),
            (Slip.DISTINCT_FOR_TOKENS, times / np.count_nonzero(counts[row]) * rarity),
            (Slip.TOKENS_FOR_TEXTS, tf * math.log(len(corpus) / counts[:, column].sum())),
            (Slip.IDF_FORGOTTEN, tf),
        ]
        question = (
            f"TF = count / tokens in the text, and {IDF}. "
            f"What is the TF-IDF of “{word}” in text {row + 1}?"
        )
        yield Exercise(question, right, slips, model, word=word, text=text)


def other_bases(natural: float) -> list[tuple[Slip, float]]:
    return [(Slip.LOG_BASE, natural / math.log(base)) for base in (10, 2)]
