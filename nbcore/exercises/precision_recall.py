"""Exercises on precision and recall: a drawn model gives its verdicts on new texts."""

from collections.abc import Iterator

from nbcore.bayes import winners
from nbcore.evaluate.metrics import Metrics
from nbcore.exercises.drawing import Dice, reviewer
from nbcore.exercises.exercise import Exercise
from nbcore.exercises.slips import Slip
from nbcore.model import train

TEST_SIZES = ((4, 6), (6, 4), (5, 6), (6, 5), (5, 7), (7, 5))


def precision(dice: Dice) -> Iterator[Exercise]:
    return _measured(dice, "precision", "recall")


def recall(dice: Dice) -> Iterator[Exercise]:
    return _measured(dice, "recall", "precision")


def _measured(dice: Dice, measure: str, twin: str) -> Iterator[Exercise]:
    writer = reviewer(dice, adjectives=4, nouns=4)
    training, tested = writer.corpus(), writer.corpus(dice.one(TEST_SIZES))
    if len(set(tested.texts)) < len(tested):
        return
    model = train(training)
    metrics = Metrics(tested.class_ids, winners(model.scores(tested.texts)), model.classes)
    if metrics.no_verdict.any():
        return
    for place in dice.shuffled((0, 1)):
        one, rival = metrics.per_class[place], metrics.per_class[1 - place]
        share = getattr(one, measure)
        if share.part in (0, share.whole):
            continue
        slips = [
            (Slip.SWAPPED, getattr(one, twin).value),
            (Slip.OTHER_CLASS, getattr(rival, measure).value),
            (Slip.ACCURACY, metrics.accuracy),
            (Slip.OVER_ALL, one.hits / len(tested)),
            (Slip.ERRORS_COUNTED, 1 - share.value),
        ]
        question = f"A model gave these verdicts. What is its {measure} for the {one.name} class?"
        ratio = share.part, share.whole
        yield Exercise(question, share.value, slips, model, one.name, tested=tested, ratio=ratio)
