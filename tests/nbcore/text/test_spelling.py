import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbcore import Recipe, vader
from nbcore.recipe import CHOICES
from nbcore.text.spelling import normalise
from nbcore.tokens import tokenize

SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")
EMOJI = [
    "🏳️‍🌈",
    "❤️",
    "👩🏽‍🔬",
    "👨‍👩‍👧",
    "❤️‍🔥",
    "⛹🏽‍♀️",
    "🙂‍↔️",
    "‼️",
    "↔️",
    "*️⃣",
    "1️⃣",
    "🅰️",
    "🇮🇳",
    SCOTLAND,
]
FREE = [
    *(f"fr{unseen}ee" for unseen in "\u2060\u200d\u200c\u00ad\ufeff\u200e\u034f\ufe0f\U000e0041"),
    *["\u202afree\u202c", "𝐟𝐫𝐞𝐞", "𝒻𝓇ℯℯ", "ｆｒｅｅ", "ⓕⓡⓔⓔ", "🅵🆁🅴🅴", "ꜰʀᴇᴇ", "ᶠʳᵉᵉ", "f̶r̶e̶e̶"],
]
DONT = [f"don{mark}t" for mark in "´`’‘ʼ′＇"]


@pytest.mark.parametrize("tokenizer", CHOICES["tokenizer"])
def test_one_word_however_it_is_written(tokenizer):
    recipe = Recipe(tokenizer=tokenizer)
    written = {
        "free": FREE,
        "don't": DONT,
        "رائع": ["رائـــع", "ﺭﺍﺋﻊ"],
        "fine": ["ﬁne"],
        "ガス": ["ｶﾞｽ"],
    }
    for plain, spellings in written.items():
        for spelling in spellings:
            assert tokenize(spelling, recipe) == tokenize(plain, recipe), ascii(spelling)


def test_for_vader_too():
    assert {vader.score(word) for word in FREE} == {vader.score("free")} != {0}
    assert {vader.score(f"I {word} love it") for word in DONT} == {-0.5216}


@pytest.mark.parametrize("tokenizer", CHOICES["tokenizer"])
@pytest.mark.parametrize("punctuation", ["keep", "remove"])
def test_joined_emoji_stay_whole(tokenizer, punctuation):
    tokens = tokenize(" ".join(EMOJI), Recipe(tokenizer=tokenizer, punctuation=punctuation))
    assert [token for token in tokens if token != " "] == EMOJI


@pytest.mark.parametrize("tokenizer", ["words", "tweet"])
def test_an_emoji_is_parted_from_its_neighbours(tokenizer):
    assert tokenize("i❤️you🏳️‍🌈❤️", Recipe(tokenizer=tokenizer)) == ["i", "❤️", "you", "🏳️‍🌈", "❤️"]


@pytest.mark.parametrize(
    "text", ["x² ½ ™ …", "`code` ``said'' 5′", "نامه\u200cای", "好，1，2", "Ⓜ️ ℹ️"]
)
def test_what_a_reader_can_tell_apart_is_kept(text):
    assert normalise(text) == text


@given(st.text("ae`´ \u200d\u200c\ufe0f\u0301\u0640❤ⓕ𝐟ﻻم🏴\U000e0067\ud83d", max_size=8))
def test_once_is_enough(text):
    assert normalise(normalise(text)) == normalise(text)
