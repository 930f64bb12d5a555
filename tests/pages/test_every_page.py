"""No traceback, NaN or blank page. NBLAB_ROUNDS=20 tries more settings than the usual one round."""

import os
import random

import pytest
import streamlit as st

from nbcore import Corpus, read_corpus
from nbcore.samples import SAMPLES
from pages.common.display import heading
from tests.support.apps import open_page, turn_to, words
from tests.support.crawling import PAGES, assert_sound, crawl, random_recipe

ROUNDS = int(os.environ.get("NBLAB_ROUNDS", 1))
AWKWARD = {
    "two texts": Corpus(["good", "bad"], ["pos", "neg"]),
    "200 classes": Corpus(
        [f"w{n % 200} x{n % 7}" for n in range(400)], [n % 200 for n in range(400)]
    ),
    "one huge text": Corpus(["a dull, long film. " * 20_000, "fine fun"], ["neg", "pos"]),
    "only emoji": Corpus(
        [f"{'😀😢'[n % 2]}{chr(0x1F400 + n)}" for n in range(40)], ["pos", "neg"] * 20
    ),
    "all the same": Corpus(["the same text"] * 40, ["pos", "neg"] * 20),
    "no words": Corpus(["!", "?", "..."], ["pos", "neg", "neg"]),
    "one class": Corpus(["good", "fine"], ["pos", "pos"]),
}
LARGE = ("200 classes", "one huge text", "reviews", "spam", "news", "inbox")


def cases(names):
    return [pytest.param(name, marks=[pytest.mark.long] * (name in LARGE)) for name in names]


@pytest.mark.parametrize("draw", [lambda _: None, lambda _: heading("Title", "Its idea.")])
def test_a_blank_page_would_be_noticed(monkeypatch, draw):
    monkeypatch.setattr(st.Page, "run", draw)
    with pytest.raises(AssertionError, match="a blank page"):
        assert_sound(open_page("predict"))


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("name", cases(AWKWARD))
def test_awkward_corpora(page, name):
    crawl(open_page(page, AWKWARD[name]), page, random.Random(f"{page} {name}"))


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("sample", cases(SAMPLES))
@pytest.mark.parametrize("round_", range(ROUNDS))
def test_random_settings(page, sample, round_):
    chance = random.Random(f"{page} {sample} {round_}")
    app = open_page("start", data=sample)
    inputs = app.session_state.inputs
    inputs.recipe = random_recipe(chance)
    inputs.text = chance.choice(
        [inputs.text, inputs.text, "", "zzz", *inputs.source.corpus.texts[:2]]
    )
    crawl(turn_to(app, page), page, chance)


@pytest.mark.parametrize("name", ["news_headlines", "topics_hindi", "topics_chinese"])
def test_real_topics_work_on_every_page(real_data, name):
    app = open_page("start", read_corpus(real_data / f"{name}.csv"))
    for page in PAGES:
        assert_sound(turn_to(app, page))
        assert 'role="alert"' not in "".join(part.proto.body for part in app.get("html")), words(
            app
        )
