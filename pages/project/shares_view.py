"""Shares as bars with their intervals. The page and the report both show these."""

from collections.abc import Mapping

import numpy as np

from nbcore.coding.shares import ClassShare, corrected_shares, trust
from nbcore.coding.study import Study
from nbcore.corpus import Indices
from pages.common.markup import (
    Content,
    Html,
    b,
    card,
    div,
    fraction,
    join,
    opens,
    p,
    quote,
    small,
    span,
    tag,
    token,
)
from pages.common.numbers import percent, plural, signed
from pages.common.palette import Palette

MOST_IN_A_GROUP = 8
MOST_PORTRAITS, WORDS, TEXTS = 12, 8, 3
FEW = 10  # random labels in a group
NO_SHARE = "No random label here, so no share."


def largest_first(study: Study) -> list[str]:
    return sorted(study.shares, key=lambda name: -study.shares[name].share)


def interval(each: ClassShare, digits: int = 1) -> str:
    if each.low == each.high:
        return "exact"
    return f"{percent(each.low, digits)} to {percent(each.high, digits)}"


def whole(study: Study, palette: Palette, chosen: str | None = None) -> Html:
    """With `chosen`, even an empty one, each bar is a button that opens its arithmetic."""
    size, end = len(study.labelling.texts), max(each.high for each in study.shares.values())

    def line(name: str) -> Html:
        each = study.shares[name]
        counted = f"counted: {percent(study.counted[name] / size)}" if _is_estimate(study) else None
        cells = _bar(name, each, end, palette), span(counted, css="quiet counted")
        if chosen is None:
            return div(cells, css="share")
        inside = div(_arithmetic(study, name, palette), css="opened") if name == chosen else None
        return join(opens(name, cells, chosen=name == chosen, css="share"), inside)

    return div(map(line, largest_first(study)), css="share-chart")


def in_a_sentence(study: Study) -> Content:
    name = largest_first(study)[0]
    each, size = study.shares[name], len(study.labelling.texts)
    of = b(percent(each.share, 0)), f" of the {size:,} texts are “", quote(name, 60), "”"
    if not _is_estimate(study):
        return of, ". Every text has a label, so there is no margin of error."
    sure = f" (95% interval: {interval(each, 0)}). "
    return "About ", of, sure, "Such an interval holds the true share 19 times in 20."


def why_counting_differs(study: Study) -> str | None:
    if not _is_estimate(study):
        return None
    return (
        "Report the bold figures. “Counted” takes the model at its word, and differs because its "
        "mistakes do not cancel out, most of all in small classes; the shares correct that with "
        f"{plural(len(study.labelling.sample), 'random label')}."
    )


def by_group(study: Study, groups: Mapping[str, Indices], palette: Palette) -> Html:
    names = largest_first(study)
    shown = names[:MOST_IN_A_GROUP]
    found = {
        g: corrected_shares(study.labelling, study.forecast, rows) for g, rows in groups.items()
    }
    end = max(
        (shares[name].high for shares in found.values() if shares for name in shown), default=1
    )

    def panel(group: str) -> Html:
        rows, shares = groups[group], found[group]
        drawn = len(np.intersect1d(rows, study.labelling.sample))
        about = plural(len(rows), "text"), f", {drawn:,} in the sample"
        lines = [div(_bar(n, shares[n], end, palette, 0), css="share") for n in shown if shares]
        is_rough = drawn < FEW and any(each.low < each.high for each in shares.values())
        chart = div(lines, css="share-chart") if shares else small(NO_SHARE)
        caution = small("So few labels say little.") if is_rough else None
        return card(p(b(quote(group, 60)), " ", span(about, css="quiet")), chart, caution)

    only = f" Only the {len(shown)} largest classes are shown." if shown != names else None
    return join(
        div(map(panel, groups), css="groups"),
        small("Where two groups' intervals overlap a lot, the difference may be chance.", only),
    )


def portraits(study: Study, palette: Palette) -> Html:
    names = [name for name in largest_first(study) if name in study.model.classes]
    cards = (card(_portrait(study, name, palette)) for name in names[:MOST_PORTRAITS])
    return div(cards, css="groups")


def _portrait(study: Study, name: str, palette: Palette) -> Content:
    texts, words = study.labelling.texts, study.telling(name, WORDS)
    typical = (tag("li", quote(texts[row], 140)) for row in study.typical(name, TEXTS))
    return p(palette.chip(name)), div(map(token, words), css="tokens"), tag("ul", typical)


def _bar(name: str, each: ClassShare, end: float, palette: Palette, digits: int = 1) -> Content:
    scale = 100 / (end or 1)
    whisker = f"left:{each.low * scale:.1f}%;width:{(each.high - each.low) * scale:.1f}%"
    track = span(
        span(css="fill", style=f"width:{each.share * scale:.1f}%"),
        span(css="whisker", style=whisker) if each.low < each.high else None,
        css="range",
        style=palette.style(name),
    )
    figures = b(percent(each.share, digits)), span(interval(each, digits), css="quiet")
    return span(quote(name, 40)), track, figures


def _arithmetic(study: Study, name: str, palette: Palette) -> Html:
    labelling, share = study.labelling, study.shares[name].share
    place, sample = labelling.classes.index(name), labelling.sample
    hits = int((labelling.ids[sample] == place).sum())
    alone, expected = hits / len(sample), study.forecast.probabilities[:, place]
    weight, gap = trust(labelling, study.forecast), expected.mean() - expected[sample].mean()
    counted = fraction(hits, len(sample))
    steps = [div("In the random sample: ", counted, " = ", percent(alone, 2), css="sum")]
    if _is_estimate(study) and weight:
        correction = (
            f"The model expects {percent(expected.mean(), 2)} in the whole sheet, and "
            f"{percent(expected[sample].mean(), 2)} in the sample. Believed with a weight of "
            f"{weight:.2f}, that gap moves the share by {signed(100 * weight * gap, 2)} points."
        )
        steps.append(p(correction))
    if abs(rest := share - alone - weight * gap) >= 5e-5:
        added = signed(100 * rest, 2)
        steps.append(p(f"No share can be below its labelled rows, which adds {added}."))
    beyond = name not in largest_first(study)[:MOST_PORTRAITS]
    portrait = _portrait(study, name, palette) if beyond else None
    return card(steps, p("The share is ", b(percent(share, 2)), "."), portrait)


def _is_estimate(study: Study) -> bool:
    return len(study.labelling.labelled) < len(study.labelling.texts)
