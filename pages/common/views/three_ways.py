"""One calculation, written three ways: a product, a sum of logs, and λ against zero."""

import math

import numpy as np

from nbcore.explain import contrast
from nbcore.model import Explanation
from nbcore.questions.inspection import ignores_repeats, total
from pages.common.markup import Content, Html, b, div, fraction, join, opens, p, quote, span, tag
from pages.common.numbers import from_log, percent, plural, short
from pages.common.palette import Palette
from pages.common.views.arithmetic import likelihood, prior_fraction
from pages.common.views.prediction import ABSENT, PRIOR, WORD, leading_pair
from pages.common.views.sums import addition

MOST_FACTORS = 8
PRODUCT = "As a product"


def three_ways(why: Explanation, palette: Palette) -> Html:
    first, second = leading_pair(why, palette)
    chips = {place: palette.chip(why.model.classes[place]) for place in (second, first)}
    parts = np.reshape(_parts(why), (-1, len(why.scores))).T
    ways: list[tuple[str, Content]] = []
    if not why.model.is_margin and not why.model.recipe.kind.solved:
        products = [div(chip, " ", product(why, place), css="sum") for place, chip in chips.items()]
        ways.append((PRODUCT, [products, _normalised(why, palette)]))
    sums = [
        div(chip, " ", addition(parts[place].tolist(), why.scores[place]), css="sum")
        for place, chip in chips.items()
    ]
    ways.append(("As a sum of logs, which cannot underflow" if ways else "As a sum", sums))
    if not math.isnan(gap := total(why.scores, first, second)):
        gaps = addition(contrast(parts, first, second).tolist(), gap)
        side = [" > 0: ", chips[first]] if gap > 0 else [" < 0: ", chips[second]]
        title = (
            "As log prior + Σλ, against zero" if why.model.has_prior else "As one sum, against zero"
        )
        ways.append((title, div(gaps, ": a tie" if why.label is None else side, css="sum")))
    return join(
        div(p(title, css="label"), lines, css="as-product" if title == PRODUCT else "as-sum")
        for title, lines in ways
    )


def _parts(why: Explanation) -> list[np.ndarray]:
    """Each class's score in parts: the bias, the first words, the other words, the absent ones."""
    parts = [why.bias] if why.model.has_prior or why.bias.any() else []
    parts += list(why.word_scores.T[:MOST_FACTORS])
    if len(why.terms) > MOST_FACTORS:
        parts.append(why.word_scores[:, MOST_FACTORS:].sum(axis=1))
    return parts if why.absent_scores is None else [*parts, why.absent_scores]


def product(why: Explanation, place: int) -> Html:
    factors = (
        [_factor(prior_fraction(why.model, place), "prior", PRIOR)] if why.model.has_prior else []
    )
    for index, term in enumerate(why.terms[:MOST_FACTORS]):
        factors.append(_factor(_word_factor(why, place, index), quote(term, 16), WORD + term))
    if (rest := len(why.terms) - MOST_FACTORS) > 0:
        together = from_log(why.word_scores[place, MOST_FACTORS:].sum())
        factors.append(_factor(together, plural(rest, "more word"), None))
    if why.absent_scores is not None:
        factors.append(_factor(from_log(why.absent_scores[place]), "absent words", ABSENT))
    return join(join(factors, between=" × ") or "1", " = ", b(from_log(why.scores[place])))


def _word_factor(why: Explanation, place: int, index: int) -> Content:
    fractions = why.model.fractions
    if fractions is None:
        return from_log(why.word_scores[place, index])
    base = likelihood(fractions, place, why.columns[index])
    power = 1 if ignores_repeats(why.model) else why.values[index]
    if why.model.recipe.kind.counts == "others":
        power = -power
    return base if power == 1 else span("(", base, ")", tag("sup", short(power)))


def _factor(value: Content, name: Content, pick: str | None) -> Html:
    inside = span(value), tag("small", name)
    return span(inside, css="factor") if pick is None else opens(pick, inside, css="factor")


def _normalised(why: Explanation, palette: Palette) -> Html | None:
    if why.label is None or not np.isfinite(why.scores.max()):
        return None
    products = [from_log(why.scores[place]) for place in why.ranking[:4]]
    below = " + ".join(products) + (" + …" if len(why.scores) > len(products) else "")
    share = b(percent(why.probabilities[why.label], 2))
    chip = palette.chip(why.label)
    return div("P(", chip, " | text) = ", fraction(products[0], below), " = ", share, css="sum")
