"""Worked solutions, written from the same model that gave the right answer."""

from collections.abc import Callable

import numpy as np

from nbcore.exercises import Task
from nbcore.exercises.exercise import Exercise, TokenExercise
from nbcore.exercises.probabilities import fractions_of
from nbcore.questions.excerpts import excerpt
from nbcore.tokens import GONE
from pages.common.markup import Content, Html, b, div, fraction, join, p, small, table, token
from pages.common.numbers import plural
from pages.common.views import arithmetic
from pages.common.views.exercises import PALETTE, told, written
from pages.common.views.three_ways import three_ways

PAIR = (1, 0)  # positive against negative


def solution(kind: str, task: Task, pick: str | None = None) -> Html:
    working: Content = None
    if isinstance(task, TokenExercise):
        working = _tokens(task)
    elif isinstance(task, Exercise):
        working = WORKINGS[kind](task) if kind in WORKINGS else _prediction(task, pick)
    return join(p("Worked solution", css="label"), told(task), working)


def _tokens(task: TokenExercise) -> Content:
    steps = task.trace

    def left(after: list[str]) -> Html:
        pairs = zip(steps.raw, after, strict=True)
        return div((token(raw, "removed" * (now == GONE)) for raw, now in pairs), css="tokens")

    return [
        [small("Lower-case, and cut:"), left(steps.raw)],
        [small("Drop the stop words:"), left(steps.stopped)],
        [small("Drop the punctuation:"), left(steps.final)],
    ]


def _holding(task: Exercise) -> list[Html]:
    """The training texts with the word marked; those of one class, if the question names one."""
    corpus, column = task.model.features.bag.corpus, task.model.vocabulary.index(task.word)
    return [
        p(
            f"Text {row + 1}: ",
            arithmetic.marked(excerpt(corpus.texts[row], task.model.features, column)),
        )
        for row in task.model.features.texts_with(column).tolist()
        if task.label in ("", corpus.labels[row])
    ]


def _count(task: Exercise) -> Content:
    return [small("Each occurrence in a ", PALETTE.chip(task.label), " text:"), _holding(task)]


def _vocabulary(task: Exercise) -> Content:
    words = div(map(token, task.model.vocabulary), css="tokens")
    return [small("Each distinct word, from the texts of both classes:"), words]


def _idf(task: Exercise) -> Content:
    features, column = task.model.features, task.model.vocabulary.index(task.word)
    ratio = fraction(len(features.rows), int(features.df[column]))
    return [
        _holding(task),
        div("IDF = ln ", ratio, " = ", written(features.idf[column]), css="sum"),
    ]


def _tfidf(task: Exercise) -> Content:
    why = task.why
    place = why.terms.index(task.word)
    tf = fraction(int(why.counts[place]), int(why.counts.sum()))
    idf = written(task.model.features.idf[why.columns[place]])
    return [_idf(task), div("TF × IDF = ", tf, f" × {idf} = ", written(task.answer), css="sum")]


def _totals(task: Exercise) -> Html:
    model = task.model
    noun = "text" if model.recipe.kind.counts == "texts" else "token"
    totals = zip(model.classes, fractions_of(model).totals, strict=True)
    each = (join(PALETTE.chip(name), " has ", plural(int(size), noun)) for name, size in totals)
    return p(f"|V| = {model.features.size}; ", join(each, between=" and "), ".")


def _likelihood(task: Exercise) -> Content:
    column = task.model.vocabulary.index(task.word)
    return [_totals(task), arithmetic.word(task.model, column, PALETTE, PAIR)]


def _prediction(task: Exercise, pick: str | None) -> Content:
    why = task.why
    unknown = [token(word, "unknown") for word in why.unknown]
    return [
        _totals(task),
        p("In no training text, so dropped: ", join(unknown, between=" ")) if unknown else None,
        _coins(task) if why.absent_scores is not None else None,
        three_ways(why, PALETTE),
        _other_share(task),
        arithmetic.opened(why, PALETTE, pick) or small("Select a fraction to see its counts."),
    ]


def _coins(task: Exercise) -> Html:
    """Bernoulli's factor for every word of the vocabulary."""
    model, present = task.model, task.why.terms
    rows = []
    for column, word in enumerate(model.vocabulary):
        chances = (arithmetic.likelihood(fractions_of(model), at, column, False) for at in (0, 1))
        factors = [chance if word in present else join("1 − ", chance) for chance in chances]
        rows.append([token(word), "present" if word in present else "absent", *factors])
    return table(["Word", "In the text", *map(PALETTE.chip, model.classes)], rows, "Factors")


def _other_share(task: Exercise) -> Html | None:
    """The working ends on the winner's probability; the question may be about the loser's."""
    why = task.why
    if not why.label or why.label == task.label or task.answer != why.probabilities[task.label]:
        return None
    rest = f"1 − {written(why.probabilities[why.label])} = "
    return p("P(", PALETTE.chip(task.label), " | text) = ", rest, b(written(task.answer)))


def _measure(task: Exercise, below: str) -> Content:
    assert task.tested is not None
    truly = np.array(task.tested.labels) == task.label
    called = np.array(task.verdicts) == task.label
    chip = PALETTE.chip(task.label)

    def listed(chosen: np.ndarray) -> Html:
        rows = np.flatnonzero(chosen) + 1
        return join(": ", b(len(rows)), " (no. ", ", ".join(map(str, rows)), ").")

    whole = called if below == "called" else truly
    return [
        p(f"Below the line, the texts that are {below} ", chip, listed(whole)),
        p("Above it, those of them with the right verdict", listed(truly & called)),
    ]


WORKINGS: dict[str, Callable[[Exercise], Content]] = {
    "count": _count,
    "vocabulary": _vocabulary,
    "idf": _idf,
    "tfidf": _tfidf,
    "prior": lambda task: arithmetic.prior(task.model, PALETTE, PAIR),
    "likelihood": _likelihood,
    "precision": lambda task: _measure(task, "called"),
    "recall": lambda task: _measure(task, "truly"),
}
