from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbcore import InputError, load_sample, train
from nbcore.exercises.answers import read_number, read_tokens
from nbcore.exercises.exercise import Exercise
from nbcore.exercises.slips import Slip

MODEL = train(load_sample("slp3"))
LIKELIHOOD = Exercise("", 2 / 34, [(Slip.ONE_VOCABULARY, 2 / 27)], MODEL, ratio=(2, 34))
SCORE = Exercise("", 3 / 5 * 4 / 34**3, [], MODEL, slack=Fraction(1, 50))


@pytest.mark.parametrize(
    "typed",
    [
        *("2/34", "1/17", " 2 / 34 ", "2÷34", "0.059", "0,059", ".059", "0.0588", "0.059.", "5.9%"),
        *("5,88 %", "5.9 per cent", "5.9E-2", "≈0.059", "P = 2/34 = 0.059", "０．０５９", "٢/٣٤"),
        *("+0.05882352941", "59/1000", "0.5/8.5", "2\u00a0/\u202f34"),
    ],
)
def test_the_textbooks_likelihood_as_people_type_it(typed):
    assert LIKELIHOOD.judge(typed).right


@pytest.mark.parametrize(
    "typed",
    [
        *("6.1e-5", "6,1e−05", "6.1 × 10⁻⁵", "6.106x10^-5", "6.1*10**-5", "6.1 X 10^(-5)"),
        *("6.1 x 10-5", "0.000061", "0.0061%", "12/196520", "12/196,520", "12/196 520"),
        "6.06e-5",  # from factors rounded to 0.059 and 0.029
    ],
)
def test_the_textbooks_score_as_people_type_it(typed):
    assert SCORE.judge(typed).right


@pytest.mark.parametrize("typed", ["2/35", "0.057", "0.061", "-0.059", "0.59", "0", "1", "0.1"])
def test_another_number_is_wrong(typed):
    assert not LIKELIHOOD.judge(typed).right


def test_a_miscounted_fraction_is_wrong_however_near():
    exercise = Exercise("", 4 / 19, [], MODEL, ratio=(4, 19))
    assert not exercise.judge("7/33").right
    assert exercise.judge("0.212").right


def test_a_slip_is_known_in_any_notation():
    assert {LIKELIHOOD.judge(t).slip for t in ("2/27", "0,074", "7.4%")} == {Slip.ONE_VOCABULARY}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("0.06", "one more digit"),
        ("0.058", "one more digit"),
        ("5.9", "add the % sign"),
        ("", "one number"),
        ("1/0", "zero below"),
        ("1/2/3", "one number"),
        ("nan", "one number"),
        ("(1+1)/(14+20)", "one number"),
        ("9**9**9", "one number"),
        ("print(2/34)", "one number"),
        ("1e999999999999", "out of range"),
        ("1/1e-999999999", "out of range"),
        ("9" * 1_000_000, "at most 200"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_marked_is_sent_back(typed, message):
    with pytest.raises(InputError, match=message):
        LIKELIHOOD.judge(typed)


def test_a_count_is_exact():
    count = Exercise("", 12, [], MODEL)
    assert [count.judge(t).right for t in ("12", "12.0", "11", "13")] == [True, True, False, False]
    with pytest.raises(InputError, match="whole number"):
        count.judge("12.01")


@given(st.text("0123456789.,/-+eEx*^%=() ⁻⁵½²٣", max_size=12) | st.text(max_size=12))
def test_anything_typed_is_a_number_or_a_clear_refusal(typed):
    try:
        assert isinstance(read_number(typed).value, Fraction)
    except InputError as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize(
    "typed",
    ["plot isn't Bad", "Plot isn’t Bad. ", "plot, isn't,Bad", """['plot', "isn't", 'Bad']"""],
)
def test_tokens_as_a_phone_or_a_programmer_types_them(typed):
    assert read_tokens(typed) == ["plot", "isn't", "Bad"]
