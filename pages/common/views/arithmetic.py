"""What a number opens into: its fraction, and the training texts that were counted."""

import numpy as np

from nbcore import bayes
from nbcore.classifiers import variants
from nbcore.explain import contrast
from nbcore.model import Explanation, Model
from nbcore.questions.excerpts import MOST_SEARCHED, Excerpt, taught_by
from nbcore.questions.inspection import ignores_repeats, largest, word_weights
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
    side_by_side,
    small,
    span,
    tag,
    token,
)
from pages.common.numbers import number, plural, probability, short, signed
from pages.common.palette import Palette
from pages.common.views.prediction import ABSENT, PRIOR, WORD, Pair, leading_pair
from pages.common.views.sums import difference

MOST_TEXTS = 4

RULES = {
    "multinomial": "(count + α) / (tokens in the class + α × vocabulary size)",
    "complement": "(count in the other classes + α) / (their tokens + α × vocabulary size)",
    "bernoulli": "(texts with the word + α) / (texts in the class + α × 2)",
    "nltk": "(texts with the word + 0.5) / (texts in the class + 0.5 × values seen)",
    "tfidf_vote": "Its TF-IDF weights, added up over the class's training texts.",
    "gaussian": "The height of the class's bell curve at the word's value. It can exceed 1.",
}


def opened(
    why: Explanation, palette: Palette, pick: str | None, pair: Pair | None = None
) -> Html | None:
    """The arithmetic of the bar that was picked, if it is still there."""
    pair, term = pair or leading_pair(why, palette), (pick or "").removeprefix(WORD)
    if pick == PRIOR:
        inside = prior(why.model, palette, pair)
    elif pick == ABSENT and why.absent_scores is not None:
        inside = absent_words(why, palette, pair)
    elif pick and pick.startswith(WORD) and term in why.terms:
        place = why.terms.index(term)
        inside = word(why.model, int(why.columns[place]), palette, pair, _in_text(why, place, pair))
    else:
        return None
    return div(inside, css="opened")


def likelihood(fractions: bayes.Fractions, place: int, column: int, stacked: bool = True) -> Html:
    above = short(fractions.counts[place, column] + fractions.alpha)
    below = short(fractions.totals[place] + fractions.alpha * fractions.outcomes_of(column))
    return fraction(above, below) if stacked else join(above, "/", below)


def prior_fraction(model: Model, place: int) -> Content:
    sizes = model.features.class_sizes
    if model.recipe.prior is None and not model.recipe.kind.by_nltk:
        return fraction(int(sizes[place]), int(sizes.sum()))
    return probability(float(np.exp(model.scorer.bias[place])))


def word(
    model: Model, column: int, palette: Palette, pair: Pair, last_line: Content = None
) -> Html:
    name = token(model.features.names([column])[0])
    rule = RULES.get(model.recipe.classifier, "This model learns its weights; it does not count.")
    if model.recipe.weighting != "count" and model.recipe.kind.counts in ("tokens", "others"):
        counted = "TF-IDF weights" if model.recipe.weighting == "tfidf" else "presence, once a text"
        rule += f", where counts and tokens are sums of {counted}"
    panels = (
        [_for_class(model, column, place, palette), texts_counted(model, column, place, palette)]
        for place in reversed(pair)
    )
    ratio = None if isinstance(model.scorer, variants.Gaussian) else _ratio(model, column, pair)
    return card(p(b(name), " ", span(rule, css="quiet")), side_by_side(*panels), ratio, last_line)


def _for_class(model: Model, column: int, place: int, palette: Palette) -> Html:
    chip, fractions = palette.chip(model.classes[place]), model.fractions
    if isinstance(model.scorer, variants.Gaussian):
        mean, variance = model.scorer.mean[place, column], model.scorer.variance[place, column]
        return div(chip, f" mean {number(mean)}, variance {number(variance)}", css="sum")
    if fractions is None:
        return div(chip, " weight ", signed(word_weights(model)[place, column]), css="sum")
    alpha = short(fractions.alpha)
    worked = fraction(
        f"{short(fractions.counts[place, column])} + {alpha}",
        f"{short(fractions.totals[place])} + {alpha} × {fractions.outcomes_of(column):,}",
    )
    given = ["not ", chip] if model.recipe.kind.counts == "others" else chip
    value = number(fractions.values[place, column], 4)
    steps = [worked, likelihood(fractions, place, column), value]
    return div("P(word | ", given, ") = ", join(steps, between=" = "), css="sum")


def _ratio(model: Model, column: int, pair: Pair) -> Html:
    weights = word_weights(model)[:, column]
    if model.fractions is None:
        return div(difference(*weights[list(pair)]), css="sum")
    result = b(signed(float(contrast(weights, *pair))))
    order = reversed(pair) if model.recipe.kind.counts == "others" else pair
    ratio = join((likelihood(model.fractions, place, column) for place in order), between=" ÷ ")
    return div("λ = ln(", ratio, ") = ", result, css="sum")


def _in_text(why: Explanation, place: int, pair: Pair) -> Html | None:
    pull = b(signed(float(contrast(why.word_scores[:, place], *pair))))
    value, scorer = short(why.values[place]), why.model.scorer
    if isinstance(scorer, variants.Gaussian):
        logs = difference(*why.word_scores[list(pair), place])
        return p(f"Its value here is {value}. The logs of the two heights: ", logs)
    if why.values[place] == 1 or ignores_repeats(why.model):
        return None
    return p(f"Its value in your text is {value}, so its bar is {value} times that: ", pull)


def texts_counted(model: Model, column: int, place: int, palette: Palette) -> Html:
    excerpts, more = taught_by(model.features, column, place, MOST_TEXTS)
    if not excerpts:
        return small("In none of this class's training texts.")
    items = [tag("li", marked(one), dir="auto") for one in excerpts]
    listed = tag("ul", items, css="quiet", style=palette.style(model.classes[place]))
    return join(listed, small(f"and {plural(more, 'more text')}") if more else None)


def marked(part: Excerpt) -> Html:
    if not part.tokens:
        late = f" (it comes after the first {MOST_SEARCHED:,} characters)"
        return join(quote(part.text, 80), late)
    shown = join((tag("mark", t) if hit else t[:40] for t, hit in part.tokens), between=part.glue)
    return join("… " * part.starts_late, shown, " …" * part.ends_early)


def prior(model: Model, palette: Palette, pair: Pair) -> Html:
    gap = b(signed(float(contrast(model.scorer.bias, *pair))))
    if not model.has_prior:
        return card("The bias is learnt with the weights. It is the score of an empty text: ", gap)
    rule = "texts in the class / all training texts" if model.recipe.prior is None else "set by you"
    each = (
        div("P(", palette.chip(model.classes[at]), ") = ", prior_fraction(model, at), css="sum")
        for at in reversed(pair)
    )
    ratio = join((prior_fraction(model, place) for place in pair), between=" ÷ ")
    title = p(b("The prior"), " ", span(rule, css="quiet"))
    return card(title, side_by_side(*each), div("log prior = ln(", ratio, ") = ", gap, css="sum"))


def absent_words(why: Explanation, palette: Palette, pair: Pair) -> Html:
    assert isinstance(why.model.scorer, variants.WholeVocabulary)
    pulls = contrast(why.model.scorer.absent, *pair)
    pulls[why.columns] = 0
    loudest = [column for column in largest(np.abs(pulls), 8).tolist() if pulls[column]]
    names = why.model.features.names(loudest)
    each = (span(token(n), " ", signed(pulls[c]), " ") for n, c in zip(names, loudest, strict=True))
    rule = "1 − P(word | class)" if why.model.fractions else "the height of its bell curve at zero"
    return card(
        p(f"Each word that is not in your text multiplies in {rule}. The loudest absences:"),
        div(each, css="tokens"),
        small("Above zero favours ", palette.chip(why.model.classes[pair[0]]), "."),
    )
