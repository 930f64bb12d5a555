import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbcore import Recipe, load_sample, train
from nbcore.questions.cleaning import cleaning_edits
from nbcore.questions.stages import vocabulary_sizes
from nbcore.tokens import trace
from pages.common.markup import join
from pages.tokens.stages_view import stage_views
from tests.support.apps import checked, labelled, markup, open_page, open_tab, words

CLEAN = Recipe(remove_html=True, remove_urls=True, remove_handles=True, remove_numbers=True)
PARTS = ["a", " ", "\n", "<b c>", "&amp;", "@a", "3.5", "http://a.b/", ",", "’", "好", "É"]


@pytest.mark.parametrize("filler", ["a fine film, ", "很好的电影，"])
def test_clean_marks_only_real_edits_in_a_long_text(filler):
    text = f"@sam same <b>fish</b> &amp; http://a.org/b {filler * 80} 42"
    view = stage_views(trace(text, CLEAN), CLEAN)["clean"]
    struck = [html.unescape(part) for part in re.findall("<del>(.*?)</del>", view)]
    assert struck == ["@sam", "<b>", "</b>", "&amp;", "http://a.org/b"]
    assert re.findall("<mark>(.*?)</mark>", view) == ["&amp;"]
    assert "the first 300 characters" in view


@given(st.lists(st.sampled_from(PARTS), max_size=10).map("".join), st.booleans())
def test_the_edits_make_the_cleaned_text(text, remove_html):
    recipe = CLEAN.but(remove_html=remove_html)
    assert "".join(new for _, new in cleaning_edits(text, recipe)) == trace(text, recipe).cleaned


@pytest.mark.parametrize("stemming", ["none", "porter"])
def test_a_dropped_token_is_struck_out_where_the_vocabulary_loses_it(stemming):
    recipe = Recipe(stemming=stemming, dropped=["food"])
    views = stage_views(trace("good food", recipe), recipe)
    assert [stage for stage, view in views.items() if "removed" in join(view)] == ["ngrams"]


def test_a_language_is_chosen_without_stemming_and_stays_chosen():
    app = open_page("tokens", data="tiny", text="KIRIK")
    checked(labelled(app.selectbox, "Language").select("turkish").run())
    assert "<mark>kırık</mark>" in markup(app)
    assert not any("Snowball" in option for each in app.selectbox for option in each.options)
    checked(labelled(app.selectbox, "Language").select("arabic").run())
    checked(app.toggle[0].set_value(False).run())
    assert app.session_state.inputs.recipe == Recipe(language="arabic", lowercase=False)


def test_the_tokenizers_count_a_long_text_and_survive_an_entity():
    app = open_page("tokens", data="tiny", text="good &#xD800; " + "fun " * 900)
    assert "more tokens 902 " in words(open_tab(app, "tokens", "Tokenizers side by side"))


def test_tokens_marks_each_stage_and_its_vocabulary():
    settings = {"stop_words": "standard", "negation": "on", "stemming": "porter"}
    app = open_page("tokens", data="tiny", text="I was not Loving it, Sam", **settings)
    page = markup(app)
    assert '<span class="token removed"><bdi>was</bdi></span>' in page
    assert '<span class="token changed"><bdi>NOT_loving</bdi></span>' in page
    assert '<span class="token changed"><bdi>NOT_love</bdi></span>' in page
    assert "<mark>l</mark>oving" in page
    assert "21 → 13" in words(app)  # i, this, a, am, with, so, do and "and" go; the comma is left


@pytest.mark.parametrize("settings", [{}, {"stemming": "porter", "ngram_range": (2, 3)}])
def test_the_last_stage_has_the_models_vocabulary(settings):
    corpus, recipe = load_sample("news"), Recipe(**settings)
    sizes = vocabulary_sizes(corpus.texts, recipe)
    assert sizes["ngrams"][1] == len(train(corpus, recipe).vocabulary)


def test_a_switch_changes_the_model_on_every_page():
    app = open_page("tokens", data="tiny")
    labelled(app.selectbox, "Tokenizer").select("characters").run()
    labelled(app.selectbox, "N-grams").select((1, 5)).run()
    labelled(app.selectbox, "Tokenizer").select("tweet").run()
    assert app.session_state.inputs.recipe == Recipe(tokenizer="tweet", ngram_range=(1, 3))


def test_tokenizers_side_by_side():
    app = open_page("tokens", data="tiny", text="don't")
    assert "NLTK word_tokenize don't 2" in words(open_tab(app, "tokens", "Tokenizers side by side"))
