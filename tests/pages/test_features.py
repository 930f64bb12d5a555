from tests.support.apps import labelled, open_page, press, words


def test_a_cell_opens_into_both_forms_of_tfidf():
    page = words(open_page("features", data="tiny", text="great cast", weighting="tfidf"))
    assert "1/2 = 0.500" in page
    assert "ln 8/2 = 1.386 ln 8 + 1/2 + 1 + 1 = 2.099" in page
    assert "2.099/3.267 = 0.642" in page  # 3.267 = √(2.099² + 2.504²)


def test_shuffling_changes_no_number():
    app = press(open_page("features", data="slp3"), "Shuffle the sentence")
    assert labelled(app.text_input, "Your text").value != "predictable with no fun"
    assert "a bag has no order. The verdict stays at 65.1% negative." in words(app)


def test_a_word_said_twice_in_one_text_is_dropped_as_the_experiment_says():
    app = press(open_page("features", data="tiny", text="slow film"), "Drop words in only one text")
    assert "without a column: slow" in words(app)
