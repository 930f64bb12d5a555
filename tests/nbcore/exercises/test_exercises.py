import hashlib
import re
from fractions import Fraction

import pytest

from nbcore import InputError, vader
from nbcore.exercises import CHALLENGES, EXERCISES, KINDS, draw
from nbcore.exercises.exercise import Judgement
from nbcore.exercises.slips import Slip
from nbcore.story import ending
from nbcore.story.script import steps
from pages.common.views.exercises import asked, given, right_answer, written
from pages.common.views.solutions import solution
from tests.support.by_hand import ByHand, other, worked

SEEDS = range(30)
NUMERIC = [kind for kind in EXERCISES if kind != "tokens"]


def spellings(value):
    yield from (f"{float(value):.{digits}g}" for digits in (3, 4, 8))
    yield f"{float(value):.2g}" if abs(value) < 10 else f"{float(value):.1f}"
    yield f"{float(value * 100):.3g}%".replace(".", ",")
    if isinstance(value, Fraction):
        yield str(value)


@pytest.mark.parametrize("kind", NUMERIC)
def test_working_by_hand_is_marked_right_and_each_slip_is_named(kind):
    for seed in SEEDS:
        task = draw(kind, seed)
        assert [task.answer] == pytest.approx(worked(kind, task), rel=1e-12)
        assert task.ratio is None or [Fraction(*task.ratio)] == worked(kind, task)
        for slip in [None, *dict(task.slips)]:
            for value in worked(kind, task, slip):
                for typed in spellings(value):
                    assert task.judge(typed) == Judgement(slip is None, slip), (seed, typed)


def test_tokens_by_hand():
    for seed in SEEDS:
        task = draw("tokens", seed)
        text, stop = task.trace.text, ("the", "a", "and", "was")
        words = re.findall("[a-z']+", text.lower())
        tries = {
            None: [word for word in words if word not in stop],
            Slip.STOP_WORDS_KEPT: words,
            Slip.CASE_KEPT: [word for word in re.findall("[A-Za-z']+", text) if word not in stop],
            Slip.MARKS_KEPT: [word for word in text.lower().split() if word not in stop],
            Slip.CONTRACTION_CUT: [w for w in re.findall("[a-z]+", text.lower()) if w not in stop],
            Slip.REPEAT_DROPPED: [word for word in dict.fromkeys(words) if word not in stop],
        }
        for slip, tokens in tries.items():
            assert task.judge(" ".join(tokens)) == Judgement(slip is None, slip)
        for slip, tokens in task.slips:
            assert task.judge(" ".join(tokens)) == Judgement(False, slip)


def test_every_slip_is_met_somewhere():
    met = {slip for kind in EXERCISES for slip, _ in draw(kind, 0).slips}
    met |= {slip for slip, _ in ending.counting_exercise().slips}
    met |= {Slip[each.slip] for step in steps() for each in step.choices if each.slip}
    assert met == set(Slip)


def test_the_special_cases_are_what_they_claim():
    for seed in SEEDS:
        task = draw("prior_decides", seed)
        hand = ByHand(task.model.features.bag.corpus)
        assert hand.likelihood(task.text, task.label) < hand.likelihood(
            task.text, other(task.label)
        )
        assert task.answer > 0.5
        task = draw("unknown_words", seed)
        assert task.answer == pytest.approx(task.model.priors[task.label])
        task = draw("bernoulli", seed)
        assert worked("bernoulli", task, Slip.MULTINOMIAL)[0] < 0.5 < task.answer


@pytest.mark.parametrize("kind", EXERCISES)
def test_what_the_key_and_the_solution_print_is_accepted(kind):
    for seed in SEEDS:
        task = draw(kind, seed)
        assert task.judge(right_answer(task)).right
        assert all(task.judge(written(value)).slip is slip for slip, value in task.slips)
        assert written(task.answer) in solution(kind, task)


@pytest.mark.parametrize("kind", EXERCISES)
def test_students_get_different_questions(kind):
    shown = {given(task) + asked(task) for task in (draw(kind, seed) for seed in SEEDS)}
    assert len(shown) >= len(SEEDS) - 1
    assert given(draw(kind, 0, 1)) != given(draw(kind, 0))


def fingerprint(task):
    corpus = getattr(task, "tested", None) or (
        hasattr(task, "model") and task.model.features.bag.corpus
    )
    shown = (corpus.texts, getattr(task, "text", "")) if corpus else task.trace.text
    answer = task.answer if isinstance(task.answer, str | list) else f"{task.answer:.6g}"
    return repr((shown, answer))


def test_seeds_give_the_exercises_that_they_always_gave():
    """If this fails, old hand-ins would be marked against new questions: see drawing.py."""
    task = draw("likelihood", 1)
    assert (task.word, task.label, task.ratio) == ("great", "negative", (1, 23))
    assert (
        draw("tokens", 999_999_999).trace.text
        == "The story isn't poor? Lovely plot and lovely story!"
    )
    assert (draw("score", 7, 3).text, draw("repair", 7).answer) == (
        "poor poor cartoon acting",
        "brilliant script",
    )
    drawn = "".join(fingerprint(draw(kind, seed)) for kind in KINDS for seed in range(20))
    assert hashlib.sha256(drawn.encode()).hexdigest()[:16] == "d127ed74ad49f101"


@pytest.mark.parametrize("kind", CHALLENGES)
def test_each_challenge_can_be_met_but_not_by_doing_nothing(kind):
    for seed in range(20):
        task = draw(kind, seed)
        assert task.judge(task.answer).right
        for lazy in (task.start or "?", "something else", "xx yy zz", "!!! 😀"):
            assert not task.judge(lazy).right
    with pytest.raises(InputError, match="at most 200"):
        task.judge("film " * 1000)


def test_fooling_keeps_the_review_and_its_meaning():
    for seed in range(20):
        task = draw("fool", seed)
        hand, truth = ByHand(task.model.features.bag.corpus), vader.verdict(vader.score(task.start))
        text = task.answer.replace(",", "")
        assert hand.score(text, other(truth)) > hand.score(text, truth)
        opposite = next(w for w in hand.words if vader.verdict(vader.score(w)) == other(truth))
        for cheat in (f"{task.start} {opposite} {opposite}", task.answer.removeprefix(task.start)):
            assert not task.judge(cheat).right
        assert not task.judge(task.answer + " and so on").right


def test_disagreement_needs_opposite_verdicts():
    task = draw("disagree", 1)
    assert not task.judge(task.answer.replace("not", "very")).right
    assert task.judge(task.answer.replace("was not", "wasn’t")).right


def test_a_repair_may_not_be_the_review_itself():
    task = draw("repair", 1)
    review = re.search("“(.*)”", task.question)[1]
    met = task.attempt(review).conditions
    assert [name for name in met if not met[name]] == [
        "It shares at most two words with that review"
    ]
