"""Every number that the story's prose names. script.toml holds none of its own."""

import math
from functools import cache
from itertools import count
from typing import Any

from nbcore.model import Explanation
from nbcore.story.inbox import SPAM, inbox

VETOED = "Win free cash now, friend"
FOOLING = "Free now? Call us, Grandad"
LUCKY = "You get a prize today"


@cache
def facts() -> dict[str, Any]:
    box = inbox()
    everyone, now = box.having(), box.having("now")
    expected, bags = box.expecting("now", "free"), box.in_bags("free")
    smoothed, classes = box.model.explain(VETOED), len(box.model.classes)
    right, lazy = box.right("model"), box.right("rule")
    spam_words = [word for word in smoothed.terms if box.in_bags(word).spam]
    return {
        **{word: box.having(word) for word in ("free", "now", "cash", "call")},
        "all": everyone,
        "classes": classes,
        "even": 1 / classes,
        "odds": everyone.spam / everyone.normal,
        "never": 0,
        "always": 1,
        "score": everyone.chance * now.of_spam,
        "added": everyone.chance + now.of_spam,
        "both": box.having("free", "now"),
        "three": box.having("free", "now", "cash"),
        "expected": expected,
        "left_over": now.spam - expected.spam,
        "bags": bags,
        "raw_times": bags.spam / bags.normal,
        "fuller": bags.all_normal / bags.all_spam,
        "vetoed": VETOED,
        "vote": len(spam_words) / len(smoothed.terms),
        "veto": box.unsmoothed.explain(VETOED).probabilities[SPAM],
        "vocabulary": box.model.features.size,
        "alpha": box.model.recipe.alpha,
        "mended": smoothed.probabilities[SPAM],
        "too_long": words_until_zero(smoothed),
        "prior_pull": everyone.normal / everyone.spam,
        "cash_pull": box.in_bags("cash", smoothed=True),
        "tested": len(box.held_out),
        "coin": len(box.held_out) // classes,
        "right": right,
        "lazy": lazy,
        "baseline": lazy.total / len(box.held_out),
        "fooling": FOOLING,
        "fooled": box.model.explain(FOOLING).probabilities[SPAM],
        "lucky": LUCKY,
        "certain": box.unsmoothed.explain(LUCKY).probabilities[SPAM],
    }


def words_until_zero(why: Explanation) -> int:
    """How long this text must grow, by repeating itself, until a float holds neither score."""
    repeats = next(n for n in count(1) if math.exp(max(why.bias + n * why.from_words)) == 0)
    return repeats * len(why.trace.tokens)
