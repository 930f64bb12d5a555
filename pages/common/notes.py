"""What the notes of several pages' experiments say alike. Each page's own are in its folder."""

import numpy as np

from pages.common.experiments import Moment
from pages.common.markup import Content, Html, b, join, some_tokens
from pages.common.numbers import percent, plural
from pages.common.pipeline import MAX_TEXT
from pages.common.views.prediction import said


def change(subject: Content, was: Content, now: Content) -> Html:
    """The sentence for anything before an experiment and after it."""
    how = " stays at " if join(was) == join(now) else [" goes from ", was, " to "]
    return join(subject, how, b(now), ". ")


def verdict(moment: Moment) -> Html:
    return said(moment.why, moment.pipeline.palette)


def moved(before: Moment, after: Moment) -> Html:
    return change("The verdict", verdict(before), verdict(after))


def vocabulary(before: Moment, after: Moment) -> Html:
    sizes = (plural(one.pipeline.features.size, "term") for one in (before, after))
    return change("The vocabulary", *sizes)


def held_out_accuracy(before: Moment, after: Moment) -> Html | None:
    if not after.pipeline.split.holds_out:
        return None
    return change("Held-out accuracy", *(percent(one.pipeline.accuracy) for one in (before, after)))


def listed(words: list[str], kind: str = "") -> Content:
    return some_tokens(words, kind) or "nothing"


def can_be_said(times: int, now: Moment) -> bool:
    """Whether the text has a known word and a total, and still fits the box when repeated."""
    fits = (len(now.text) + 1) * times <= MAX_TEXT
    return fits and bool(now.why.terms) and bool(np.isfinite(now.why.scores).all())
