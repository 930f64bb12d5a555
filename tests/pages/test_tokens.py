import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbcore import Recipe
from nbcore.questions.cleaning import cleaning_edits
from nbcore.tokens import trace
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
