"""The "Try this" experiments on why Naive Bayes is naive. Each note is computed."""

import numpy as np

from nbcore.explain import contrast
from nbcore.questions.assumptions import NEGATED, REPAIRS, repeated
from nbcore.questions.flipping import tipping_prior
from nbcore.questions.inspection import ignores_repeats, total
from nbcore.tokens import tokenize
from pages.common.controls import moved_class
from pages.common.experiments import Experiment, Moment, on_a_found_text
from pages.common.markup import Content, join, token
from pages.common.notes import (
    can_be_said,
    change,
    held_out_accuracy,
    listed,
    moved,
    verdict,
)
from pages.common.numbers import from_log_odds, number, plural
from pages.common.views.prediction import leading_pair
from pages.common.views.sums import addition
from pages.naive.assumptions import linked_pairs


def _term(now: Moment, word: str) -> str | None:
    """What a word comes out as, if that is in the vocabulary."""
    features, tokens = now.pipeline.features, tokenize(word, now.pipeline.recipe)
    return tokens[0] if len(tokens) == 1 and features.column(tokens[0]) is not None else None


def _negated(_: Moment, after: Moment) -> Content:
    why, palette = after.why, after.pipeline.palette
    pair = leading_pair(why, palette)
    words = [word for word in ("happy", "not") if _term(after, word) in why.terms]
    places = [why.terms.index(str(_term(after, word))) for word in words]
    others = why.bias + np.delete(why.word_scores, places, axis=1).sum(axis=1)
    others += 0 if why.absent_scores is None else why.absent_scores
    sizes = [float(contrast(part, *pair)) for part in (*why.word_scores.T[places], others)]

    def pull(name: Content, size: float) -> Content:
        if not size:
            return join(name, " has no say")
        towards = palette.chip(why.model.classes[pair[size < 0]])
        return join(name, f" pulls {number(abs(size))} towards ", towards)

    rest = "The rest (the other words and the prior)" if why.model.has_prior else "The rest"
    *named, last = map(pull, [*map(token, words), rest], sizes)
    gap = total(why.scores, *pair)
    return [
        [join(named, between=" and "), ", each as if the other were not there. ", last, ". "],
        None if np.isnan(gap) else ["Together: ", addition(sizes, gap), ". "],
        ["The verdict: ", verdict(after), "."],
    ]


NEGATION = (
    Experiment(
        "“I am not happy…”",
        _negated,
        REPAIRS["Single words"],
        lambda _: NEGATED,
        needs=lambda now: (
            now.pipeline.polarity.applies and _term(now, "not") and _term(now, "happy")
        ),
    ),
)


def _opposites(_: Moment, after: Moment) -> Content:
    opposite = Moment(after.pipeline, "bad not good")
    return ["“Good not bad”: ", verdict(after), ". “Bad not good”: ", verdict(opposite), "."]


def _bigrams(before: Moment, after: Moment) -> Content:
    why, tokens = after.why, set(after.why.trace.tokens)
    known = [term for term in why.terms if term not in tokens]
    every = sum(term not in tokens for term in why.reading_order)
    met = f"Training met {len(known):,} of your text's {plural(every, 'bigram')}"
    seen = [met, [": ", listed(known)] if known else None, ". "]
    nothing = "Your text has no bigram, but the training counts have changed. "
    return [seen if every else nothing, moved(before, after), held_out_accuracy(before, after)]


ORDER = (
    Experiment(
        "Good not bad",
        _opposites,
        rewrite=lambda _: "good not bad",
        needs=lambda now: _term(now, "good") and _term(now, "bad"),
    ),
    Experiment(
        "Add bigrams",
        _bigrams,
        REPAIRS["Add bigrams"],
        needs=lambda now: now.pipeline.recipe.ngram_range == (1, 1),
    ),
)


def _linked_pair(now: Moment) -> str | None:
    """Two words that travel together, and that both speak for the verdict that they get."""
    for pair in linked_pairs(now.pipeline):
        words = now.pipeline.examples.typed_back(pair.columns)
        if len(words) == 2 and pair.both > 1:  # one text in common is no habit
            why = now.pipeline.explain(text := " ".join(words))
            if why.label and (contrast(why.word_scores, *why.ranking[:2]) > 0).all():
                return text
    return None


def _first_word_alone(_: Moment, after: Moment) -> Content:
    first = Moment(after.pipeline, after.text.split(" ")[0])
    return [token(first.text), " alone: ", verdict(first), ". With the rest: ", verdict(after), "."]


def _once(before: Moment, after: Moment) -> Content:
    was, now = (verdict(Moment(m.pipeline, repeated(m.text, 5))) for m in (before, after))
    return [
        change("Said five times, your text", was, now),
        "Presence ignores a repeat, but two linked words still count as two.",
    ]


def _counts_repeats(times: int, now: Moment) -> bool:
    by_count = now.pipeline.recipe.weighting == "count" and not ignores_repeats(now.pipeline.model)
    return by_count and can_be_said(times, now)


TWICE = (
    on_a_found_text("The most linked pair", _first_word_alone, _linked_pair),
    Experiment(
        "Count each word once",
        _once,
        {"weighting": "binary"},
        needs=lambda now: _counts_repeats(5, now),
    ),
)


def _tipping(before: Moment, after: Moment) -> Content:
    name = moved_class(after.pipeline, after.text)
    place = after.pipeline.model.classes.index(name)
    was, now = (tipping_prior(moment.why, place) for moment in (before, after))
    if was is None or now is None:
        return moved(before, after)
    prior = ["The prior of ", after.pipeline.palette.chip(name), " that flips it"]
    return [moved(before, after), change(prior, *(from_log_odds(t.log_odds) for t in (was, now)))]


FLIPS = (
    Experiment(
        "Say it twice",
        _tipping,
        rewrite=lambda now: repeated(now.text, 2),
        needs=lambda now: _counts_repeats(2, now),
    ),
)


def _holders(_: Moment, after: Moment) -> Content:
    held = plural(int(after.pipeline.features.df[after.why.columns[0]]), "training text")
    return [token(after.why.terms[0]), f" is in {held}. On its own it gets ", verdict(after), "."]


TAUGHT = (
    on_a_found_text("A rare word", _holders, lambda now: "".join(now.pipeline.examples.rarest[:1])),
    on_a_found_text(
        "A telling word", _holders, lambda now: "".join(now.pipeline.examples.telling[:1])
    ),
)
