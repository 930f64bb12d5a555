"""What the last edit or new setting did: the old model and the new, on the same texts."""

import numpy as np

from pages.common.markup import Content, Html, b, card, join, p, quote, small, tag
from pages.common.numbers import percent, plural
from pages.common.pipeline import BeforeEdit, Pipeline
from pages.common.views.accuracy import OPTIMISTIC
from pages.common.wording import differences

MOST_RETESTED = 2000
MOST_FLIPS = 5


def what_changed(old: Pipeline | None, new: Pipeline) -> Html | None:
    if old is None:
        return None
    if old.corpus == new.corpus and old.recipe.seed == new.recipe.seed:
        return _card(old, new, _labels(old), _labels(new))
    texts = (new.corpus.texts[row] for row in new.split.judged[:MOST_RETESTED])
    was = np.array(old.model.predict(texts), object)
    return _card(old, new, was, _labels(new)[:MOST_RETESTED])


def _labels(pipeline: Pipeline) -> np.ndarray:
    return np.array([*pipeline.corpus.classes, None], object)[pipeline.verdicts]


def score_line(pipeline: Pipeline) -> Html:
    if not pipeline.split.holds_out:
        return small(
            f"Trained on all {len(pipeline.corpus):,} texts: there are too few to hold any out."
        )
    held_out = f"On {plural(len(pipeline.split.test), 'text')} that training never saw."
    held_out += f" {OPTIMISTIC}" * pipeline.source.model_written
    return join(p("Held-out accuracy ", b(percent(pipeline.accuracy))), small(held_out))


def _card(old: Pipeline, new: Pipeline, was: np.ndarray, now: np.ndarray) -> Html:
    """`was` and `now` are the two models' verdicts on the first of the texts that are judged."""
    lines = [
        _arrow(name, quote(before, 40), quote(after, 40))
        for name, before, after in differences(old.recipe, new.recipe)
    ]
    sizes = {"Texts": (len(old.corpus), len(new.corpus))}
    sizes["Vocabulary"] = (old.features.size, new.features.size)
    lines += [_arrow(name, *both) for name, both in sizes.items() if both[0] != both[1]]
    if old.split.holds_out and new.split.holds_out:
        lines.append(_arrow("Held-out accuracy", percent(old.accuracy), percent(new.accuracy)))
    if isinstance(old, BeforeEdit) and not np.array_equal(old.split.test, old.own_split.test):
        lines.append(join("The held-out texts were dealt afresh; both sides use the new deal."))
    return card(p("What changed", css="label"), map(small, lines), _flips(new, was, now))


def _arrow(name: str, was: Content, now: Content) -> Html:
    return join(name, ": ", was, " → ", b(now))


def _flips(new: Pipeline, was: np.ndarray, now: np.ndarray) -> Html:
    rows = new.split.judged[: len(now)]
    flipped = np.flatnonzero(was != now)
    among = plural(len(rows), "held-out verdict" if new.split.holds_out else "verdict")
    among = "the first " * (len(rows) < len(new.split.judged)) + among
    if len(flipped) == 0:
        return small(f"None of {among} flipped.")
    chip = new.palette.chip
    examples = (
        tag("li", quote(new.corpus.texts[rows[i]], 90), " ", chip(was[i]), " → ", chip(now[i]))
        for i in flipped[:MOST_FLIPS]
    )
    summary = tag("summary", f"{len(flipped):,} of {among} flipped")
    return tag("details", summary, tag("ul", examples), css="quiet")
