from tests.support.apps import labelled, open_page, type_text, words


def test_start_opens_on_a_prediction_that_follows_the_text():
    app = open_page("start")
    assert "reviews" in words(app)
    assert "% negative" in words(type_text(app, "terrible and boring"))
    assert "% positive" in words(type_text(app, "wonderful and delicious"))


def test_the_one_line_box_keeps_the_words_of_a_long_text_apart():
    app = open_page("start", data="tiny", text="good\nfilm")
    assert labelled(app.text_input, "Your text").value == "good film"
    assert app.session_state.inputs.text == "good\nfilm"
