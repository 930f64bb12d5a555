"""The "Try this" experiments on products that reach zero. Each note is computed."""

from itertools import cycle, islice

from pages.common.experiments import Moment, on_a_found_text
from pages.common.markup import Content
from pages.common.notes import listed, verdict
from pages.common.numbers import from_log
from pages.naive.assumptions import with_smoothing

MOST_FRIENDS = 8  # words that a veto must overrule


def _both_alphas(now: Moment, text: str) -> tuple[Moment, Moment]:
    """The text without smoothing and with it, as the page's two cards have it."""
    smoothed = with_smoothing(now.pipeline)
    return Moment(smoothed.but(alpha=0), text), Moment(smoothed, text)


def _one_veto(now: Moment) -> str | None:
    """A text that a class wins with smoothing, and loses to its last word without."""
    bare, smoothed = (moment.pipeline for moment in _both_alphas(now, ""))
    for veto in smoothed.examples.vetoes:
        victim = smoothed.model.classes[veto.place]
        for friends in range(3, MOST_FRIENDS + 1):
            text = " ".join([*islice(cycle(veto.friends), friends), veto.word])
            if smoothed.explain(text).label == victim:
                why = bare.explain(text)
                vetoes = {name: words for name, words in why.zero_words.items() if words}
                if why.label and vetoes == {victim: [veto.word]}:
                    return text
    return None


def _vetoed(_: Moment, after: Moment) -> Content:
    bare, smoothed = _both_alphas(after, after.text)
    victim = str(smoothed.why.label)
    return [
        ["Smoothed, the text is ", verdict(smoothed), ". At α = 0, "],
        [listed(bare.why.zero_words[victim], "zero"), " alone rules that class out, whatever "],
        ["the other words say, which leaves ", verdict(bare), "."],
    ]


def _veto_for_each(now: Moment) -> str | None:
    bare, _ = _both_alphas(now, " ".join(with_smoothing(now.pipeline).examples.lacked_by_each))
    return bare.text if all(bare.why.zero_words.values()) else None


def _all_vetoed(_: Moment, after: Moment) -> Content:
    bare, smoothed = _both_alphas(after, after.text)
    zeros = bare.why.zero_words
    out = f"At α = 0, zero counts rule out {sum(map(bool, zeros.values()))} of {len(zeros)} classes"
    return [out, ", which leaves ", verdict(bare), ". Smoothed: ", verdict(smoothed), "."]


ZERO = (
    on_a_found_text("One word's veto", _vetoed, _one_veto),
    on_a_found_text("A veto for every class", _all_vetoed, _veto_for_each),
)


def _typical_factor(_: Moment, after: Moment) -> Content:
    why = with_smoothing(after.pipeline, weighting="count").explain(after.text)
    each = from_log(why.word_scores[why.ranking[0]].sum() / why.counts.sum(), 1)
    return f"A typical factor here is {each}. The smaller the factors, the sooner zero comes."


UNDERFLOW = (
    on_a_found_text(
        "The commonest words",
        _typical_factor,
        lambda now: " ".join(now.pipeline.examples.commonest),
    ),
    on_a_found_text(
        "The rarest words", _typical_factor, lambda now: " ".join(now.pipeline.examples.rarest)
    ),
)
