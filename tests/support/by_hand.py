"""The practice exercises worked with exact fractions, sharing no arithmetic with nbcore."""

import math
import re
from fractions import Fraction

from nbcore.exercises.slips import Slip

LABELS = ("negative", "positive")


def other(label):
    return next(name for name in LABELS if name != label)


class ByHand:
    """`slip` is the mistake to make, if any."""

    def __init__(self, corpus, slip=None):
        self.slip, self.labels = slip, corpus.labels
        self.texts = [re.findall("[a-z]+", text) for text in corpus.texts]
        self.words = {word for text in self.texts for word in text}

    def of(self, label):
        return [text for text, name in zip(self.texts, self.labels, strict=True) if name == label]

    def bag(self, label):
        once = self.slip is Slip.BINARY
        return [word for text in self.of(label) for word in (set(text) if once else text)]

    def prior(self, label):
        if self.slip is Slip.PRIOR_FORGOTTEN:
            return Fraction(1)
        return Fraction(len(self.of(label)), len(self.texts))

    def likelihood(self, word, label):
        bag = self.bag(label)
        below = {
            Slip.NO_SMOOTHING: len(bag),
            Slip.HALF_SMOOTHED: len(bag),
            Slip.ONE_VOCABULARY: len(bag) + len(set(bag)),
            Slip.DISTINCT_FOR_TOKENS: len(set(bag)) + len(self.words),
        }.get(self.slip, len(bag) + len(self.words))
        return Fraction(bag.count(word) + (self.slip is not Slip.NO_SMOOTHING), below)

    def score(self, text, label):
        words = [w for w in text.split() if w in self.words or self.slip is Slip.UNKNOWN_SMOOTHED]
        words = set(words) if self.slip in (Slip.REPEAT_DROPPED, Slip.BINARY) else words
        return self.prior(label) * math.prod(self.likelihood(word, label) for word in words)

    def coins(self, text, label):
        product, texts = self.prior(label), self.of(label)
        extra = len(self.words) if self.slip is Slip.COIN_SMOOTHING else 2
        for word in self.words:
            chance = Fraction(sum(word in each for each in texts) + 1, len(texts) + extra)
            if word in text.split():
                product *= chance
            elif self.slip is not Slip.ABSENT_IGNORED:
                product *= 1 - chance
        return product

    def idf(self, word):
        df = sum(word in text for text in self.texts)
        if self.slip is Slip.TOKENS_FOR_TEXTS:
            df = sum(text.count(word) for text in self.texts)
        n = len(self.texts)
        return {
            Slip.NO_LOG: n / df,
            Slip.UPSIDE_DOWN: math.log(df / n),
            Slip.OTHER_IDF: math.log((n + 1) / (df + 1)) + 1,
            Slip.IDF_FORGOTTEN: 1,
        }.get(self.slip, math.log(n / df))


def worked(kind, task, slip=None):
    """Every value that a student could reach, making that slip."""
    if slip is Slip.LOG_BASE:
        (natural,) = worked(kind, task)
        return [math.log10(math.exp(natural)), math.log2(math.exp(natural))]
    hand = ByHand(task.model.features.bag.corpus, slip)
    label = other(task.label) if slip is Slip.OTHER_CLASS else task.label
    if kind == "vocabulary":
        own = [len(set(hand.bag(name))) for name in LABELS]
        tokens = sum(map(len, hand.texts))
        slips = {Slip.ONE_VOCABULARY: own, Slip.SHARED_TWICE: [sum(own)]}
        return (slips | {Slip.TOKENS_FOR_DISTINCT: [tokens], None: [len(hand.words)]})[slip]
    return [WAYS.get(kind, posterior)(hand, task, label)]


def count(hand, task, label):
    texts = hand.texts if hand.slip is Slip.BOTH_CLASSES else hand.of(label)
    most = 1 if hand.slip is Slip.TEXTS_FOR_TOKENS else math.inf
    return sum(min(text.count(task.word), most) for text in texts)


def tfidf(hand, task, _):
    text = hand.texts[int(re.search(r"text (\d+)\?", task.question)[1]) - 1]
    length = {Slip.RAW_TF: 1, Slip.DISTINCT_FOR_TOKENS: len(set(text))}.get(hand.slip, len(text))
    return text.count(task.word) / length * hand.idf(task.word)


def prior(hand, _, label):
    size = hand.prior
    if hand.slip is Slip.PRIOR_FROM_TOKENS:
        size = lambda name: len(hand.bag(name))  # noqa: E731
    return Fraction(size(label), size(other(label)) + size(label) * (hand.slip is not Slip.ODDS))


def log_score(hand, task, label):
    score = hand.score(task.text, label)
    return {Slip.NO_LOG: score, Slip.SIGN_LOST: -math.log(score)}.get(hand.slip, math.log(score))


def posterior(hand, task, label):
    by_coins = "Bernoulli" in task.question and hand.slip not in (Slip.MULTINOMIAL, Slip.BINARY)
    score = hand.coins if by_coins else hand.score
    mine, theirs = score(task.text, label), score(task.text, other(label))
    return {
        Slip.NOT_NORMALISED: mine,
        Slip.ODDS: theirs and mine / theirs,
        Slip.PRIOR_ONLY: hand.prior(label),
        Slip.UNKNOWN_ZERO: 0,
    }.get(hand.slip, mine and mine / (mine + theirs))


def measure(hand, task, label):
    texts = [text.replace(",", "") for text in task.tested.texts]
    verdicts = [max(LABELS, key=lambda name: hand.score(text, name)) for text in texts]
    pairs = list(zip(task.tested.labels, verdicts, strict=True))
    hits, by_verdict = pairs.count((label, label)), "precision" in task.question
    whole = verdicts if by_verdict != (hand.slip is Slip.SWAPPED) else task.tested.labels
    return {
        Slip.ACCURACY: Fraction(sum(truth == said for truth, said in pairs), len(pairs)),
        Slip.OVER_ALL: Fraction(hits, len(pairs)),
        Slip.ERRORS_COUNTED: 1 - Fraction(hits, whole.count(label) or 1),
    }.get(hand.slip, Fraction(hits, whole.count(label) or 1))


WAYS = {
    "count": count,
    "idf": lambda hand, task, _: hand.idf(task.word),
    "tfidf": tfidf,
    "prior": prior,
    "likelihood": lambda hand, task, label: hand.likelihood(task.word, label),
    "score": lambda hand, task, label: hand.score(task.text, label),
    "log_score": log_score,
    "precision": measure,
    "recall": measure,
}
