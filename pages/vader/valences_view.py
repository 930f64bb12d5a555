"""VADER word by word, beside the trained model's bars for the same words."""

from dataclasses import dataclass

import numpy as np

from nbcore import vader
from nbcore.features import Vector
from nbcore.model import Explanation
from nbcore.questions.inspection import largest
from nbcore.vader.rules import RULES, Token
from nbcore.vader.scoring import NORMALISER, Reading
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
    table,
    token,
)
from pages.common.numbers import number, plural, signed
from pages.common.pipeline import Pipeline
from pages.common.views.arithmetic import opened
from pages.common.views.bars import Bar, Side, bars
from pages.common.views.prediction import MOST_BARS, said, word_bars
from pages.common.wording import value_name

VALENCE, EMPHASIS = "valence:", "emphasis"  # what can be picked
MOST_SENTENCES = 100
LONG = 500  # characters; a longer text is also shown sentence by sentence


def model_name(pipeline: Pipeline) -> str:
    recipe = pipeline.recipe
    return "Naive Bayes" if recipe.kind.naive_bayes else value_name("classifier", recipe.classifier)


def vader_said(pipeline: Pipeline, compound: float, cut: float) -> Html:
    name = getattr(pipeline.polarity, vader.verdict(compound, cut))
    chip = pipeline.palette.chip(name) if name else span("neutral", css="chip")
    return join(signed(compound, 4), " ", chip)


def _sides(pipeline: Pipeline) -> tuple[Side, Side]:
    palette, polarity = pipeline.palette, pipeline.polarity
    return Side.of(palette, polarity.negative), Side.of(palette, polarity.positive)


def _headline(name: str, verdict: Html) -> Html:
    return join(p(name, css="label"), div(span(verdict, css="big", role="status"), css="verdict"))


def both_ways(
    pipeline: Pipeline,
    read: Reading,
    why: Explanation,
    cut: float,
    pick: str | None,
    pickable: bool,
) -> Html:
    # VADER's answer to the model's first bar, which also keeps the two lists of words level.
    start = [Bar("prior", 0, "base", note="it has none")] * pipeline.model.has_prior
    rules = [
        _headline("VADER", vader_said(pipeline, read.compound, cut)),
        bars(start + _valence_bars(read, pickable), *_sides(pipeline), chosen=pick),
        _squeezed(read),
    ]
    counts = [
        _headline(model_name(pipeline), said(why, pipeline.palette)),
        word_bars(why, pipeline.palette, chosen=pick, pickable=pickable),
    ]
    inside = _opened(read, pick) or opened(why, pipeline.palette, pick)
    return join(div(side_by_side(rules, counts), css="both-ways"), inside)


def _valence_bars(read: Reading, pickable: bool) -> list[Bar]:
    def bar(place: int) -> Bar:
        word = read.tokens[place]
        note = ", ".join(dict.fromkeys(step.rule for step in word.steps))
        if word.lexicon is None:
            note = f"rule: {rule}" if (rule := _rule_set_off(read, place)) else ""
        label = [word.emoji, token(word.text)]
        pick = f"{VALENCE}{place}" if pickable else None
        return Bar(label, word.valence, pick=pick, note=note, was=word.lexicon if note else None)

    sizes = np.array([abs(word.valence) + bool(word.steps) / 1e6 for word in read.tokens])
    shown = list(range(len(sizes)))
    if len(sizes) > MOST_BARS + 1:
        shown = sorted(place for place in largest(sizes, MOST_BARS).tolist() if sizes[place])
    rows = list(map(bar, shown))
    if rest := len(sizes) - len(shown):
        others = read.valence_sum - sum(row.value for row in rows)
        rows.append(Bar(plural(rest, "other word"), others, "rest"))
    if read.emphasis:
        rows.append(Bar("! and ?", read.emphasis, "rest", EMPHASIS * pickable or None, "emphasis"))
    return [*rows, Bar("total", read.total, "total")]


def _rule_set_off(read: Reading, place: int) -> str | None:
    """The rule that this very word applied to another. Only the first “but” reaches far."""
    word, near = read.tokens[place].text.lower(), read.tokens[max(place - 2, 0) : place + 4]
    if word == "but":
        is_first = all(other.text.lower() != "but" for other in read.tokens[:place])
        near = read.tokens if is_first else ()
    steps = (step for other in near for step in other.steps)
    return next((step.rule for step in steps if word in step.trigger.lower().split()), None)


def _squeezed(read: Reading) -> Html:
    total = number(round(read.total, 9))
    formula = fraction(total, f"√({total.lstrip('−')}² + {NORMALISER})")
    return div("compound = ", formula, " = ", b(signed(read.compound, 4)), css="sum")


def _opened(read: Reading, pick: str | None) -> Html | None:
    words = {f"{VALENCE}{place}": word for place, word in enumerate(read.tokens)}
    if pick in words:
        inside = _history(words[pick])
    elif pick == EMPHASIS and read.emphasis:
        inside = p(
            "Each “!” adds 0.292, up to four of them. Two or three “?” add 0.18 each, and more "
            "add 0.96 in all. Emphasis takes the side of the words' sum, "
            f"{signed(read.valence_sum)}, so here it is ",
            b(signed(read.emphasis)),
            ".",
        )
    else:
        return None
    return div(card(inside), css="opened")


def _history(word: Token) -> Html:
    name = b(token(word.text))
    emoji = small("VADER reads ", word.emoji, " as the words of its name.") if word.emoji else None
    if word.lexicon is None:
        unrated = (
            " has no valence of its own in VADER, so it adds nothing, though a rule may use it."
        )
        if vader.in_lexicon(word.text):
            unrated = " is in the lexicon, but VADER takes it for a modifier here: it adds nothing."
        return join(p(name, unrated), emoji)
    rows: list[list[Content]] = [
        ["lexicon", "", "The mean of ten people's ratings, from −4 to 4.", signed(word.lexicon)]
    ]
    rows += [
        [step.rule, token(step.trigger), RULES[step.rule], signed(step.after)]
        for step in word.steps
    ]
    header = ["Step", "Set off by", "What it does", "Valence"]
    return join(p(name), emoji, table(header, rows, "A word's valence, rule by rule", "rules"))


@dataclass(frozen=True)
class LongText:
    sentences: list[str]
    scores: Vector  # VADER's, of each sentence
    compound: float  # and of the whole
    why: Explanation

    @property
    def strongest(self) -> list[int]:
        return largest(np.abs(self.scores), MOST_SENTENCES).tolist()


def by_sentence(
    pipeline: Pipeline, text: LongText, cut: float, chosen: int, pickable: bool
) -> Html:
    """A long text's score, beside the mean of its sentences."""
    sentences, scores = text.sentences, text.scores
    rows = [
        Bar(quote(sentences[place], 90), scores[place], pick=str(place) if pickable else None)
        for place in sorted(text.strongest)
    ]
    headlines = (
        _headline("VADER, on the whole text", vader_said(pipeline, text.compound, cut)),
        _headline("Mean of its sentences", vader_said(pipeline, float(scores.mean()), cut)),
        _headline(model_name(pipeline), said(text.why, pipeline.palette)),
    )
    listed = bars(rows, *_sides(pipeline), chosen=str(chosen))
    some = f" The {MOST_SENTENCES} strongest are shown." * (len(sentences) > MOST_SENTENCES)
    mean = fraction(number(round(scores.sum(), 9)), len(scores))
    summed = " The whole text's score sums its words, so length tends to drive it to ±1."
    return join(
        div(map(div, headlines), css="whole-text"),
        div(listed, css="teachers sentences", tabindex=0, role="region", aria_label="Sentences"),
        small(f"The mean of {plural(len(scores), 'sentence')}: ", mean, ".", some, summed),
        p(f"Sentence {chosen + 1:,}: “", quote(sentences[chosen], LONG), "”"),
    )
