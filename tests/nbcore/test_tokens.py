from collections import Counter
from textwrap import dedent
from unittest.mock import patch

import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from nbcore import Corpus, InputError, Recipe, load_sample, train
from nbcore.counting import count_terms
from nbcore.counting.bag import _ranked
from nbcore.counting.stream import refuse_if_too_large
from nbcore.questions.inspection import word_counts
from nbcore.recipe import CHOICES
from nbcore.text.tokenizers import EMOTICON, URL, WORD, words
from nbcore.tokens import ngrams, tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I don't, I don’t!", "i don't i don't"),
        ("'Quoted' and “curly”", "quoted and curly"),
        ("great:) :-( :D <3 ;)", "great :) :-( :d <3 ;)"),
        ("ok👍🏽👨‍👩‍👧 🇮🇳❤️", "ok 👍🏽 👨‍👩‍👧 🇮🇳 ❤️"),
        ("यह फ़िल्म अच्छी नहीं है।", "यह फ़िल्म अच्छी नहीं है"),
        ("我不喜欢iPhone。", "我 不 喜 欢 iphone"),
        ("İyi cafe\u0301", "iyi café"),
        ("£9.50 for 1,000 well-made", "£ 9.50 for 1,000 well made"),
        ("see https://a.example/x?y=1. @sam #win", "see https://a.example/x?y=1 @sam #win"),
        ("time:done a\u00a0b c\u200bd", "time done a b c d"),
    ],
)
def test_default_tokens(text, tokens):
    assert tokenize(text, Recipe()) == tokens.split()


@pytest.mark.parametrize(
    ("settings", "text", "tokens"),
    [
        ({"remove_html": True}, 'a<br />b <a href="x y">c</a> &amp; 1 < 2', "a b c 1 2"),
        ({"remove_urls": True}, "see www.a.example/b, now", "see now"),
        ({"remove_handles": True}, "@sam mail a@b", "mail a b"),
        ({"remove_numbers": True}, "3.5 stars mp3 2nd <3", "stars mp3 2nd <3"),
        ({"lowercase": False}, "Good GOOD", "Good GOOD"),
        ({"punctuation": "keep"}, "Good, yes!", "good , yes !"),
        ({"tokenizer": "whitespace"}, "Good, yes !", "good, yes !"),
        ({"tokenizer": "whitespace", "punctuation": "remove"}, "(Good), ! :)", "good :)"),
        ({"tokenizer": "treebank"}, "I don't. Do you?", "i do n't . do you ?"),
        ({"tokenizer": "tweet"}, "@a don't :-) #win", "@a don't :-) #win"),
        ({"tokenizer": "characters"}, "हिa", "हि a"),
        ({"stop_words": "standard"}, "it is not the best", "not best"),
        ({"stop_words": "sklearn"}, "it is not the best", "best"),
        ({"stop_words": "custom", "custom_stop_words": ["It’s"]}, "it's it", "it"),
        ({"negation": True}, "didn’t like it, but I", "didn't NOT_like NOT_it but i"),
        ({"negation": True}, "no, good", "no good"),
        ({"negation": True, "tokenizer": "whitespace"}, "not bad, ok", "not NOT_bad, ok"),
        ({"negation": True, "tokenizer": "treebank"}, "isn't fun", "is n't NOT_fun"),
        ({"negation": True, "stemming": "porter"}, "not loving", "not NOT_love"),
        ({"stemming": "porter"}, "happy generously", "happi gener"),
        ({"stemming": "snowball"}, "happy generously", "happi generous"),
        ({"stemming": "snowball", "language": "german"}, "Häuser", "haus"),
        ({"stemming": "lemma"}, "I saw mice were", "i see mouse be"),
        ({"stemming": "lemma", "language": "spanish"}, "películas", "película"),
        ({"dropped": [":)"]}, "fine :)", "fine"),
        ({"language": "turkish"}, "KIRIK kırık İYİ", "kırık kırık iyi"),
        ({"language": "turkish", "stemming": "lemma"}, "KIRIK", "kırık"),
        (
            {"language": "turkish", "stop_words": "custom", "custom_stop_words": ["MI"]},
            "mı MI mi",
            "mi",
        ),
        ({"language": "french"}, "L’hôtel qu'il aujourd'hui", "l hôtel qu il aujourd'hui"),
        ({"language": "french", "tokenizer": "tweet"}, "l'hôtel", "l ' hôtel"),
        ({"language": "french", "tokenizer": "whitespace"}, "l'hôtel", "l'hôtel"),
        ({"language": "italian", "lowercase": False}, "Dell'arte", "Dell arte"),
        ({}, "KIRIK l'hôtel", "kirik l'hôtel"),
        ({"remove_urls": True}, "wowww...great film", "wowww great film"),
        (
            {"remove_urls": True},
            "awww.so.cute www...great www.great",
            "awww so cute www great www great",
        ),
        (
            {"remove_urls": True},
            "http://a.org,great (http://a.org)fun http://a.org/b...good",
            "great fun good",
        ),
        ({"remove_urls": True}, "a HTTP://u@a-b.org:80/c,d/../e?f=g&h#i 看www.a.cn/", "a 看"),
        ({"remove_html": True}, "a &#NINES; &#ZEROS98; &#xD800;", "a \ufffd b \ufffd"),
        ({"tokenizer": "tweet"}, "good &#xD800; &#NINES;", "good \ufffd \ufffd"),
        ({"tokenizer": "tweet"}, "don&#8217;t r&b; &amp;lt; &lt;3", "don't r & b ; & lt ; <3"),
    ],
)
def test_each_step(settings, text, tokens):
    text = text.replace("NINES", "9" * 5000).replace("ZEROS", "0" * 5000)
    assert tokenize(text, Recipe(**settings)) == tokens.split()


def test_the_tweet_tokenizer_survives_an_endless_word():
    assert "".join(tokenize("1" * 60_000, Recipe(tokenizer="tweet"))) == "1" * 60_000


def test_a_language_needs_no_stemmer():
    assert Recipe(stemming="porter").languages == Recipe().languages == CHOICES["language"]


PIECES = [
    *["not", "don’t", "No", "the", "Loved", "loving", "İ", "ΟΔΟΣ", "é", "\u0301", "不", "👍🏽"],
    *[" ", " ", " ", "\n", "\u00a0", "\u200b", ",", ".", ":)", "'", "3.5", "@a", "<b c>", "&amp;"],
    *["http://a.b", "www.", "...", "l'", "I", "`", "´"],
    *["\u200d", "\ufe0f", "❤", "𝐟", "ﻻ", "\ud83d"],
    *["&#xD800;", "&#8205;", "‼"],
]
awkward_texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=8)
recipes = st.builds(
    Recipe,
    **dict.fromkeys(["lowercase", "negation", "remove_html", "remove_urls"], st.booleans()),
    **dict.fromkeys(["remove_handles", "remove_numbers"], st.booleans()),
    **{name: st.sampled_from(CHOICES[name]) for name in ("tokenizer", "stop_words", "punctuation")},
    stemming=st.sampled_from(["none", "porter"]),
    language=st.sampled_from(["english", "turkish", "french"]),
    ngram_range=st.sampled_from([(1, 1), (1, 2), (2, 2), (1, 3), (3, 3)]),
    dropped=st.sampled_from([(), ("the", "NOT_loving")]),
)


def plain_count(corpus, recipe):
    """Run the lines that the docstring of `count_terms` shows."""
    names = {"Counter": Counter, "ngrams": ngrams, "tokenize": tokenize}
    names |= {"corpus": corpus, "recipe": recipe}
    exec(dedent(count_terms.__doc__.split("\n\n")[1]), names)
    return names


@settings(max_examples=400)
@given(st.lists(awkward_texts, min_size=1, max_size=5), recipes)
def test_a_corpus_is_counted_as_the_plain_lines_say(texts, recipe):
    corpus = Corpus(texts, ["x"] * len(texts))
    with patch("nbcore.counting.stream.FEW_CHARACTERS", 0):  # as if there were many texts
        bag, plain = count_terms(corpus, recipe), plain_count(corpus, recipe)
        assert (bag.terms.count(texts) != bag.counts).nnz == 0
    assert (count_terms(corpus, recipe).counts != bag.counts).nnz == 0
    for row, plain_row in zip(bag.counts.toarray(), plain["counts"], strict=True):
        counted = Counter()
        for term in row.nonzero()[0]:
            counted[bag.terms.name(term)] += row[term]
        assert counted == Counter(dict(zip(plain["vocabulary"], plain_row, strict=True)))


def test_a_model_of_single_words_has_the_very_table_of_the_plain_lines():
    corpus = load_sample("reviews")
    model, plain = train(corpus), plain_count(corpus, Recipe())
    assert list(model.vocabulary) == plain["vocabulary"]
    assert model.features.counts.toarray().tolist() == plain["counts"]
    by_class = [np.array(plain["counts"])[np.array(corpus.labels) == c] for c in model.classes]
    assert word_counts(model).tolist() == [rows.sum(axis=0).tolist() for rows in by_class]


@given(st.text(st.characters(min_codepoint=33, max_codepoint=126)) | awkward_texts)
def test_the_shortcuts_cut_as_the_full_pattern_does(text):
    piece = "".join(text.encode("ascii", "ignore").decode().split())
    assert words(piece) == regex.findall(rf"{URL}|{EMOTICON}|{WORD}|\X", piece, flags=regex.V1)


def test_blocks_make_no_difference(monkeypatch):
    corpus, recipe = load_sample("spam"), Recipe(negation=True, ngram_range=(1, 2))
    whole = count_terms(corpus, recipe)
    monkeypatch.setattr("nbcore.counting.white_space.BLOCK_CHARACTERS", 500)
    in_blocks = count_terms(corpus, recipe)
    assert in_blocks.terms.tokens == whole.terms.tokens
    assert (in_blocks.counts != whole.counts).nnz == 0


@pytest.mark.parametrize("scale", [1, 2**58])
def test_keys_of_any_size_are_ranked(scale):
    distinct, places = _ranked(np.array([7, 0, 7, 3, 9]) * scale)
    assert ((distinct // scale).tolist(), places.tolist()) == ([0, 3, 7, 9], [2, 0, 2, 1, 3])


def test_a_job_too_large_is_refused():
    refuse_if_too_large(100_000_000, Recipe(ngram_range=(1, 2)))
    with pytest.raises(InputError, match="500 million terms"):
        refuse_if_too_large(100_000_000, Recipe(tokenizer="characters", ngram_range=(1, 5)))


UNSPACED = [*"好好不の，。“（·—…％a1 \n´:)@#\u0301\u200d\ufe0f\u0600", "l'a", "www.a.b", "<3", ":d"]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(UNSPACED), max_size=12).map("".join), min_size=1), recipes)
def test_unspaced_scripts_are_counted_as_the_plain_lines_say(texts, recipe):
    recipe = recipe.but(tokenizer="words")  # the only one for which they are spaced out
    test_a_corpus_is_counted_as_the_plain_lines_say.hypothesis.inner_test(texts, recipe)
