"""A prediction for someone who has read nothing yet: how many times as likely, and no logs."""

import math
from dataclasses import replace

from nbcore.explain import contrast
from nbcore.model import Explanation
from nbcore.questions.inspection import total
from pages.common.markup import (
    Content,
    Html,
    b,
    card,
    div,
    join,
    p,
    quote,
    side_by_side,
    span,
    token,
)
from pages.common.numbers import from_log, plural, short
from pages.common.palette import Palette
from pages.common.views import arithmetic
from pages.common.views.bars import Bar, Side, bars
from pages.common.views.prediction import PRIOR, WORD, evidence, leading_pair, word_bars

SKIPPED = "never seen, so skipped"


def times(log_ratio: float) -> str:
    """A bar's length, as how many times as likely it makes its own side."""
    size = abs(log_ratio)
    if math.isnan(size) or size == 0:
        return ""
    if size > math.log(1e6):
        return "× " + from_log(size, 1)
    ratio = math.exp(size)
    return f"× {ratio:.3g}" if ratio < 100 else f"× {ratio:,.0f}"


def plain_bars(
    why: Explanation,
    palette: Palette,
    chosen: str | None = None,
    pickable: bool = True,
    prior: str = "before reading",
    notes: dict[str, str] | None = None,  # to stand beside these words' bars
) -> Html:
    if not _counts_words(why):
        return word_bars(why, palette, chosen=chosen, pickable=pickable)

    def plainly(row: Bar) -> Bar:
        note = SKIPPED if row.note else (notes or {}).get((row.pick or "").removeprefix(WORD), "")
        label = prior if row.kind == "base" else row.label
        return replace(row, label=label, note=note, pick=row.pick if pickable else None)

    pair = leading_pair(why, palette)
    rows = list(map(plainly, evidence(why, pair)))
    if not math.isnan(gap := total(why.scores, *pair)):
        rows.append(Bar("all together", gap, "total"))
    right, left = (Side.of(palette, why.classes[place]) for place in pair)

    def written(pull: float) -> Content:
        side = quote(why.classes[pair[pull < 0]], 40)
        return [times(pull), span(" towards ", side, css="unseen")] if times(pull) else None

    return bars(rows, left, right, chosen=chosen, written=written)


def how_to_read(why: Explanation) -> str | None:
    meaning = "× 2 means that a word is twice as common on that side; a repeat multiplies again. "
    return meaning if _counts_words(why) else None


def plainly_opened(why: Explanation, palette: Palette, pick: str | None) -> Html | None:
    """The counts behind the bar that was picked."""
    if not _counts_words(why):
        return arithmetic.opened(why, palette, pick)
    word = (pick or "").removeprefix(WORD)
    if pick == PRIOR:
        return div(card(_before_reading(why, palette)), css="opened")
    if pick == WORD + word and word in why.terms:
        return div(card(_word(why, palette, why.terms.index(word))), css="opened")
    return None


def _counts_words(why: Explanation) -> bool:
    """Any other model was chosen in Explore, and is shown as it is there."""
    recipe = why.model.recipe
    return recipe.kind.counts == "tokens" and recipe.weighting == "count" and recipe.prior is None


def _before_reading(why: Explanation, palette: Palette) -> Content:
    sizes, pair = why.model.features.class_sizes.tolist(), leading_pair(why, palette)
    each = (join(plural(sizes[at], "text"), " ", palette.chip(why.classes[at])) for at in pair)
    return p(
        "The model learnt from ",
        join(each, between=" and "),
        ". Before it reads a word, it leans towards the more common kind.",
    )


def _word(why: Explanation, palette: Palette, place: int) -> Content:
    model, column, fractions = why.model, int(why.columns[place]), why.model.fractions
    assert fractions is not None
    pair = leading_pair(why, palette)
    pull = float(contrast(why.word_scores[:, place], *pair))
    more, less = pair if pull >= 0 else reversed(pair)

    def counted(at: int) -> Content:
        seen, among = short(fractions.counts[at, column]), short(fractions.totals[at])
        line = p(palette.chip(why.classes[at]), " ", b(seen), f" of {among} words")
        return [line, arithmetic.texts_counted(model, column, at, palette)]

    added = f"Add {short(fractions.alpha)} to every word’s count, so that none is zero. "
    ratio = join(
        (arithmetic.likelihood(fractions, at, column) for at in (more, less)), between=" ÷ "
    )
    once = times(pull / int(why.counts[place])).removeprefix("× ") or "1"
    result = [" = ", b(once), " times as likely in ", palette.chip(why.classes[more]), "."]
    return [
        p("How often the model saw ", b(token(why.terms[place]))),
        side_by_side(*map(counted, reversed(pair))),
        div(added * bool(fractions.alpha), ratio, result, css="sum"),
    ]
