"""A sentence as a vote: the classes to choose from, and the model's answer a word at a time."""

import math

from nbcore.errors import InputError
from nbcore.lessons.question import Question
from nbcore.model import Explanation
from nbcore.room import limits
from nbcore.room.activities import Vote
from pages.common.markup import join
from pages.common.numbers import percent
from pages.common.palette import Palette
from pages.common.views.bars import Bar
from pages.common.views.prediction import between, evidence, leading_pair, verdict, word_bars

WHICH_CLASS = "Which class will the model choose?"


def sentence_vote(why: Explanation, palette: Palette) -> Vote:
    if not why.trace.text.strip():
        raise InputError("Type a text first, and then put it to the room.")
    question = _which_class(why, palette)
    are_classes = set(question.choices) <= set(why.classes)
    colours = tuple(map(palette.colour, question.choices)) if are_classes else ()
    return Vote(question, why.trace.text, frames(why, palette), colours)


def _which_class(why: Explanation, palette: Palette) -> Question:
    """Of many classes the likeliest are offered, in an order that gives nothing away."""
    likeliest = {why.classes[place] for place in why.ranking[: limits.CHOICES]}
    names = [name for name in palette.order if name in likeliest]
    choices = tuple(name[: limits.TEXT] for name in names)
    if why.label is None:
        return Question(WHICH_CLASS, choices, None, "The model gives no verdict.")
    share = f", at {percent(why.probabilities[why.label])}" if why.probabilities else ""
    right = names.index(why.label)
    return Question(WHICH_CLASS, choices, right, f"The model says {choices[right]}{share}.")


def frames(why: Explanation, palette: Palette) -> tuple[str, ...]:
    """One more bar in each, and last the verdict."""
    pair = leading_pair(why, palette)
    rows = evidence(why, pair, pickable=False)

    def so_far(shown: list[Bar]) -> str:
        total = sum(row.value for row in shown)
        last = [] if math.isnan(total) else [Bar("so far", total, "total")]
        return between(pair, shown + last, why, palette, waterfall=True)

    whole = join(word_bars(why, palette, waterfall=True, pickable=False), verdict(why, palette))
    return (*(so_far(rows[:count]) for count in range(1, len(rows) + 1)), whole)
