import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from vaderSentiment.vaderSentiment import SPECIAL_CASES, SentimentIntensityAnalyzer

from nbcore import InputError, read_corpus, vader
from nbcore.vader.polarity import polarity
from nbcore.vader.rules import RULES
from nbcore.vader.verdicts import as_classes

LIBRARY = SentimentIntensityAnalyzer()
PHRASES = (
    "good,GOOD,bad,BAD,love,fun,okay,great,no,NO,or,nor,not,isn't,never,so,this,without,doubt,very,"
    "VERY,slightly,kind of,sort of,kind,but,BUT,least,at,the,the bomb,bad ass,to die for,film,"
    "SLIGHTLY,just enough,amorphous,yeah right,kiss of death,:),😁,💔,❤️,a😁b,!,??,good!,\n"
)

# What each sentence of RULES says of a valence before (b) and after (a).
CLAIMS = {
    **dict.fromkeys(["no", "negation", "least"], lambda b, a: a == b * -0.74),
    "no (itself)": lambda b, a: a == 0,
    "capitals": lambda b, a: abs(a) - abs(b) == pytest.approx(0.733),
    "booster": lambda b, a: abs(a) > abs(b) and a * b >= 0,
    "dampener": lambda b, a: 0 < abs(b) - abs(a) < 0.2931 and a * b >= 0,
    "dampener (past zero)": lambda b, a: a * b <= 0,
    "dampener (capitals)": lambda b, a: abs(a) > abs(b) and a * b > 0,
    "dampener (quirk)": lambda b, a: b < 0 and b - a == pytest.approx(0.293),
    "so/this": lambda b, a: a == b * 1.25,
    "idiom": lambda b, a: a in SPECIAL_CASES.values(),
    "but": lambda b, a: a in (b * 0.5, b * 1.5),
    "but (quirk)": lambda b, a: a * b > 0,
}


def test_every_rule_has_its_claim_checked():
    assert CLAIMS.keys() == RULES.keys()


def check_against_library(text):
    expected = LIBRARY.polarity_scores(text)["compound"]
    reading = vader.explain(text)
    assert vader.score(text) == reading.compound == expected
    assert round(reading.total / math.sqrt(reading.total**2 + vader.NORMALISER), 4) == expected
    for token in reading.tokens:
        chain = [token.lexicon or 0.0, *(step.after for step in token.steps)]
        assert [(step.before, step.after) for step in token.steps] == list(pairwise(chain))
        assert chain[-1] == token.valence
        for step in token.steps:
            assert step.trigger
            assert CLAIMS[step.rule](step.before, step.after), step


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PHRASES.split(",")), max_size=14).map(" ".join))
def test_the_steps_add_up_to_the_librarys_score(text):
    check_against_library(text)


@pytest.mark.parametrize(
    ("text", "compound"),
    [  # From the vaderSentiment README.
        ("VADER is smart, handsome, and funny.", 0.8316),
        ("VADER is VERY SMART, uber handsome, and FRIGGIN FUNNY!!!", 0.9469),
        ("VADER is not smart, handsome, nor funny.", -0.7424),
        ("Today SUX!", -0.5461),
    ],
)
def test_published_scores(text, compound):
    assert vader.score(text) == compound


@pytest.mark.parametrize(
    ("text", "word", "fired", "valence"),
    [
        ("it is good", "good", [], 1.9),
        ("not good", "good", [("negation", "not")], 1.9 * -0.74),
        ("very good", "good", [("booster", "very")], 1.9 + 0.293),
        ("slightly good", "good", [("dampener", "slightly")], 1.9 - 0.293),
        ("it is sort of good", "good", [("dampener", "sort of")], 1.9 - 0.293),
        ("it is GOOD", "GOOD", [("capitals", "GOOD")], 1.9 + 0.733),
        ("not very good", "good", [("booster", "very"), ("negation", "not")], 2.193 * -0.74),
        ("good but long", "good", [("but", "but")], 0.95),
        ("long but good", "good", [("but", "but")], 2.85),
        ("no good", "good", [("no", "no")], 1.9 * -0.74),
        ("no good", "no", [("no (itself)", "no")], 0),
        ("it was kind of bad", "bad", [("dampener (quirk)", "kind of")], -2.793),
        ("it is SLIGHTLY bad", "bad", [("dampener (capitals)", "SLIGHTLY")], -2.94),
        ("slightly amorphous", "amorphous", [("dampener (past zero)", "slightly")], 0.093),
        ("it is sort of good the bomb", "good", [("dampener", "sort of")], 1.607),
        (
            "it is sort of bad ass",
            "bad",
            [("idiom", "bad ass"), ("dampener", "sort of")],
            1.5 - 0.293,
        ),
        ("the least good", "good", [("least", "least")], 1.9 * -0.74),
        ("never this good", "good", [("so/this", "never this")], 1.9 * 1.25),
        ("it is the bomb", "bomb", [("idiom", "the bomb")], 3),
    ],
)
def test_rules_are_named(text, word, fired, valence):
    (token,) = (token for token in vader.explain(text).tokens if token.text == word)
    assert [(step.rule, step.trigger) for step in token.steps] == fired
    assert token.valence == pytest.approx(valence)


def test_the_librarys_slip_with_but_is_named():
    first, _, last = vader.explain("nice but okay").tokens
    assert (first.lexicon, last.lexicon) == (1.8, 0.9)
    assert (first.valence, last.valence) == (0.45, 0.9)
    assert first.steps[-1].rule == last.steps[-1].rule == "but (quirk)"


def test_an_emoji_is_read_as_its_name():
    tokens = vader.explain("so💔 today").tokens
    read_as = [(token.text, token.emoji) for token in tokens]
    assert read_as == [("so", None), ("broken", "💔"), ("heart", "💔"), ("today", None)]


@pytest.mark.parametrize(("text", "emphasis"), [("good!!", 0.584), ("bad!", -0.292), ("a!", 0)])
def test_emphasis_follows_the_sign_of_the_sum(text, emphasis):
    assert vader.explain(text).emphasis == emphasis


def test_curly_marks_score_as_straight_ones():
    assert vader.score("I don’t love it") == vader.score("I don't love it") < 0
    assert vader.explain("It is “great”").compound == vader.score('It is "great"') > 0


def test_full_width_marks_score_as_plain_ones():
    assert vader.score("ｇｒｅａｔ！") == vader.score("great!") > vader.score("great")


def test_sentences():
    sentences = ["It was not good . . .", 'She said "I love it!"', "A heading", "Is it bad?"]
    assert vader.sentences("{} {} {}\n\n{} ".format(*sentences) * 20) == sentences * 20


@pytest.mark.parametrize("times", [1, 50, 51, 300])
@pytest.mark.parametrize("unit", ["nice poor ", "Nice. Poor! ", "nice but okay, not fun 😁 "])
def test_a_text_of_any_length_gets_the_librarys_score(unit, times):
    check_against_library(unit * times)


def test_verdict():
    verdicts = [vader.verdict(compound) for compound in (-0.05, -0.049, 0.049, 0.05)]
    assert verdicts == ["negative", "neutral", "neutral", "positive"]
    assert [vader.verdict(compound, cut=0) for compound in (0, 0.01)] == ["neutral", "positive"]
    with pytest.raises(InputError, match="between 0 and 1"):
        vader.verdict(0.5, cut=-0.1)


def test_rated_tweets(real_data):
    from sklearn.metrics import f1_score

    tweets = read_corpus(real_data / "rated_tweets.csv")
    verdicts = as_classes(list(map(vader.score, tweets.texts)), tweets.classes, polarity(tweets))
    f1 = f1_score(tweets.class_ids, verdicts, average="weighted")
    assert f1 == pytest.approx(0.945, abs=0.002)
    for text in tweets.texts:
        check_against_library(text)
