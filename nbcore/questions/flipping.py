"""What would flip a verdict: the fewest words to remove, and the prior at which it turns.

Where a score is a sum with one part for each word, the fewest words are the answer to a knapsack
problem. N-grams, negation marks and TF-IDF make a word's part depend on the other words, so there
we remove words for real: each single word, then each pair, and so on.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice

import numpy as np

from nbcore import bayes
from nbcore.classifiers import variants
from nbcore.counting.bag import UNKNOWN
from nbcore.features import Matrix, Vector
from nbcore.model import Explanation, Model
from nbcore.questions.removals import Removal, Words, ahead, words_stand_alone
from nbcore.recipe import Recipe
from nbcore.tokens import tokenize

# A search's bound is in characters read, not seconds, so that every machine gives one answer.
QUICK, THOROUGH = 400_000, 500_000_000
BATCH = 2_000_000
KNAPSACK_STEP = 50  # one word against one rival takes about as long as this many characters
MOST_LOG_ODDS = 27  # of a prior: past this, a float cannot place it finely enough short of 1


@dataclass(frozen=True)
class Flip:
    """What is known so far. A flip is a removal after which another class is strictly ahead."""

    removal: Removal | None = None  # the shortest that was found
    at_least: int = 1  # no fewer words can do it
    settled: bool = False  # `removal` is the fewest; if it is None, nothing flips the verdict
    cut_short: bool = False  # the bound ended the search before it was settled
    tried: int = 0  # how many removals the model really scored
    spent: float = 0.0  # the share of the bound that they used


def fewest_words(model: Model, text: str, bound: int = QUICK) -> Flip:
    *_, last = search(model, text, bound)
    return last


def is_quick(model: Model, text: str) -> bool:
    """Whether the work that comes before any bound applies is over within a keystroke."""
    return len(model.features.bag.terms) < QUICK and 40 * _cost(text, model.recipe) < QUICK


def search(model: Model, text: str, bound: int = THOROUGH) -> Iterator[Flip]:
    """Better and better answers. The last is settled, unless the bound cut the search short."""
    words = Words(model.explain(text))
    places = list(range(len(words.spans)))
    if words.why.label is None:
        yield Flip(settled=True)
        return
    if (holders := _holders(words)) is not None:
        places = sorted(place for group in holders for place in group)  # the others add nothing
        steps = len(places) * (len(model.classes) - 1) * KNAPSACK_STEP
        if model.features.recipe.weighting != "tfidf" and steps <= bound:
            removal = _by_knapsack(words.why, holders)
            yield Flip(removal, len(removal or places), settled=True)
            return
    yield from _by_trial(words, places, bound)


def _holders(words: Words) -> list[list[int]] | None:
    """The words that make each known term; None unless each word makes its own term, or none."""
    model, why = words.why.model, words.why
    if not words_stand_alone(words.text, model.recipe):
        return None
    tokens = {word: tokenize(word, model.recipe) for word in set(words.each)}
    holders = defaultdict(list)
    for place, word in enumerate(words.each):
        holders[tokens[word][0] if len(tokens[word]) == 1 else UNKNOWN].append(place)
    groups = [holders[term] for term in why.terms]
    return groups if list(map(len, groups)) == why.counts.tolist() else None


def _by_knapsack(why: Explanation, holders: list[list[int]]) -> Removal | None:
    """The verdict falls as soon as any one rival passes it, so each rival is its own problem."""
    winner, *rivals = why.ranking
    fixed = why.bias if why.absent_scores is None else why.bias + why.absent_scores
    parts, ends = _parts_as_copies_go(why), np.cumsum(why.counts + 1)[:-1]
    best, most = None, int(why.counts.sum())
    for rival in rivals if holders else ():
        options = np.split(ahead(parts[rival], parts[winner]), ends)
        start = ahead(fixed[rival], fixed[winner]) - bayes.rounding(why.scores[winner])
        taken = _knapsack(float(start), options, most)
        if taken is not None:
            best = [place for group, n in zip(holders, taken, strict=True) for place in group[:n]]
            most = len(best) - 1
    return None if best is None else tuple(sorted(best))


def _parts_as_copies_go(why: Explanation) -> Matrix:
    """What each term adds to each class with all its copies, with one fewer... and with none."""
    scorer, columns = why.model.scorer, np.repeat(why.columns, why.counts + 1)
    left = np.array([n for count in why.counts.tolist() for n in range(count, -1, -1)], float)
    values = np.minimum(left, 1) if why.model.features.recipe.weighting == "binary" else left
    absent = scorer.absent[:, columns] if isinstance(scorer, variants.WholeVocabulary) else 0
    return np.where(left > 0, scorer.word_scores(columns, values), absent)


def _knapsack(start: float, options: list[Vector], most: int) -> list[int] | None:
    """Take option n of each list, at a cost of n: the cheapest way to a sum above zero."""
    best = np.append(start, np.full(most, -np.inf))  # the highest sum at each cost
    choices = []
    for values in options:
        before, best, choice = best, best + values[0], np.zeros(most + 1, np.int16)
        for n in range(1, min(len(values), most + 1)):
            sums = before[:-n] + values[n]
            choice[n:][sums > best[n:]] = n
            np.maximum(best[n:], sums, out=best[n:])
        choices.append(choice)
    if best.max() <= 0:
        return None
    cost, taken = int((best > 0).argmax()), []
    for choice in reversed(choices):
        taken.append(int(choice[cost]))
        cost -= taken[-1]
    return taken[::-1]


def _cost(text: str, recipe: Recipe) -> int:
    """Of scoring one removal."""
    slowness = {"treebank": 20, "tweet": 10, "characters": 4}.get(recipe.tokenizer, 1)
    return (len(text) + 20) * recipe.ngram_range[1] * slowness


def _by_trial(words: Words, places: list[int], bound: int) -> Iterator[Flip]:
    cost = _cost(words.text, words.why.model.recipe)
    flip = Flip(_guess(words, places, words.leads([words.each[place] for place in places])))
    for size in range(1, len(places) + 1):
        affordable = (flip.tried + math.comb(len(places), size)) * cost <= bound
        # No smaller removal works, so the guess is the answer; but of single words, find the best.
        if len(flip.removal or ()) == size and (size > 1 or not affordable):
            break
        if not affordable:
            yield replace(flip, cut_short=True)
            return
        removals, leads = combinations(places, size), []
        while batch := list(islice(removals, BATCH // cost + 1)):
            leads.append(words.leads([words.without(removal) for removal in batch]))
            tried = flip.tried + len(batch)
            flip = replace(flip, tried=tried, spent=tried * cost / bound)
            if leads[-1].max() > 0:
                yield replace(flip, removal=batch[leads[-1].argmax()], settled=True)
                return
            yield flip
        if size == 1:  # now we know what each word does where it stands: a second opinion
            guesses = flip.removal, _guess(words, places, -np.concatenate(leads))
            flip = replace(flip, removal=min(filter(None, guesses), key=len, default=None))
        flip = replace(flip, at_least=size + 1)
    yield replace(flip, settled=True)


def _guess(words: Words, places: list[int], help_to_rivals: Vector) -> Removal | None:
    """A flip, but maybe not the shortest: remove the verdict's best friends first."""
    order = [places[index] for index in np.argsort(help_to_rivals, kind="stable")]
    low, high, found = 1, len(order), None
    while low <= high:  # try eight lengths, then look between the two where the verdict turned
        sizes = np.unique(np.linspace(low, high, 8).astype(int)).tolist()
        removals = [tuple(sorted(order[:size])) for size in sizes]
        flips = np.flatnonzero(words.leads(list(map(words.without, removals))) > 0)
        if len(flips) == 0:
            break
        found, high = removals[flips[0]], sizes[flips[0]] - 1
        low = sizes[flips[0] - 1] + 1 if flips[0] else low
    return found


@dataclass(frozen=True)
class Tipping:
    """Two classes are level when the prior odds of one equal the words' odds against it."""

    moved: int  # the class whose prior moves; the others share the rest by their sizes
    against: int  # the best of the others
    words: float  # ln P(text | against) − ln P(text | moved)
    share: float  # of the other classes' training texts, those of `against`

    @property
    def log_odds(self) -> float:
        return self.words + math.log(self.share)

    @property
    def prior(self) -> float:
        return _probability(self.log_odds)

    def just_past(self, why: Explanation) -> float | None:
        """A prior on the far side of the tipping point: in thousandths, if there is room.

        Never 0 or 1, which would silence the words. None if it would be all but that.
        """
        if abs(self.log_odds) > MOST_LOG_ODDS:
            return None
        step = -1 if why.label == why.model.classes[self.moved] else 1
        rounded = step * math.floor(step * self.prior * 1000 + 1.000001) / 1000
        return rounded if 0 < rounded < 1 else _probability(self.log_odds + step / 100)


def _probability(log_odds: float) -> float:
    return float(np.exp(-np.logaddexp(0, -log_odds)))


def tipping_prior(why: Explanation, moved: int | None = None) -> Tipping | None:
    """For the class whose prior is set, else `moved`, else the runner-up. None if none will do."""
    model, recipe = why.model, why.model.recipe
    if not model.has_prior or why.outcome == "all_zero":
        return None
    if recipe.prior_class in model.classes:
        moved = model.classes.index(str(recipe.prior_class))
    moved = why.ranking[1] if moved is None else moved
    words = why.from_words
    sizes = model.features.class_sizes * (np.arange(len(model.classes)) != moved)
    against = int((words + bayes.log(sizes)).argmax())
    if against == moved or not np.isfinite(words[[moved, against]]).all():
        return None
    return Tipping(moved, against, words[against] - words[moved], sizes[against] / sizes.sum())
