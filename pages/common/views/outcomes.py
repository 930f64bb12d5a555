"""What a verdict needs said beside it: zero counts, a tie, or no known word."""

from collections.abc import Iterable

import numpy as np

from nbcore.model import Explanation
from pages.common.markup import Html, join, notice, some_tokens
from pages.common.palette import Palette

MOST_CLASSES = 5


def zero_counts(why: Explanation, palette: Palette, places: Iterable[int]) -> list[Html]:
    """For each of these classes that a zero count has settled, the count that did it."""
    never, only, found = why.zero_words, why.only_words, []
    for place in places:
        name = why.model.classes[place]
        chip = palette.chip(name)
        if never[name]:
            found.append(join(chip, " never saw ", some_tokens(never[name], "zero")))
        elif only[name]:
            found.append(join("only ", chip, " ever saw ", some_tokens(only[name], "zero")))
        elif why.absent_scores is not None and why.absent_scores[place] == -np.inf:
            found.append(join(chip, " had some word in every text, and this text lacks it"))
    return found


def what_happened(why: Explanation, palette: Palette) -> Html | None:
    settled = np.flatnonzero(np.isinf(why.scores)).tolist()
    if settled and (zeros := zero_counts(why, palette, settled)):
        more = len(zeros) - MOST_CLASSES
        named = join(zeros[:MOST_CLASSES], f"and {more} more" if more > 0 else None, between="; ")
        harm = "One zero makes the whole product zero"
        if why.scores.max() == np.inf:
            named = join("Zero counts: ", named)
            harm = "This model divides by the other classes' likelihood, so a zero there gives ∞"
        return notice(named, f". {harm}. Smoothing (α above 0) prevents it.", kind="warning")
    if why.outcome == "all_zero":
        return notice("The prior rules out every class that the words allow.", kind="warning")
    level = ", and the leading classes are level." if why.outcome == "tie" else "."
    if not why.terms:
        speaks = "only the prior speaks" if why.model.has_prior else "no word has a say"
        if why.absent_scores is not None:
            speaks = "only the prior and the absent words speak"
        return notice(f"No word here is in the vocabulary, so {speaks}{level}")
    return notice("The leading classes have exactly the same score.") if why.label is None else None
