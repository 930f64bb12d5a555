"""The words that decide a text's class, and where they stand in it."""

import regex

from nbcore.explain import contrast
from nbcore.model import Explanation
from nbcore.questions.inspection import largest
from nbcore.tokens import glue

MOST = 3
MOST_MARKS = 50
# No letter of a script that puts spaces between its words.
EDGE = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"


def deciding_words(why: Explanation, name: str | None) -> list[str]:
    """The terms that favour a class most over its best rival."""
    if name not in why.classes:
        return []
    own = why.classes.index(name)
    pulls = contrast(why.word_scores, own, next(at for at in why.ranking if at != own))
    return [why.terms[place] for place in largest(pulls, MOST).tolist() if pulls[place] > 0]


def deciding_spans(why: Explanation, name: str | None) -> list[tuple[int, int]]:
    """Where those are in the text as it was typed, before lower-casing and stemming."""
    terms, steps = deciding_words(why, name), why.trace
    if not terms:
        return []
    if glue(why.model.recipe):
        parts = {part for term in terms for part in term.split(" ")}
        typed = {raw for raw, final in zip(steps.raw, steps.final, strict=True) if final in parts}
        pattern = rf"(?<!{EDGE}(?={EDGE}))\L<typed>(?!(?<={EDGE}){EDGE})"
    else:
        typed, pattern = {term.strip() for term in terms} - {""}, r"\L<typed>"
    text = steps.text.replace("’", "'")
    found = regex.finditer(pattern, text, regex.IGNORECASE | regex.V1, typed=typed) if typed else []
    return [each.span() for each, _ in zip(found, range(MOST_MARKS), strict=False)]
