"""The experiments on negation, word order and words that are counted twice."""

import math

from nbcore.evaluate.mcnemar import gap
from nbcore.model import Explanation, Model
from nbcore.questions.assumptions import Repair
from nbcore.questions.correlation import WordPair
from nbcore.questions.inspection import total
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
    side_by_side,
    small,
    span,
    table,
    tag,
    token,
)
from pages.common.numbers import from_log, percent, plural, signed
from pages.common.palette import Palette
from pages.common.views.arithmetic import MOST_TEXTS
from pages.common.views.bars import Bar, Side, bars
from pages.common.views.prediction import between, leading_pair, said, sentence

REPAIR, PAIR = "repair:", "pair:"  # what can be picked
NO_PAIRS = (
    "No two single words of this vocabulary share a class's texts more often than "
    "independence assumes. Try a larger corpus, such as the news sample."
)


def repair_table(
    tried: list[Repair],
    whys: dict[str, list[Explanation]],
    palette: Palette,
    now: str | None,
    held_out: bool,
) -> Html:
    """A row for each repair, which is a button. `whys` has a column of verdicts for each title."""

    def line(repair: Repair, *explained: Explanation) -> list[Content]:
        name = opens(REPAIR + repair.name, repair.name, chosen=repair.name == now, css="choice")
        verdicts = [said(why, palette) for why in explained]
        moved = gap(repair.metrics, tried[0].metrics)
        counts = f" fixes {moved.only_first:,}, breaks {moved.only_second:,}"
        change = [b(signed(100 * moved.lead, 1)), span(counts, css="quiet")]
        right = percent(repair.metrics.accuracy)
        return [name, *verdicts, right, None if repair is tried[0] else change]

    score = "Held-out accuracy" if held_out else "Training accuracy"
    header = ["Repair", *whys, score, "Change, in points"]
    spare = set(range(2, len(header))) - {header.index(score)}
    rows = map(line, tried, *whys.values())
    return table(header, rows, "Repairs for negation", "repairs", spare)


def order_table(
    why: Explanation, others: dict[str, Explanation], log: float, palette: Palette, pick: str | None
) -> Html:
    """`others` are the same words in other orders; `log` is ln of how many orders there are."""
    model, pair = why.model, leading_pair(why, palette)
    rows = [
        [name, sentence(each, palette, pick, each is why, pair), said(each, palette)]
        for name, each in ({"As typed": why} | others).items()
    ]
    ways = b(f"{math.exp(log):,.0f}" if log < 20 else from_log(log))
    bags = (dict(zip(one.terms, one.counts, strict=True)) for one in (why, *others.values()))
    as_typed, *reordered = bags
    if log < 0.1:
        moral: Content = "There is only one way to order this text. Type a few more words."
    elif model.recipe.ngram_range[1] == 1 and not model.recipe.negation:
        same = "The bag is the same for them all."
        if any(bag != as_typed for bag in reordered):
            same = "Only the tokenizer's cuts differ here: a bag has no order."
        moral = ["These words can stand in ", ways, " orders. ", same]
    else:
        moral = [
            ["These words can stand in ", ways, " orders. With these settings the model sees a "],
            "little of that, but only through the n-grams and marks that it met in training.",
        ]
    return join(table(["Order", "Tokens", "Verdict"], rows, "Word orders", "orders"), p(moral))


def repeats(why: Explanation, each: dict[int, Explanation | None], palette: Palette) -> Html:
    """The text said several times over: the same evidence, and what the model makes of it."""
    pair = leading_pair(why, palette)
    rows = [
        Bar([f"×{times}: ", said(again, palette)], total(again.scores, *pair))
        for times, again in each.items()
        if again
    ]
    title = p("Your text, said again and again", css="label")
    cut = small("More repeats of so long a text are left out.") if None in each.values() else None
    return div(title, between(pair, rows, why, palette), cut, css="wide-labels")


def pair_key(pair: WordPair) -> str:
    return f"{PAIR}{pair.place} {pair.columns}"


def pair_choices(title: str, pairs: list[WordPair], model: Model, chosen: WordPair) -> Html | None:
    buttons = [
        opens(
            pair_key(pair),
            join((quote(word, 24) for word in model.features.names(pair.columns)), between=" + "),
            chosen=pair_key(pair) == pair_key(chosen),
            css="choice",
        )
        for pair in pairs
    ]
    return div(span(title, css="quiet"), buttons, css="tokens") if pairs else None


def joint_frequency(pair: WordPair, model: Model, palette: Palette, clue: Content) -> Html:
    """How often two words really come together in a class, beside how often the model assumes."""

    def share(kind: str, working: Html, value: float, css: str = "") -> Bar:
        return Bar([kind, " ", working, " = ", b(percent(value, 2))], value, css)

    name = model.classes[pair.place]
    first, second = model.features.names(pair.columns)
    shares = [fraction(count, pair.texts) for count in pair.each]
    rows = [
        share("assumed", join(shares, between=" × "), pair.assumed, "rest"),
        share("observed", fraction(pair.both, pair.texts), pair.observed),
    ]
    title = ["Share of ", palette.chip(name), " texts with both words"]
    chance = " So few texts could be chance." if pair.both < 5 else None
    texts = (model.features.bag.corpus.texts[row] for row in pair.rows[:MOST_TEXTS])
    listed = tag("ul", (tag("li", quote(text, 120)) for text in texts))
    summary = tag("summary", plural(pair.both, "text"), " with both")
    return card(
        div(bars(rows, None, Side(title, palette.colour(name))), css="wide-labels joint"),
        p(
            ["Of this class's ", plural(pair.each[0], "text"), " with ", token(first), ", "],
            [pair.both, " also had ", token(second), ": "],
            [b(f"{pair.observed / pair.assumed:,.1f} times"), " what independence assumes."],
            chance,
        ),
        clue,
        tag("details", summary, listed, css="quiet"),
    )


def second_clue(
    words: list[str], alone: Explanation, together: Explanation, palette: Palette
) -> Html | None:
    first, second = words
    if not {first, second} <= set(together.terms):  # a stem or a NOT_ mark cannot be typed back
        return None
    return side_by_side(
        p(token(first), " alone: ", said(alone, palette)),
        p("with ", token(second), " as fresh evidence: ", said(together, palette)),
    )
