"""Which columns can fairly be taken for the texts, and which for the labels.

Each answer is a list of positions, the likeliest first. More than one calls for a question.
"""

from collections.abc import Collection

from nbcore.reading import names, sense
from nbcore.reading.columns import LONGEST_NAME, NAMED_AS_LABEL, NUMBER, Column
from nbcore.reading.guessing import Layout
from nbcore.reading.table import Declared

Taken = Collection[int | None]

NOTHING_DECLARED = Declared()
CLEAR_LEAD = 2  # in `label_rank`: `label` settles it against `category`, and `sentiment` does not


def fair_texts(layout: Layout, declared: Declared, taken: Taken = ()) -> list[int]:
    free = _free(layout, declared.texts, declared.ignored, taken)
    order = sorted((at for at in free if free[at].text_score), key=lambda at: -free[at].text_score)
    if any(free[at].text_rank > 1 and not free[at].is_named_otherwise for at in order):
        order = [at for at in order if free[at].text_rank]  # the review, not the shop's reply
    prose = [at for at in order if len(order) > 1 and sense.holds_sentences(free[at])]
    if not prose:
        return order[:1]
    best, column = order[0], free[order[0]]
    if sense.is_canned(column) or sense.is_single_words(column) or sense.not_texts(column):
        if column.text_rank > free[prose[0]].text_rank:
            return [*prose, best]  # the name says one thing, and the cells another
        best = prose[0]
    return [best, *(at for at in prose if at != best and _rivals_text(free[at], free[best]))]


def fair_labels(layout: Layout, declared: Declared, taken: Taken) -> list[int]:
    free = _free(layout, declared.labels, declared.ignored, taken)
    named = [at for at, column in free.items() if column.label_rank >= NAMED_AS_LABEL]
    possible = [at for at in free if free[at].label_score or at in named or declared.labels]
    possible.sort(key=lambda at: -free[at].label_score)
    sound = [at for at in possible if len(free[at].values) > 1 and not sense.not_labels(free[at])]
    top = max((free[at].label_rank for at in sound + named), default=0)
    near = [at for at in sound if top - free[at].label_rank < CLEAR_LEAD]
    if near:
        best, *others = near
        # Only the first few are shown. With no names to go by, labels stand near their texts.
        if not any(column.name for column in layout.columns):
            others.sort(key=lambda at: min((abs(at - (text or 0)) for text in taken), default=0))
        return [best, *(at for at in others if _rivals_label(free[at], free[best]))]
    if not named:
        return possible[:1]
    best = max(named, key=lambda at: free[at].label_score)
    return [*sound, best] if sense.not_labels(free[best]) else [best]


def is_labelled(layout: Layout, declared: Declared = NOTHING_DECLARED) -> bool:
    text = fair_texts(layout, declared)[:1]
    labels = fair_labels(layout, declared, text) if text else []
    return any(len(layout.columns[at].values) > 1 for at in labels)


def _free(
    layout: Layout, declared: Collection[str], ignored: Collection[str], taken: Taken
) -> dict[int, Column]:
    free = {at: column for at, column in enumerate(layout.columns) if at not in taken}
    own = {at: column for at, column in free.items() if column.name in declared}
    return own or {at: column for at, column in free.items() if column.name not in ignored}


def _rivals_text(other: Column, best: Column) -> bool:
    if other.text_rank != best.text_rank:
        return other.text_rank > best.text_rank
    # A much shorter column is a title, unless it is named as a text or answers a question too.
    return other.text_rank > 1 or len(other.words) > LONGEST_NAME or 3 * other.length > best.length


def _rivals_label(other: Column, best: Column) -> bool:
    if other.filled < 0.3 * best.filled or other.words & (names.HEADINGS & names.TEXT):
        return False
    if other.label_rank and best.label_rank and other.mostly(NUMBER) != best.mostly(NUMBER):
        # A class's number and its name are one reading.
        pairs = set(zip(other.sample, best.sample, strict=True))
        return not len(pairs) == len(set(other.sample)) == len(set(best.sample))
    return other.repeats or other.is_familiar or not best.repeats
