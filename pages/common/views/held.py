"""A prediction with only its first words shown. Nothing in it depends on the words to come."""

from dataclasses import replace

from nbcore.model import Explanation
from pages.common.markup import Html, div, join, small, span, token
from pages.common.numbers import plural
from pages.common.palette import Palette
from pages.common.views.arithmetic import opened
from pages.common.views.prediction import between, evidence, leading_pair

MOST_WORDS = 20


def held_prediction(why: Explanation, words: int, palette: Palette, pick: str | None) -> Html:
    """The bars all start at zero and have no total: the adding up is left to the class."""
    seen = _first_words(why, words)
    pair = leading_pair(seen, palette)
    to_come = len(why.reading_order) - words
    shown = [token(w, "unknown" * (w in seen.unknown)) for w in seen.reading_order[-MOST_WORDS:]]
    blanks = [span("?", css="token blank")] * min(to_come, MOST_WORDS)
    status = f"{plural(to_come, 'word')} to come." if to_come else "Add them up, and guess."
    absent = " Absent words will have a say too." if why.absent_scores is not None else None
    return join(
        div(span("Which class?", css="big"), span(status, absent, role="status"), css="verdict"),
        div(shown, blanks, css="tokens sentence", dir="auto"),
        between(pair, evidence(seen, pair), seen, palette, pick),
        small("The two classes that lead so far.") if len(why.model.classes) > 2 else None,
        opened(seen, palette, pick),
    )


def _first_words(why: Explanation, words: int) -> Explanation:
    first = set(why.reading_order[:words])
    known = sum(term in first for term in why.terms)  # they are in reading order too
    return replace(
        why,
        reading_order=why.reading_order[:words],
        terms=why.terms[:known],
        columns=why.columns[:known],
        counts=why.counts[:known],
        values=why.values[:known],
        unknown=[term for term in why.unknown if term in first],
        word_scores=why.word_scores[:, :known],
        absent_scores=None,
    )
