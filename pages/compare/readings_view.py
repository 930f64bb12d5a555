"""How each model read one text: by its weights, or by taking words away."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from nbcore.model import Explanation
from nbcore.neural.ablation import Ablation, Removal
from nbcore.neural.results import Reading
from nbcore.neural.scorers import NO_OPINION
from nbcore.questions.inspection import largest
from pages.common.markup import (
    Content,
    Html,
    b,
    card,
    div,
    join,
    opens,
    p,
    quote,
    side_by_side,
    small,
    span,
    table,
    token,
)
from pages.common.model_names import NAIVE_BAYES, name_of
from pages.common.numbers import percent, signed
from pages.common.palette import GREY, Palette
from pages.common.views import prediction
from pages.common.views.arithmetic import opened
from pages.common.views.bars import Bar, Side, bars
from pages.common.views.prediction import MOST_BARS, pair_with, word_bars

MOST_PHRASES = 8
MOST_UNKNOWN = 6
BY_REMOVAL = f"{NAIVE_BAYES} without"  # the picks that take Naive Bayes apart too


def said(key: str, ablation: Ablation, palette: Palette) -> Html:
    if key == "vader":
        label = "neutral" if ablation.label == NO_OPINION else palette.chip(ablation.label)
        return join(label, f" compound {signed(_compound(ablation), 2)}")
    if ablation.label is None:
        return palette.chip(None)
    return join(percent(ablation.probabilities[ablation.label]), " ", palette.chip(ablation.label))


def panel(key: str, verdict: Content, *content: Content, css: str = "") -> Html:
    """One model's place in a grid of `rivals`."""
    return div(p(b(name_of(key))), p(verdict), content, css=f"card {css}".strip())


def weight_panels(
    whys: Mapping[str, Explanation], palette: Palette, pick: str | None
) -> dict[str, Html]:
    """A pick is a model's key, a space, and one of its bars. It opens under that model's row."""

    # One pair for every panel, but for a model whose verdict lies outside it.
    votes = Counter(why.model.classes[at] for why in whys.values() for at in why.ranking[:2])
    favourites = [name for name, _ in votes.most_common(2)]
    is_open = (pick or "").startswith(BY_REMOVAL)
    offer = small(opens(BY_REMOVAL, "Remove words instead", chosen=is_open, css="onward"))

    def one(key: str, why: Explanation) -> Html:
        kind = "votes" if why.model.recipe.kind.votes else "a margin"
        caution = span(f" {kind}, not a probability", css="quiet") if why.model.is_margin else None
        pair = pair_with(why, palette, favourites)
        drawn = word_bars(why, palette, chosen=pick, pair=pair, prefix=f"{key} ")
        owner, _, bar = (pick or "").partition(" ")
        working = opened(why, palette, bar, pair) if owner == key else None
        verdict = [prediction.said(why, palette), caution]
        return join(panel(key, verdict, drawn, offer if key == NAIVE_BAYES else None), working)

    return {key: one(key, why) for key, why in whys.items()}


def removal_panel(
    key: str, reading: Reading, palette: Palette, pick: str | None, stale: bool = False
) -> Html:
    """A pick is a model's key, " without:", and the place of one of its removals."""
    ablation = reading.ablation
    changes = np.array([_change(key, removal) for removal in ablation.removals])
    shown = sorted(largest(np.abs(changes), MOST_BARS).tolist())
    picks = {f"{key} without:{at}": at for at in shown}
    rows = [
        Bar(token(ablation.removals[at].text), changes[at], pick=to) for to, at in picks.items()
    ]
    drawn = bars(rows, *_sides(ablation.towards, palette), chosen=pick, digits=2) if rows else None
    notes = map(small, _notes(reading, len(changes) - len(shown)))
    working = _working(key, ablation, picks[pick], palette) if pick in picks else None
    verdict = said(key, ablation, palette)
    return join(panel(key, verdict, drawn, notes, css="stale" * stale), working)


def _compound(ablation: Ablation) -> float:
    return 2 * ablation.probabilities[ablation.towards] - 1


def _change(key: str, removal: Removal) -> float:
    return 2 * removal.probability_change if key == "vader" else removal.log_odds_change


def _sides(towards: str, palette: Palette, many: str = "the others") -> tuple[Side, Side]:
    others = [name for name in palette.order if name != towards]
    left = Side(many, GREY) if len(others) > 1 else Side.of(palette, others[0])
    return left, Side.of(palette, towards)


def _notes(reading: Reading, left_out: int) -> list[Content]:
    notes: list[Content] = []
    if part := reading.ablation.shortest:
        what = "Shortest part" if part.exact else "Shortest part found"
        notes.append([f"{what} with this verdict: “", b(quote(part.text, 80)), "”"])
    if reading.cut is not None:
        notes.append(b(f"Cut short: it reads only the first {reading.cut:,} characters."))
    if reading.ablation.words_per_removal > 1:
        notes.append(f"Words were removed {reading.ablation.words_per_removal} at a time.")
    if left_out:
        notes.append(f"Smaller bars left out: {left_out}.")
    if unknown := reading.unknown_words[:MOST_UNKNOWN]:
        notes.append(["Never saw ", join((token(w, "unknown") for w in unknown), between=" ")])
    return notes


def _working(key: str, ablation: Ablation, at: int, palette: Palette) -> Html:
    removal, whole = ablation.removals[at], ablation.probabilities[ablation.towards]
    change = _change(key, removal)
    if key == "vader":
        what: Content = "The compound score"
        figures = signed(_compound(ablation)), signed(_compound(ablation) - change)
        step = "The difference is "
    else:
        what = ["P(", palette.chip(ablation.towards), ")"]
        rest = min(1, max(0, whole - removal.probability_change))
        possible = any(ablation.probabilities.values())
        figures = percent(whole, 2) if possible else "0/0", percent(rest, 2)
        step = "As log-odds, ln(P ÷ (1 − P)), the difference is "
    both = [f" is {figures[0]} with ", token(removal.text), f" and {figures[1]} without. "]
    return div(card(p(b(name_of(key))), p(what, both, step, b(signed(change)), ".")), css="opened")


def insides(readings: Mapping[str, Reading], palette: Palette) -> Html:
    """What only some models can show."""
    views = (view(one, palette) for one in readings.values() for view in (_phrases, _neighbours))
    return side_by_side(*filter(None, views))


def _phrases(reading: Reading, palette: Palette) -> Html | None:
    if not reading.phrases:
        return None
    rows = [Bar(token(one.text), one.push) for one in reading.phrases[:MOST_PHRASES]]
    return join(
        p("Phrases that fired the convolutional network's filters", css="label"),
        bars(rows, *_sides(reading.ablation.towards, palette, "its closest rival"), digits=2),
        small("Each filter keeps its best match. A bar is what a phrase adds to the log-odds."),
    )


def _neighbours(reading: Reading, palette: Palette) -> Html | None:
    if not reading.neighbours:
        return None
    rows = [
        [
            [quote(one.text, 110), " ", palette.chip(one.label)],
            f"{one.similarity:.2f}",
            span(quote(", ".join(one.shared_words), 40) or "none", css="quiet"),
        ]
        for one in reading.neighbours
    ]
    return join(
        p("The nearest training texts, by pretrained embedding", css="label"),
        table(["Text", "Cosine", "Shared words"], rows, "Nearest training texts", css="prose"),
        small("A bag of words could match them only by the words that they share with yours."),
    )
