import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbcore import Corpus, cross_validate
from nbcore.evaluate.cross_validation import leave_one_out
from nbcore.splitting import hold_out
from nbcore.text.copies import _key, _keys, find_originals
from tests.support.apps import open_page, words

ANY_TEXT = [
    *["RT @ann: {}", "rt @a_1: RT @bob {}", "RT {}", "so true RT @ann: {}", "@ann @bob {}"],
    *["Fwd: Re: {}", "{} via @ann", "{} (via @ann)", "{} https://t.co/Ab1", "www.a.org/b {}"],
    *["{} pic.twitter.com/x1", "{}!!!", "“{}”…", "<p>{}</p>", "&quot;{}&quot;", " {} ."],
    "RT @ann: {}!\nhttp://t.co/x",
]
LONG_TEXT = ["{} 😀", "{} ❤️ #fun #film", "{} :D", "{} @ann"]
LONG = ["We didn't like the well-made film", "यह फ़िल्म अच्छी नहीं है", "我不喜欢这部电影的结局"]


def different(texts):
    return len(set(find_originals(texts).tolist()))


@pytest.mark.parametrize("text", [*LONG, "good film", "好", "👍🏽", "fine :)"])
def test_near_copies_are_found(text):
    for form in ANY_TEXT + LONG_TEXT * (text in LONG):
        assert different([text, form.format(text)]) == 1, form


def test_case_spelling_and_inner_punctuation():
    assert (
        different(
            [LONG[0], "WE DIDNT, like the well made ｆｉｌｍ", "we didn´t like the wellmade film"]
        )
        == 1
    )
    assert different(["don't go", "Dont, go!", "DON`T  GO"]) == different(["KIRIK", "kırık"]) == 1


def test_a_text_that_was_cut_off_joins_the_whole_one():
    whole = "The first half of this film is far better than the second, which drags on and on"
    texts = [f"RT @a: {whole[:70]}…", "other", whole, f"{whole[:55]}... http://t.co/a", whole[:52]]
    assert find_originals(texts).tolist() == [0, 1, 0, 0, 4]


def test_different_texts_stay_apart():
    texts = [
        *[
            "😀",
            "😡",
            "😀😡",
            "👍🏽",
            "👎🏽",
            ":)",
            ":(",
            "?!",
            "...",
            "!",
            "",
            "@ann",
            "@bob",
            "#a",
            "#b",
        ],
        *["http://a.org/1", "http://a.org/2", "bit.ly/a", "<br>", "<hr>", "RT @ann:", "RT @bob:"],
        *[
            "好",
            "不好",
            "कल",
            "काल",
            "कील",
            "да",
            "нет",
            "1.5",
            "15",
            "£5",
            "$5",
            "notable",
            "not able",
        ],
        *["great :)", "great :(", "great 😀", "great 😡", "I love @ann", "I love @bob", "rtl", "l"],
        *[LONG[0], LONG[0].replace("didn't", "did"), f"{LONG[0]} 1", f"{LONG[0]} 2"],
    ]
    assert find_originals(texts).tolist() == list(range(len(texts)))


PARTS = [
    "Twenty letters and more",
    "RT",
    "rt ",
    "re",
    "www",
    ".",
    "a.b",
    " ",
    "\n",
    "'",
    "-",
    "3",
    "D",
]


@given(st.lists(st.sampled_from([*PARTS, "\ud83d", ":", "("]), max_size=7).map("".join))
def test_the_shortcut_gives_the_same_key(text):
    assert _keys([text]) == [_key(text)]


@pytest.fixture(scope="module")
def repeated():
    """Random texts with random labels, each with one near copy."""
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in rng.integers(5000, size=12)) for _ in range(600)]
    copies = [rng.choice(ANY_TEXT + LONG_TEXT).format(text) for text in texts]
    return Corpus(texts + copies, rng.choice(["a", "b"], len(texts)).tolist() * 2)


def test_near_copies_stay_on_one_side_of_every_split(repeated):
    split = hold_out(repeated)
    assert len(split.test) == 240
    assert not set(split.test % 600) & set(split.train % 600)
    for result in (cross_validate(repeated), leave_one_out(repeated)):
        assert result.fold_ids[:600].tolist() == result.fold_ids[600:].tolist()
        assert 0.43 < result.accuracy < 0.57


def test_they_are_counted_for_the_user(repeated):
    page = words(open_page("data", repeated))
    assert "1,200 texts in 2 classes; 600 are copies" in page
    assert "600 texts are copies or near copies" in page
