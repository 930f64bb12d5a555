import csv
import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from nbcore import Corpus, InputError, vader
from nbcore.vader.rules import RULES

LIBRARY = SentimentIntensityAnalyzer()
PHRASES = (
    "good,GOOD,bad,BAD,love,fun,okay,great,no,NO,or,nor,not,isn't,never,so,this,without,doubt,very,"
    "VERY,slightly,kind of,sort of,kind,but,BUT,least,at,the,the bomb,bad ass,to die for,film,"
    "yeah right,kiss of death,:),😁,💔,❤️,a😁b,!,??,good!,\n"
)


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return Corpus([row["text"] for row in rows], [row["label"] for row in rows])


def check_against_library(text):
    expected = LIBRARY.polarity_scores(text)["compound"]
    reading = vader.explain(text)
    (sentence,) = reading.sentences
    assert vader.score(text) == reading.compound == expected
    assert round(sentence.total / math.sqrt(sentence.total**2 + vader.NORMALISER), 4) == expected
    for token in sentence.tokens:
        chain = [token.lexicon or 0.0, *(step.after for step in token.steps)]
        assert [(step.before, step.after) for step in token.steps] == list(pairwise(chain))
        assert chain[-1] == token.valence
        for step in token.steps:
            assert step.rule in RULES
            assert step.trigger
            factors = {"negation": -0.74, "least": -0.74, "so/this": 1.25}
            if step.rule in factors:
                assert step.after == step.before * factors[step.rule]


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
        ("no good", "no", [("no", "no")], 0),
        ("the least good", "good", [("least", "least")], 1.9 * -0.74),
        ("never this good", "good", [("so/this", "never this")], 1.9 * 1.25),
        ("it is the bomb", "bomb", [("idiom", "the bomb")], 3),
    ],
)
def test_rules_are_named(text, word, fired, valence):
    (token,) = (token for token in vader.explain(text).sentences[0].tokens if token.text == word)
    assert [(step.rule, step.trigger) for step in token.steps] == fired
    assert token.valence == pytest.approx(valence)


def test_the_librarys_slip_with_but_is_named():
    first, _, last = vader.explain("nice but okay").sentences[0].tokens
    assert (first.lexicon, last.lexicon) == (1.8, 0.9)
    assert (first.valence, last.valence) == (0.45, 0.9)
    assert first.steps[-1].rule == last.steps[-1].rule == "but (quirk)"


def test_an_emoji_is_read_as_its_name():
    tokens = vader.explain("so💔 today").sentences[0].tokens
    read_as = [(token.text, token.emoji) for token in tokens]
    assert read_as == [("so", None), ("broken", "💔"), ("heart", "💔"), ("today", None)]


@pytest.mark.parametrize(("text", "emphasis"), [("good!!", 0.584), ("bad!", -0.292), ("a!", 0)])
def test_emphasis_follows_the_sign_of_the_sum(text, emphasis):
    assert vader.explain(text).sentences[0].emphasis == emphasis


def test_curly_marks_score_as_straight_ones():
    assert vader.score("I don’t love it") == vader.score("I don't love it") < 0
    assert vader.explain("It is “great”").compound == vader.score('It is "great"') > 0


def test_long_text_is_the_mean_of_its_sentences():
    sentences = ["It was not good . . .", 'She said "I love it!"', "A heading", "Is it bad?"]
    text = "{} {} {}\n\n{} ".format(*sentences) * 20
    reading = vader.explain(text)
    assert [sentence.text for sentence in reading.sentences] == sentences * 20
    mean = sum(LIBRARY.polarity_scores(sentence)["compound"] for sentence in sentences) / 4
    assert vader.score(text) == reading.compound == pytest.approx(mean)


@pytest.mark.parametrize("unit", ["good film ", "not good, ", "a\nb ", "😁", "x", ". ", "a\n \n"])
def test_the_library_never_sees_a_long_piece_and_nothing_is_lost(unit):
    text = unit * 600
    pieces = [sentence.text for sentence in vader.explain(text).sentences]
    assert max(map(len, pieces)) <= vader.LONGEST
    assert "".join("".join(pieces).split()) == "".join(text.split())
    if " " in unit:
        assert " ".join(pieces).split() == text.split()


def test_an_endless_sentence_is_cut_between_clauses():
    pieces = vader.explain("so it is not good, " * 200).sentences
    assert all(piece.text.endswith("not good,") for piece in pieces)


def test_verdict():
    verdicts = [vader.verdict(compound) for compound in (-0.05, -0.049, 0.049, 0.05)]
    assert verdicts == ["negative", "neutral", "neutral", "positive"]
    assert [vader.verdict(compound, cut=0) for compound in (0, 0.01)] == ["neutral", "positive"]
    with pytest.raises(InputError, match="between 0 and 1"):
        vader.verdict(0.5, cut=-0.1)


def test_rated_tweets(real_data):
    from sklearn.metrics import f1_score

    tweets = read(real_data / "rated_tweets.csv")
    verdicts = [vader.verdict(vader.score(text)) for text in tweets.texts]
    assert f1_score(tweets.labels, verdicts, average="weighted") == pytest.approx(0.945, abs=0.002)
    for text in tweets.texts:
        check_against_library(text)
