"""One prediction: the verdict, the sentence in colour, and a bar for each word."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from nbcore import vader
from nbcore.classifiers import variants
from nbcore.explain import contrast
from nbcore.model import Explanation
from nbcore.questions.inspection import ignores_repeats, largest, token_shares, total
from nbcore.tokens import GONE
from nbcore.vader.polarity import Polarity
from pages.common.markup import Content, Html, b, div, join, notice, opens, small, span, token
from pages.common.numbers import percent, plural, signed
from pages.common.palette import Palette
from pages.common.views.bars import Bar, Side, bars, log_size
from pages.common.views.outcomes import MOST_CLASSES, what_happened

Pair = tuple[int, int]

MOST_BARS = 12
MOST_TOKENS = 300
PRIOR, ABSENT, WORD = "prior", "absent", "word:"  # what can be picked
NO_VERDICT = {"tie": "a tie", "all_zero": "every class is zero", "infinite": "zero counts"}


def leading_pair(why: Explanation, palette: Palette) -> Pair:
    """The two classes that the bars lie between."""
    return palette.pair(why.model.classes, why.ranking)


def pair_with(why: Explanation, palette: Palette, wanted: Iterable[str | None]) -> Pair:
    """The leading class, and the first of `wanted` that is another; failing that, the runner-up."""
    classes, (leader, *rivals) = why.model.classes, why.ranking
    asked = [at for name in wanted for at in rivals if classes[at] == name]
    return palette.pair(classes, [leader, *asked, *rivals])


def _needs_log_scale(why: Explanation) -> bool:
    """A bell curve with next to no variance gives one word a billion times another's pull."""
    return isinstance(why.model.scorer, variants.Gaussian)


def said(why: Explanation, palette: Palette) -> Html:
    """The verdict in a few words, to stand inside a sentence."""
    if why.label is None or not why.probabilities:
        return palette.chip(why.label)
    return join(percent(why.probabilities[why.label]), " ", palette.chip(why.label))


def verdict(
    why: Explanation, palette: Palette, beside: Content = None, plainly: bool = False
) -> Html:
    if why.label is None:
        headline = join("No verdict: ", NO_VERDICT[why.outcome])
    else:
        headline = said(why, palette)
    top = div(span(headline, css="big", role="status"), beside, css="verdict")
    if plainly and why.outcome == "prior_only":
        return join(top, _shares(why, palette), notice("The model knows no word of this text."))
    return join(top, _shares(why, palette), what_happened(why, palette))


def vader_score(compound: float, polarity: Polarity, palette: Palette) -> Html:
    name = getattr(polarity, vader.verdict(compound))
    return span("VADER: ", b(signed(compound, 2)), " ", palette.chip(name) if name else "neutral")


def _shares(why: Explanation, palette: Palette) -> Html | None:
    if why.outcome == "infinite":
        return None
    if not why.probabilities:
        return small("This model's scores are not probabilities, so none is shown.")
    leaders = {why.model.classes[place] for place in why.ranking[:MOST_CLASSES]}
    shares = [(n, _possible(why, n)) for n in reversed(palette.order) if n in leaders]
    parts = (span(style=f"{palette.style(n)};width:{share:.1%}") for n, share in shares if share)
    others = len(why.model.classes) - len(shares)
    legend = [span(palette.key(name), " ", percent(share)) for name, share in shares]
    legend += [span(f"and {others} more")] * bool(others)
    return join(div(parts, css="shares"), div(legend, css="legend"))


def _possible(why: Explanation, name: str) -> float:
    """A class's probability. It is 0 only if a zero made it so, and never by underflow."""
    if share := why.probabilities[name]:
        return share
    possible = math.isfinite(why.log_scores[name]) and why.scores.max() < np.inf
    return math.ulp(0) * possible


def sentence(
    why: Explanation,
    palette: Palette,
    chosen: str | None = None,
    pickable: bool = True,
    pair: Pair | None = None,
) -> Html:
    """Each token, tinted by the class that it pulls towards."""
    first, second = pair or leading_pair(why, palette)
    shares = token_shares(why, contrast(why.word_scores, first, second))[:MOST_TOKENS]
    size = log_size if _needs_log_scale(why) else abs
    strongest = max([size(1), *(size(share) for share in shares if share and math.isfinite(share))])
    known = set(why.terms)

    def tinted(raw: str, final: str, share: float | None) -> Html:
        if share is None:
            return token(raw, "removed") if final == GONE else token(final, "unknown")
        towards = why.model.classes[first if share > 0 else second]
        strength = min(1, size(share) / strongest) if math.isfinite(share) else 1
        style = f"{palette.style(towards)};--strength:{strength:.2f}"
        word = span(
            final, css="token tinted" if math.isfinite(share) else "token zero", style=style
        )
        if final not in known or not pickable:
            return word
        return opens(
            WORD + final, word, chosen=WORD + final == chosen, style="padding:0", tabindex=-1
        )

    left_out = len(why.trace.raw) - len(shares)
    tokens = map(tinted, why.trace.raw, why.trace.final, shares)
    more = span(f"and {plural(left_out, 'more token')}", css="quiet") if left_out else None
    return div(tokens, more, css="tokens sentence", dir="auto", tabindex=0 if left_out else None)


def word_bars(
    why: Explanation,
    palette: Palette,
    waterfall: bool = False,
    chosen: str | None = None,
    before: Explanation | None = None,
    pickable: bool = True,
    pair: Pair | None = None,
    prefix: str = "",  # of every pick, where one picture holds several models
) -> Html:
    """The bias, each word and the absent words: they add up to the gap between two classes."""
    pair = pair or leading_pair(why, palette)
    rows = evidence(why, pair, before, pickable)
    if prefix:
        rows = [replace(row, pick=row.pick and prefix + row.pick) for row in rows]
    if not math.isnan(gap := total(why.scores, *pair)):
        rows.append(Bar("total", gap, "total"))
    return between(pair, rows, why, palette, chosen, waterfall)


def between(
    pair: Pair,
    rows: list[Bar],
    why: Explanation,
    palette: Palette,
    chosen: str | None = None,
    waterfall: bool = False,
) -> Html:
    """Bars between two of a model's classes, the first on the right."""
    right, left = (Side.of(palette, why.model.classes[place]) for place in pair)
    return bars(rows, left, right, waterfall, chosen, log_scale=_needs_log_scale(why))


def evidence(
    why: Explanation, pair: Pair, before: Explanation | None = None, pickable: bool = True
) -> list[Bar]:
    pulls = contrast(why.word_scores, *pair)
    earlier = _pulls_before(before, [why.model.classes[place] for place in pair])

    def bar(key: str, label: Content, value: float, kind: str = "") -> Bar:
        was = earlier.get(key)
        moved = was is not None and not math.isclose(was, value, abs_tol=5e-4)
        return Bar(label, float(value), kind, key if pickable else None, was=was if moved else None)

    rows = {}
    shown = largest(np.abs(pulls), MOST_BARS if len(pulls) > MOST_BARS + 1 else len(pulls))
    for place in shown.tolist():
        term, times = why.terms[place], 1 if ignores_repeats(why.model) else why.counts[place]
        name = token(term, "zero" if math.isinf(pulls[place]) else "")
        rows[term] = bar(WORD + term, [name, f" ×{times}" if times > 1 else None], pulls[place])
    few_unknown = len(rows) + len(why.unknown) <= MOST_BARS + 1
    for term in why.unknown if few_unknown else ():
        rows[term] = Bar(token(term, "unknown"), 0, note="unknown: adds nothing")
    ordered = [rows[term] for term in why.reading_order if term in rows]
    if rest := len(pulls) - len(shown):
        others = np.delete(why.word_scores, shown, axis=1).sum(axis=1)
        ordered.append(Bar(plural(rest, "other word"), total(others, *pair), "rest"))
    if why.unknown and not few_unknown:
        ordered.append(Bar(plural(len(why.unknown), "unknown word"), 0, "rest", note="add nothing"))
    if why.absent_scores is not None:
        label = plural(why.model.features.size - len(why.terms), "absent word")
        ordered.append(bar(ABSENT, label, float(contrast(why.absent_scores, *pair)), "rest"))
    if why.model.has_prior or why.bias.any():
        label = "prior" if why.model.has_prior else "bias"
        ordered.insert(0, bar(PRIOR, label, float(contrast(why.bias, *pair)), "base"))
    return ordered


def _pulls_before(before: Explanation | None, names: list[str]) -> dict[str, float]:
    if before is None or not set(names) <= set(before.model.classes):
        return {}
    first, second = map(before.model.classes.index, names)
    pulls = contrast(before.word_scores, first, second).tolist()
    words = {WORD + term: pull for term, pull in zip(before.terms, pulls, strict=True)}
    return words | {PRIOR: float(contrast(before.bias, first, second))}
