import html
import re

import pytest

from nbcore.story import glossary
from nbcore.story.script import TAUGHT, number_of, steps
from pages.common.inputs.state import Inputs
from pages.learn import cast, figure
from pages.learn.scenes import SCENES
from tests.support.apps import (
    labelled,
    markup,
    new_app,
    open_page,
    press,
    turn_to,
    type_text,
    words,
)


def at_step(number, bet=None):
    app = new_app()
    app.query_params["step"] = str(number)
    app.session_state.inputs = Inputs(kept={"bets": {steps()[number - 1].name: bet}})
    return turn_to(app, "learn")


def all_that_is_said(app):
    """What is read on the page, and what a screen reader adds."""
    unseen = re.findall(r'aria-label="(?!Step \d)(.*?)"', markup(app))
    spaced = re.sub(r"<[^>]*>", " ", markup(app))
    return html.unescape(" ".join([spaced, *unseen]))


def terms_in(text):
    return {glossary.terms()[form.lower()].name for form in glossary.pattern(True).findall(text)}


@pytest.mark.parametrize("step", steps(), ids=lambda step: step.name)
def test_no_term_comes_before_the_step_that_names_it(step):
    def named_by(number):
        every = glossary.terms().values()
        return {term.name for term in every if term.step and number_of(term.step) <= number}

    assert terms_in(all_that_is_said(at_step(step.number))) <= named_by(step.number - 1)
    for bet in range(-1, len(step.choices)):
        said = terms_in(all_that_is_said(at_step(step.number, bet)))
        assert said <= named_by(step.number)
        assert said >= named_by(step.number) - named_by(step.number - 1)


@pytest.mark.parametrize("step", steps()[:TAUGHT], ids=lambda step: step.name)
def test_a_wrong_bet_is_told_why_it_was_tempting_and_is_marked(step):
    assert 'class="formula"' not in markup(at_step(step.number))
    wrong = next(at for at, choice in enumerate(step.choices) if not choice.is_right)
    app = at_step(step.number, wrong)
    assert step.choices[wrong].tempting in words(app)
    assert "your bet" in words(app)


@pytest.mark.parametrize(
    ("number", "formula"),
    [
        (1, "P(spam)prior = 20/100 = 20%"),
        (2, "= 15/25 = 60%"),
        (3, "= 16/20 = 80%"),
        (4, "normal 80/100 × 24/80 = 24/100"),
        (4, "= 16/(16+24) = 40%"),
        (6, "spam 20/100 × 16/20 × 15/20 = 12/100"),
        (8, "× 16/100 × 0/100 = 0"),
        (9, "= 0.67/(0.67+0.068) = 91%"),
        (10, "4win × 2.91free × 5cash × 1.36now = 79.1"),
        (10, "4prior × 2friend = 8"),
        (10, "79.1/(79.1+8) = 91%"),
        (11, "= 23/25 = 92%"),
    ],
)
def test_formulas_hold_the_numbers_just_counted(number, formula):
    assert formula.replace(" ", "") in words(at_step(number, -1)).replace(" ", "")


@pytest.mark.parametrize("spam", figure.SHARES)
def test_dragging_the_prior_draws_as_many_icons_as_it_counts(spam):
    scene = figure.scene_of(steps()[2], True, None, str(spam))
    drawn = cast.drawn(scene, "")
    kept = [drawn.count(f'class="message {label} w0"') for label in ("spam", "normal")]
    assert kept == [spam * 8 // 10, (100 - spam) * 3 // 10]
    assert drawn.count('class="message spam') == spam


def test_no_two_messages_stand_in_one_place():
    for scene in {scene for pair in SCENES.values() for scene in pair}:
        places = re.findall(r'class="message[^"]*" style="(.*?)"', cast.drawn(scene, ""))
        assert len(set(places)) == len(places) == 100 + 25 * bool(scene.held_out)


@pytest.mark.parametrize(("asked", "opened"), [("0", 1), ("x", 1), ("-3", 1), ("99", 16), ("7", 7)])
def test_any_address_opens_a_step(asked, opened):
    assert steps()[opened - 1].title in words(open_page("learn", step=asked))


def test_the_readers_text_stays_text_and_leaves_their_sentence_alone():
    app = at_step(12)
    before = app.session_state.inputs.text
    assert "100% normal" not in words(type_text(app, "<img src=x> see you at home"))
    assert "Verdict: 99% normal" in words(app)
    assert "<img" not in markup(app)
    assert app.session_state.inputs.text == before
    assert "Verdict: 80% normal" in words(type_text(app, ""))
    assert "the limit is 200,000" in words(type_text(app, "free " * 50_000))
    assert "Verdict: 83% spam" in words(type_text(app, "call free now"))


def test_the_ending_names_the_slip_and_withholds_the_answer():
    app = at_step(13)
    labelled(app.text_input, "Your answer (a fraction or a %)").set_value("45%").run()
    assert "the question turned round." in words(press(app, "Check"))
    assert 'href="learn?step=3">See step 3 again' in markup(app)
    assert "75%" not in words(app)
    app.text_input[0].set_value("9 in 12").run()
    assert "Yes, that is right." in words(press(app, "Check"))


@pytest.mark.parametrize("step", [steps()[13], steps()[14]], ids=lambda step: step.name)
def test_every_wrong_choice_of_the_ending_points_to_a_step(step):
    for at, choice in enumerate(step.choices):
        said = words(at_step(step.number, at))
        assert ("See step" in said, step.reveal in said) == (not choice.is_right, choice.is_right)


def test_explore_trains_on_the_storys_hundred_messages():
    assert "90.8% spam" in words(open_page("predict", data="inbox"))
    assert "92.0%" in words(open_page("evaluate", data="inbox"))
