"""What would flip a verdict, and which training texts taught it."""

import math
from itertools import compress

import numpy as np

from nbcore.explain import contrast
from nbcore.model import Explanation
from nbcore.questions.flipping import Flip, Tipping
from nbcore.questions.influence import Influence, gap_between
from nbcore.questions.removals import Removal, Words
from pages.common.markup import (
    Content,
    Html,
    b,
    card,
    div,
    fraction,
    join,
    p,
    quote,
    small,
    some_tokens,
    span,
    token,
)
from pages.common.numbers import from_log, from_log_odds, number, plural, probability, signed
from pages.common.palette import Palette
from pages.common.views.bars import Bar
from pages.common.views.prediction import MOST_TOKENS, between, leading_pair, said, word_bars

MOST_TEACHERS = 6


def fewest(words: Words, flip: Flip, after: Explanation, palette: Palette) -> Html:
    """`after` is the text without the flip's words or, if there is no flip, without any."""
    title = p("The fewest words to remove", css="label")
    if words.why.label is None:
        return card(title, p("There is no verdict to flip."))
    if flip.removal is None and flip.settled:
        bare = said(after, palette)
        because = p("Whichever words go, no other class gets ahead. With none at all: ", bare, ".")
        return card(title, p("None will do it", css="big"), because)
    if flip.removal is None:
        return card(title, p("No flip found yet", css="big"), _how_sure(flip))
    size = ("" if flip.settled else "At most ") + plural(len(flip.removal), "word")
    change = p(said(words.why, palette), " → ", b(said(after, palette)))
    return card(title, p(size, css="big"), _struck(words, flip.removal), change, _how_sure(flip))


def _struck(words: Words, removal: Removal) -> Html:
    """The text with the removed words struck out; of a long text, only those."""
    gone, long = set(removal), len(words.each) > 40
    shown = removal[:MOST_TOKENS] if long else range(len(words.each))
    tokens = (token(words.each[place], "removed" if place in gone else "") for place in shown)
    more = f"and {len(removal) - MOST_TOKENS:,} more" if len(removal) > MOST_TOKENS else None
    return div(tokens, more, css="tokens struck", dir="auto", tabindex=0 if long else None)


def _how_sure(flip: Flip) -> Html:
    if flip.settled and flip.at_least == 1:
        return small("Exact: no fewer is possible.")
    if flip.settled and not flip.tried:
        return small("Exact: each word adds its own part, and no smaller set adds up to enough.")
    if flip.settled:
        return small("Exact: the model scored every smaller removal, and none flips it.")
    tried, least = plural(flip.tried, "removal"), plural(flip.at_least, "word")
    state = f"The search was cut short after {tried}." if flip.cut_short else f"{tried} tried."
    if flip.removal:
        return small(f"{state} It takes at least {least}, and a shorter flip may exist.")
    return small(f"{state} If anything flips this verdict, it takes at least {least}.")


def tipping_point(why: Explanation, tipping: Tipping | None, palette: Palette) -> Html:
    title, model = p("The prior at which it flips", css="label"), why.model
    if tipping is None:
        reason = "This model has no prior to move."
        if model.has_prior:
            reason = "A zero count has ruled a class out, and no prior outweighs a zero."
        return card(title, p("There is none", css="big"), p(reason))
    moved, against = model.classes[tipping.moved], model.classes[tipping.against]
    now, point = float(np.exp(why.bias[tipping.moved])), tipping.prior
    scale = div(
        span(style=f"{palette.style(against)};width:{point:.1%}"),
        span(style=f"{palette.style(moved)};flex:1"),
        css="shares",
    )
    marker = div(span(f"now {probability(now)}", style=f"--at:{now:.1%}"), css="marker")
    ends = div(span("0 ", palette.key(against)), span(palette.key(moved), " 1"), css="legend")
    ratio = from_log(tipping.words)
    odds = from_log(tipping.log_odds)
    share = number(tipping.share)
    shared = f"That class has {share} of the remaining prior: {ratio} × {share} ≈ {odds}. "
    return card(
        title,
        p("P(", palette.chip(moved), ") = ", from_log_odds(tipping.log_odds), css="big"),
        marker,
        scale,
        ends,
        small(
            [f"Your words are {ratio} times as likely under ", palette.key(against), ". "],
            shared if tipping.share < 1 else None,
            ["The prior draws level at ", fraction(odds, f"1 + {odds}"), "."],
        ),
    )


def _towards_right(why: Explanation, palette: Palette) -> int:
    """Influence is measured towards the verdict, and bars towards the class on the right."""
    return 1 if leading_pair(why, palette)[0] == why.ranking[0] else -1


def teachers(why: Explanation, found: Influence, palette: Palette, chosen: int | None) -> Html:
    """A bar for each text: what it adds to the total, which is what removing it takes away."""
    corpus, sign = why.model.features.bag.corpus, _towards_right(why, palette)
    pushes = -sign * found.changes

    def bar(place: int) -> Bar:
        row = int(found.rows[place])
        label = [palette.key(corpus.labels[row], 12), " ", quote(corpus.texts[row], 90)]
        return Bar(label, float(pushes[place]), pick=str(row))

    rows = list(map(bar, found.strongest(MOST_TEACHERS)))
    return div(between(leading_pair(why, palette), rows, why, palette, str(chosen)), css="teachers")


def lesson_of(why: Explanation, found: Influence, row: int, palette: Palette) -> Html:
    """One training text, with the tokens that it shares with ours, and the promised total."""
    model, sign = why.model, _towards_right(why, palette)
    corpus, held = model.features.bag.corpus, model.features.bag.counts[[row]].indices
    shared = list(compress(why.terms, np.isin(model.features.terms[why.columns], held)))
    through: Content = ["It shares ", some_tokens(shared, "changed", 10), " with your text. "]
    if not shared:
        through = "It shares no term with your text: it acts through the prior and the totals. "
    was = signed(sign * found.gap)
    promise = [
        [f"Without it, the total goes from {was} to ", b(signed(sign * gap)), "."]
        for gap in found.gaps[found.rows == row].tolist()
        if not math.isnan(gap)
    ]
    text = p(palette.chip(corpus.labels[row]), " ", quote(corpus.texts[row], 300))
    return card(text, p(through, promise))


def after_retraining(before: Explanation, after: Explanation, palette: Palette) -> Html:
    pair = leading_pair(before, palette)
    right, left = (before.model.classes[place] for place in pair)
    was, now = float(contrast(before.scores, *pair)), gap_between(after, right, left)
    headline = span(said(before, palette), " → ", said(after, palette), css="big", role="status")
    total = span(f"Retrained: the total goes from {signed(was)} to ", b(signed(now)))
    top = div(headline, total, css="verdict")
    if not {right, left} <= set(after.model.classes):
        return join(top, small("That was the only training text of its class, which is gone."))
    same = after.model.classes.index(right), after.model.classes.index(left)
    return join(top, word_bars(after, palette, True, before=before, pickable=False, pair=same))
