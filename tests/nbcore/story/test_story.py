"""The story's numbers are friendly, its traps spring, and none is typed into its prose."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from nbcore import InputError
from nbcore.exercises.slips import Slip
from nbcore.story import ending, glossary, script
from nbcore.story.facts import FOOLING, VETOED, facts
from nbcore.story.inbox import inbox
from nbcore.story.script import NAMING, TAUGHT, steps


def test_the_cast_is_a_hundred_messages_of_five_different_words():
    box = inbox()
    assert Counter(each.label for each in box.messages) == {"spam": 20, "normal": 80}
    assert Counter(each.label for each in box.held_out) == {"spam": 5, "normal": 20}
    assert {(len(each.words), len(set(each.words))) for each in box.messages} == {(5, 5)}
    assert box.model.features.size == 200


@pytest.mark.parametrize(
    ("name", "spam", "normal"),
    [("free", 15, 10), ("now", 16, 24), ("both", 13, 2), ("expected", 12, 3), ("three", 0, 0)],
)
def test_the_counts_are_friendly(name, spam, normal):
    assert (facts()[name].spam, facts()[name].normal) == (spam, normal)


def test_each_trap_springs():
    told = facts()
    assert told["now"].of_spam > 0.5 > told["now"].chance
    assert (told["veto"], told["certain"]) == (0, 1)
    assert min(told["mended"], told["fooled"]) > 0.9
    assert told["cash"].spam < told["free"].spam < told["now"].spam
    pulls = {word: inbox().in_bags(word, smoothed=True).times for word in ("win", "free", "now")}
    assert told["cash_pull"].times > max(pulls.values())
    assert (told["lazy"].total, told["right"].total, told["right"].spam) == (20, 23, 4)
    assert inbox().model.explain(FOOLING).unknown == ["grandad"]


@pytest.mark.parametrize("words", [["free"], ["now"], ["call"], ["now", "free"]])
def test_counting_messages_and_counting_words_agree(words):
    chance = inbox().unsmoothed.explain(" ".join(words)).probabilities["spam"]
    assert inbox().expecting(*words).chance == pytest.approx(chance)


def test_the_model_is_scikit_learns():
    box, words = inbox(), CountVectorizer(token_pattern=r"\w+")
    counts = words.fit_transform(each.text for each in box.messages)
    oracle = MultinomialNB().fit(counts, [each.label for each in box.messages])
    chances = oracle.predict_proba(words.transform([VETOED, FOOLING]))[:, 1]
    assert [facts()["mended"], facts()["fooled"]] == pytest.approx(chances)
    held_out = words.transform(each.text for each in box.held_out)
    assert box.verdicts("model") == list(oracle.predict(held_out))


def test_no_figure_is_typed_into_the_script():
    written = tomllib.loads(Path(script.__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for step in written.values():
        step["deeper"].pop("alpha", None)
    assert re.findall(r".{9}\d", re.sub(r"\{[\w.]+(:[^}]*)?\}", "", repr(written))) == []


@pytest.mark.parametrize("step", steps(), ids=lambda step: step.name)
def test_a_step_is_short_and_has_one_right_bet(step):
    assert len(f"{step.setup} {step.asks}".split()) <= 60
    assert len(step.reveal.split()) <= 60
    assert sum(choice.is_right for choice in step.choices) == bool(step.choices)
    assert step.choices or step.number > TAUGHT
    assert len({choice.label for choice in step.choices}) == len(step.choices)


def test_each_term_is_named_by_the_step_that_the_glossary_links_to():
    named = {
        glossary.terms()[written.lower()].name: step.name
        for step in steps()
        for written in NAMING.findall(step.reveal)
    }
    taught = {term.name: term.step for term in glossary.terms().values() if term.step}
    assert named == taught


@pytest.mark.parametrize("answer", ["75%", "9/12", "3/4", "0.75", "9 in 12", "3 out of 4"])
def test_a_right_posterior_is_read_however_it_is_written(answer):
    assert ending.judge_typed(answer).right


@pytest.mark.parametrize(
    ("answer", "slip", "step"),
    [
        ("9/20", Slip.LIKELIHOOD_FOR_POSTERIOR, 3),
        ("20%", Slip.PRIOR_ONLY, 2),
        ("9/3", Slip.ODDS, 2),
        ("25%", Slip.OTHER_CLASS, 2),
        ("9 in 100", Slip.NOT_NORMALISED, 4),
        ("92%", Slip.PRIOR_FORGOTTEN, 4),
        ("50%", None, 2),
    ],
)
def test_a_wrong_posterior_names_its_slip_and_its_step(answer, slip, step):
    judged = ending.judge_typed(answer)
    assert (judged.right, judged.slip, ending.step_to_see_again(judged)) == (False, slip, step)


def test_words_are_not_a_try():
    with pytest.raises(InputError, match="one number"):
        ending.judge_typed("quite likely")
