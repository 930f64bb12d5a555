import re

from tests.support.apps import labelled, open_page, pick, type_text, words


def test_start_opens_on_a_prediction_that_follows_the_text():
    app = open_page("start")
    assert "reviews" in words(app)
    assert "% negative" in words(type_text(app, "terrible and boring"))
    assert "% positive" in words(type_text(app, "wonderful and delicious"))


def test_the_one_line_box_keeps_the_words_of_a_long_text_apart():
    app = open_page("start", data="tiny", text="good\nfilm")
    assert labelled(app.text_input, "Your text").value == "good film"
    assert app.session_state.inputs.text == "good\nfilm"


def test_start_speaks_plainly_and_its_bars_open_into_counts():
    app = open_page("start", data="slp3")
    said = words(pick(app, "start", "word:predictable"))
    assert "negative 1 of 14 words" in said
    assert "2/34 ÷ 1/29 = 1.71 times as likely in negative" in said
    assert "all together× 1.86 towards negative" in said  # 65.05% against 34.95%
    said += words(pick(app, "start", "prior")) + words(type_text(app, "zzz"))
    assert not re.search(r"α|λ|\bln\b|\blog|held-out|prior|vocabulary", said)


def test_times_are_explained_only_where_the_bars_are_written_so():
    assert "× 2 means" in words(open_page("start", data="tiny"))
    assert "× 2 means" not in words(open_page("start", data="tiny", classifier="svm"))
