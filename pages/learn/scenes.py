"""How the cast stands at each step, before the bet and after it."""

from dataclasses import dataclass, replace
from typing import Literal

from nbcore.story.inbox import NORMAL, SPAM, Count


@dataclass(frozen=True)
class Scene:
    layout: Literal["mixed", "sorted", "bags", "small-bags"]
    words: tuple[str, ...] = ()  # marked with a dot; a formula lights them as w0, w1…
    sieve: int = 0  # a message stays, and rises, if it has this many of the first `words`
    only: str | None = None  # the one class whose words are marked
    boxed: bool = False  # a box round as many messages as multiplying expects
    spotlight: str | None = None  # the one word that is marked until a formula asks for another
    smoothed: bool = False
    ruled_out: str | None = None
    held_out: Literal["", "waiting", "rule", "model"] = ""  # who has judged the new messages
    imagined: Count | None = None  # other numbers of messages, in place of the real ones

    @property
    def marked(self) -> tuple[str, ...]:
        return (self.spotlight,) if self.spotlight else self.words


SORTED, BAGS = Scene("sorted"), Scene("bags")
FREE, NOW, CALL = (Scene("sorted", (word,)) for word in ("free", "now", "call"))
NOW_KEPT = replace(NOW, sieve=1)
THREE = Scene("sorted", ("free", "now", "cash"))
BOTH = Scene("sorted", ("now", "free"), sieve=2, boxed=True)
VETOED = Scene("bags", ("win", "free", "cash", "now", "friend"))
FRIEND = replace(VETOED, spotlight="friend")
NO_FRIEND = replace(FRIEND, ruled_out=SPAM)
SMALL = Scene("small-bags", VETOED.words, smoothed=True)
PRIZE = Scene("bags", ("prize",))

SCENES = {
    "prior": (Scene("mixed"), SORTED),
    "posterior": (FREE, replace(FREE, sieve=1)),
    "likelihood": (NOW, NOW_KEPT),
    "theorem": (NOW, replace(NOW_KEPT, boxed=True)),
    "running_out": (replace(FREE, sieve=1), replace(THREE, sieve=3)),
    "naive": (replace(NOW_KEPT, only=SPAM), BOTH),
    "bags": (FREE, replace(BAGS, words=("free",))),
    "zero": (VETOED, NO_FRIEND),
    "smoothing": (NO_FRIEND, replace(FRIEND, smoothed=True)),
    "bars": (SMALL, SMALL),
    "baseline": tuple(replace(SMALL, words=(), held_out=each) for each in ("waiting", "rule")),
    "fooling": (Scene("bags", ("free", "now", "call", "us"), smoothed=True), SMALL),
    "count": (CALL, replace(CALL, sieve=1)),
    "veto": (PRIZE, replace(PRIZE, ruled_out=NORMAL)),
    "assumption": (Scene("sorted", BOTH.words), BOTH),
    "end": (SMALL, SMALL),
}
