"""What the last edit or new setting moved, and which predictions it flipped."""

import numpy as np

from pages.common.markup import Html, b, card, join, p, quote, small, tag
from pages.common.numbers import percent, plural
from pages.common.pipeline import BeforeEdit, Pipeline
from pages.common.wording import differences

MOST_FLIPS = 5
MOST_RETESTED = 2000


def score_line(pipeline: Pipeline) -> Html:
    if not pipeline.split.holds_out:
        return small(
            f"Trained on all {len(pipeline.corpus):,} texts: there are too few to hold any out."
        )
    caution = " Optimistic: the sample is model-written." if pipeline.source.model_written else ""
    held_out = f"On {plural(len(pipeline.split.test), 'text')} that training never saw.{caution}"
    return join(p("Held-out accuracy ", b(percent(pipeline.accuracy))), small(held_out))


def what_changed(old: Pipeline | None, new: Pipeline) -> Html | None:
    if old is None:
        return None
    lines = [
        join(name, ": ", quote(was, 40), " → ", b(quote(now, 40)))
        for name, was, now in differences(old.recipe, new.recipe)
    ]
    figures = {"Texts": (len(old.corpus), len(new.corpus))}
    figures["Vocabulary"] = (old.features.size, new.features.size)
    lines += [
        join(name, ": ", was, " → ", b(now)) for name, (was, now) in figures.items() if was != now
    ]
    if old.split.holds_out and new.split.holds_out:
        lines.append(
            join("Held-out accuracy: ", percent(old.accuracy), " → ", b(percent(new.accuracy)))
        )
    if isinstance(old, BeforeEdit) and not np.array_equal(old.split.test, old.own_split.test):
        lines.append(join("The held-out texts were dealt afresh; both sides use the new deal."))
    return card(p("What changed", css="label"), map(small, lines), _flips(old, new))


def _flips(old: Pipeline, new: Pipeline) -> Html:
    rows, now = new.split.judged, _labels(new)
    if old.corpus == new.corpus and old.recipe.seed == new.recipe.seed:
        was = _labels(old)
    else:
        rows, now = rows[:MOST_RETESTED], now[:MOST_RETESTED]
        was = np.array(old.model.predict(new.corpus.texts[row] for row in rows), object)
    flipped = np.flatnonzero(was != now)
    among = plural(len(rows), "held-out prediction" if new.split.holds_out else "prediction")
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


def _labels(pipeline: Pipeline) -> np.ndarray:
    return np.array([*pipeline.corpus.classes, None], object)[pipeline.verdicts]
