from itertools import combinations

import numpy as np
import pytest

from nbcore import Corpus, InputError, Recipe, load_sample, train
from nbcore.questions.flipping import THOROUGH, fewest_words, search, tipping_prior
from nbcore.questions.removals import Words
from tests.support.random_corpora import WORDS, random_corpus, random_texts

ADDITIVE = [
    {},
    {"weighting": "binary"},
    {"alpha": 0},
    {"classifier": "bernoulli"},
    {"classifier": "bernoulli", "alpha": 0},
    {"classifier": "complement"},
    {"classifier": "complement", "alpha": 0},
    {"classifier": "gaussian"},
    {"classifier": "logistic"},
    {"classifier": "nbsvm"},
    {"min_df": 4, "prior": 0.45, "prior_class": "c0"},
]
SEARCHED = [
    {"ngram_range": (1, 2)},
    {"ngram_range": (2, 3), "weighting": "binary"},
    {"negation": True},
    {"weighting": "tfidf"},
    {"weighting": "tfidf", "tfidf_form": "textbook", "alpha": 0},
    {"classifier": "tfidf_vote"},
    {"tokenizer": "characters", "ngram_range": (1, 3)},
]


def beaten(model, verdict, texts):
    scores = model.scores(texts)
    return scores.max(axis=1) > scores[:, model.classes.index(verdict)] + 1e-10


def fewest_by_brute_force(model, text):
    words, verdict = text.split(), model.explain(text).label
    kept = [each for size in range(len(words)) for each in combinations(words, size)]
    flips = beaten(model, verdict, [" ".join(each) for each in kept])
    sizes = [len(words) - len(each) for each, flip in zip(kept, flips, strict=True) if flip]
    return min(sizes, default=None)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("settings", ADDITIVE + SEARCHED, ids=str)
def test_the_fewest_words_equal_brute_force(settings, classes):
    corpus = random_corpus(classes, classes=classes)
    corpus = Corpus([text.replace("wc", "not") for text in corpus.texts], corpus.labels)
    model, found = train(corpus, Recipe(**settings)), []
    for text in random_texts(np.random.default_rng(1), 25, ["wa", "not", "zz", *WORDS[1:12]]):
        why, flip = model.explain(text), fewest_words(model, text)
        if why.label is None:
            continue
        assert flip.settled
        assert (flip.removal and len(flip.removal)) == fewest_by_brute_force(model, text), text
        if flip.removal:
            assert beaten(model, why.label, [Words(why).without(flip.removal)])[0]
            assert flip.at_least == len(flip.removal)
            found.append(flip)
    assert found
    assert any(flip.tried for flip in found) == (settings in SEARCHED)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"stemming": "porter", "stop_words": "standard"},
        {"punctuation": "keep", "weighting": "binary"},
        {"tokenizer": "whitespace", "lowercase": False},
        {"remove_numbers": True, "remove_handles": True},
    ],
    ids=str,
)
def test_the_fewest_words_of_untidy_text(settings):
    pieces = ["Love", "loved", "don’t", ":)", "@sam", "#fun", "3.5", "好", "👍", "the", "e-mail"]
    rng = np.random.default_rng(0)

    def untidy():
        return "".join(rng.choice(pieces) + rng.choice([" ", " ", ", ", "!", ""]) for _ in range(4))

    model = train(Corpus([untidy() for _ in range(30)], ["a", "b"] * 15), Recipe(**settings))
    for words in (Words(model.explain(untidy())) for _ in range(30)):
        if words.why.label is not None:
            places = range(len(words.each))
            removals = [each for n in places for each in combinations(places, n + 1)]
            flips = beaten(model, words.why.label, list(map(words.without, removals)))
            flipping = [each for each, flip in zip(removals, flips, strict=True) if flip]
            found = fewest_words(model, words.why.trace.text).removal
            shortest = [each for each in flipping if len(each) == len(flipping[0])]
            assert found in (shortest or [None]), words.text


def test_the_strongest_word_is_not_always_the_one_to_remove():
    corpus = Corpus(["a b", "a b", "a b", "a", "c", "c", "c", "c z z2"], list("ppppnnnn"))
    model = train(corpus, Recipe(weighting="binary"))
    assert fewest_words(model, "a a a b c").removal == (3,)


def test_the_textbooks_sentence():
    model = train(load_sample("slp3"))
    why = model.explain("predictable with no fun")
    removal = fewest_words(model, "predictable with no fun").removal
    assert Words(why).without(removal) == "with fun"
    assert round(tipping_prior(why).prior, 3) == 0.554


def test_a_verdict_that_the_prior_shares_cannot_be_flipped():
    flip = fewest_words(train(load_sample("slp3")), "plain boring")
    assert (flip.removal, flip.settled) == (None, True)


@pytest.mark.parametrize(
    ("text", "removal", "left"),
    [("Great, great fun!", (1,), "Great, fun!"), ("我不喜欢", (1,), "我 喜欢")],
)
def test_words_are_removed_from_the_text_as_it_was_typed(text, removal, left):
    assert Words(train(load_sample("tiny")).explain(text)).without(removal) == left


def test_a_bound_is_reported_and_what_it_leaves_is_true():
    model = train(load_sample("reviews"), Recipe(ngram_range=(1, 2)))
    text = "wonderful food, lovely staff and a great view, but slow, rude and cold service at first"
    text += " great lovely"
    short, full = fewest_words(model, text, bound=100), fewest_words(model, text, THOROUGH)
    assert full.settled
    assert short.cut_short
    assert not short.settled
    assert short.at_least <= len(full.removal) <= len(short.removal)
    why = model.explain(text)
    assert model.explain(Words(why).without(short.removal)).label != why.label


def test_a_long_text_is_exact_without_a_search():
    model = train(load_sample("tiny"))
    (flip,) = search(model, "great " * 2000 + "slow " * 900)
    words = Words(model.explain("great " * 2000 + "slow " * 900))
    assert flip.settled
    assert model.predict([words.without(flip.removal[n:]) for n in (0, 1)]) == [
        "negative",
        "positive",
    ]
    with pytest.raises(InputError, match="limited to 3,000"):
        fewest_words(model, "great " * 3001)


@pytest.mark.parametrize("classifier", ["multinomial", "bernoulli"])
@pytest.mark.parametrize("prior", [{}, {"prior": 0.6, "prior_class": "c2"}])
def test_the_verdict_turns_at_the_tipping_prior(classifier, prior):
    corpus, recipe = random_corpus(3, classes=4), Recipe(classifier=classifier, **prior)
    model = train(corpus, recipe)
    for n, text in enumerate(random_texts(np.random.default_rng(2), 10)):
        tipping = tipping_prior(model.explain(text), model.explain(text).ranking[n % 2])
        moved = model.classes[tipping.moved]
        below, above = (
            train(corpus, recipe.but(prior_class=moved, prior=tipping.prior + step)).explain(text)
            for step in (-1e-7, 1e-7)
        )
        assert (below.label, above.label) == (model.classes[tipping.against], moved)
        why = model.explain(text)
        past = recipe.but(prior_class=moved, prior=tipping.just_past(why))
        assert {why.label, train(corpus, past).explain(text).label} == {below.label, above.label}


@pytest.mark.parametrize("settings", [{"alpha": 0}, {"classifier": "complement"}])
def test_no_prior_flips_a_zero_or_a_model_without_one(settings):
    assert tipping_prior(train(load_sample("slp3"), Recipe(**settings)).explain("fun")) is None
