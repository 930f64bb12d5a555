"""The three closing questions: which slip a wrong answer shows, and which step mends it."""

import re

from nbcore.exercises.exercise import Exercise, Judgement
from nbcore.exercises.slips import Slip
from nbcore.story.inbox import SPAM, inbox
from nbcore.story.script import Choice, number_of

WORD = "call"
OUT_OF = re.compile(r"\b(in|out of|of)\b", re.IGNORECASE)  # as the story itself writes a chance
SEE_AGAIN = {
    None: "posterior",
    Slip.PRIOR_ONLY: "posterior",
    Slip.ODDS: "posterior",
    Slip.OTHER_CLASS: "posterior",
    Slip.LIKELIHOOD_FOR_POSTERIOR: "likelihood",
    Slip.NOT_NORMALISED: "theorem",
    Slip.PRIOR_FORGOTTEN: "theorem",
    Slip.WRONG_ZERO: "zero",
    Slip.ZERO_OUTVOTED: "zero",
    Slip.INDEPENDENT_OVERALL: "naive",
    Slip.EQUAL_WORDS: "bars",
}


def counting_exercise() -> Exercise:
    box = inbox()
    word, everyone = box.having(WORD), box.having()
    slips = [
        (Slip.LIKELIHOOD_FOR_POSTERIOR, word.of_spam),
        (Slip.PRIOR_ONLY, everyone.chance),
        (Slip.ODDS, word.spam / word.normal),
        (Slip.OTHER_CLASS, 1 - word.chance),
        (Slip.NOT_NORMALISED, everyone.chance * word.of_spam),
        (Slip.PRIOR_FORGOTTEN, word.of_spam / (word.of_spam + word.of_normal)),
    ]
    answer = box.unsmoothed.explain(WORD).probabilities[SPAM]
    return Exercise("", answer, slips, box.unsmoothed, SPAM, WORD, ratio=(word.spam, word.total))


def judge_typed(answer: str) -> Judgement:
    return counting_exercise().judge(OUT_OF.sub("/", answer))


def judge_choice(choice: Choice) -> Judgement:
    return Judgement(choice.is_right, Slip[choice.slip] if choice.slip else None)


def step_to_see_again(wrong: Judgement) -> int:
    return number_of(SEE_AGAIN[wrong.slip])
