"""Sentences built to trip up a classifier. They are model-written and model-labelled.

Twenty sentences illustrate kinds of mistake; they are far too few to rank models.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from nbcore.errors import InputError
from nbcore.neural.ablation import Scorer, verdicts
from nbcore.neural.results import opposites
from nbcore.vader.polarity import Polarity

MAX_PROBES = 100
MAX_PROBE_CHARACTERS = 500

# Each is a (positive, negative) pair, so always giving one answer gets exactly half right.
_PAIRS = {
    "Negation": [
        ("The food was not bad at all.", "The food was not good at all."),
        ("I have never had a problem with it.", "I would never call this a great phone."),
    ],
    "Contrast": [
        (
            "The room was small and noisy, but we loved our stay.",
            "The room was clean and pretty, but we hated our stay.",
        ),
        (
            "Despite a slow, dull start, the film is excellent.",
            "Despite a great, talented cast, the film is a mess.",
        ),
    ],
    "Word order": [
        ("It was good, not bad.", "It was bad, not good."),
        (
            "I expected a terrible meal and got a wonderful one.",
            "I expected a wonderful meal and got a terrible one.",
        ),
    ],
    "Sarcasm": [
        (
            "How awful, now I have to eat here every single week.",
            "Great, the battery lasted a whole ten minutes.",
        ),
        (
            "Terrible book: it made me miss my stop three days running.",
            "I just love waiting two hours for cold soup.",
        ),
    ],
    "Unseen words": [
        ("The dessert was scrumptious.", "The dessert was rancid."),
        ("A spellbinding, luminous performance.", "A turgid, soporific performance."),
    ],
}


@dataclass(frozen=True)
class Probe:
    text: str
    label: str
    kind: str = "Your own"


@dataclass(frozen=True)
class Answer:
    """One cell of the grid of who gets what right."""

    probe: Probe
    label: str | None  # None on a tie
    probability: float  # given to the probe's own label

    @property
    def right(self) -> bool:
        return self.label == self.probe.label


def sentiment_probes(polarity: Polarity) -> tuple[Probe, ...]:
    """The built-in probes, labelled with the corpus's own class names."""
    return tuple(
        Probe(text, label, kind)
        for kind, pairs in _PAIRS.items()
        for pair in pairs
        for text, label in zip(pair, opposites(polarity), strict=True)
    )


def answer_probes(
    score: Scorer, classes: Sequence[str], probes: Sequence[Probe]
) -> tuple[Answer, ...]:
    """One model's column of the grid. A label that the model lacks has probability zero."""
    if len(probes) > MAX_PROBES:
        raise InputError(f"There are {len(probes):,} probes; the limit is {MAX_PROBES}.")
    if any(len(probe.text) > MAX_PROBE_CHARACTERS for probe in probes):
        raise InputError(f"A probe is one sentence: keep it to {MAX_PROBE_CHARACTERS} characters.")
    if not probes:
        return ()
    scores = score([probe.text for probe in probes])
    return tuple(
        Answer(probe, label, dict(zip(classes, row, strict=True)).get(probe.label, 0.0))
        for probe, label, row in zip(
            probes, verdicts(scores, classes), scores.tolist(), strict=True
        )
    )
