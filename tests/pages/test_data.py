import nltk
import pytest

from nbcore import Corpus, load_sample
from nbcore.samples import SAMPLES
from nbcore.splitting import hold_out
from pages.common.inputs.state import Source
from pages.data import sources
from pages.data.editor import with_changes
from tests.support.apps import (
    checked,
    finished,
    labelled,
    open_page,
    pick,
    press,
    turn_to,
    undo,
    words,
)
from tests.support.data_page import add, choose, drop, in_hand, on_tab
from tests.support.reading_cases import (
    EXPORTS,
    INPUTS,
    ROWS,
    TABLE,
    as_csv,
    as_workbook,
    as_zip,
    pairs,
    reading_of,
)

TABS = ["Texts", "File", "Edit"]
STARS = [["id", "title", "review", "stars"]] + [
    [number, f"title {number}", f"a long review, number {number} of ten", number % 5 + 1]
    for number in range(10)
]


def go_back(app, name):
    box = labelled(app.selectbox, "Go back to a corpus of yours")
    return checked(box.set_value(next(o for o in box.options if o.startswith(f"{name} ("))).run())


def drop_export(app, name):
    return drop(app, name, (EXPORTS / name).read_bytes())


def answer(app, place):
    return checked([one for one in app.button if one.label == "Use this"][place].click().run())


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_shows_its_size_credit_and_texts(name):
    page, corpus = words(open_page("data", data=name)), load_sample(name)
    assert f"{len(corpus):,} texts in {len(corpus.classes)} classes" in page
    assert SAMPLES[name].credit in page
    assert corpus.texts[0][:100] in page


@pytest.mark.parametrize(
    "corpus",
    [
        Corpus(["a", "b"], ["x", "y"]),
        Corpus(["a", "b"], ["x", "x"]),
        Corpus([f"w{number}" for number in range(400)], [n % 200 for n in range(400)]),
    ],
)
def test_every_tab_works_on_extreme_corpora(corpus):
    app = open_page("data", corpus, alpha=0)
    for name in TABS:
        assert f"{len(corpus)} texts in" in words(on_tab(app, name))


def test_a_class_opens_into_its_prior_and_the_search_keeps_to_it():
    app = pick(open_page("data", data="slp3"), "class", "negative")
    assert "has 3/5 = 60.0% of the texts, which is its prior" in words(app)
    labelled(app.text_input, "Search the texts").set_value("VERY").run()
    assert "Found in 1 text." in words(app)
    assert "very powerful" not in words(app)


def test_ratings_are_grouped_columns_joined_and_classes_changed():
    app = drop(open_page("data"), "shop.csv", as_csv(STARS))
    assert in_hand(app).corpus.classes == ("1", "2", "3", "4", "5")
    labelled(app.toggle, "Group the ratings into two classes").set_value(True).run()
    assert in_hand(app).corpus.class_sizes == {"negative": 4, "positive": 4}
    assert "2 rows: class left out (line 4, line 9)" in words(app)
    for page in ("predict", "data"):  # the box forgets its file here
        turn_to(app, page)
    choose(choose(app, "Class of label 3", "positive"), "Class of label 1", "(leave out)")
    labelled(app.multiselect, "Text columns").set_value(["title", "review"]).run()
    assert in_hand(app).corpus.class_sizes == {"negative": 2, "positive": 6}
    assert in_hand(app).corpus.texts[0] == "title 1 a long review, number 1 of ten"


def test_the_account_numbers_rows_as_a_spreadsheet_does():
    page = words(drop(open_page("data"), "a.csv", 'text,label\n"Hot\ntea",pos\nCold,neg\nHm,\n'))
    assert "no label (row 4 on line 5)" in page
    assert "2 Hot tea pos 3 Cold neg" in page


def test_the_account_names_merged_labels_and_files_that_were_passed_over():
    files = {"README": "Hi", "a.csv": as_csv([*ROWS, ("Hot", "POS"), ("Wet", "Neg")])}
    page = words(drop(open_page("data"), "a.zip", as_zip(files)))
    assert "Merged for case or spaces: POS → pos; Neg → neg" in page
    assert "1 file: describes the data (README)" in page


def test_sheet_header_and_encoding_can_be_corrected():
    book = as_workbook(first=TABLE, second=TABLE[:5])
    app = drop(open_page("data"), "book.xlsx", book)
    assert "Which sheet holds the texts?" in words(app)
    assert pairs(in_hand(answer(app, 1)).corpus) == ROWS[:4]
    assert pairs(in_hand(choose(app, "Sheet", "first")).corpus) == ROWS
    assert pairs(in_hand(choose(app, "Header", 0)).corpus) == TABLE
    drop(app, "windows.csv", (INPUTS / "windows_semicolons.csv").read_bytes())
    assert "not in the encoding utf-8" in words(choose(app, "Encoding", "utf-8"))
    assert pairs(in_hand(app).corpus) == ROWS
    assert in_hand(choose(app, "Encoding", "cp1251")).corpus.texts[0] == "Nice cafй, good tea"


def test_the_page_asks_and_one_click_answers():
    app = drop_export(open_page("data"), "google_form.csv")
    assert in_hand(app).name == "reviews"
    assert "First (4)" in words(app) and "Enjoyed it (3)" in words(app)
    titles = [one.title for one in reading_of(EXPORTS / "google_form.csv").problem.candidates]
    answer(app, titles.index("Overall, was it good or bad?"))
    assert in_hand(app).corpus.classes == ("Did not enjoy it", "Enjoyed it")
    assert "as Google Forms saves it" in words(app)


def test_the_page_asks_for_the_encoding_of_a_sheet():
    app = drop_export(open_page("project"), "utf8_with_a_stray_byte.csv")
    assert "The encoding is unclear" in words(app)
    assert "13 rows read" in words(answer(app, 0))


def test_a_file_is_in_use_only_while_its_corpus_is_in_hand():
    app = drop_export(open_page("data"), "qualtrics.csv")
    assert "not the corpus in hand" not in words(app)
    app.session_state.inputs.source = Source(load_sample("tiny"), "qualtrics.csv", "upload")
    assert "qualtrics.csv is not the corpus in hand" in words(checked(app.run()))
    assert "not the corpus in hand" not in words(press(app, "Use this file"))
    assert in_hand(app).corpus.classes == ("Dissatisfied", "Satisfied")


def test_a_failed_upload_or_correction_leaves_the_corpus_untouched():
    app = drop(open_page("data"), "shop.csv", as_csv(STARS))
    before = in_hand(app)
    assert "looks like an id" in words(choose(app, "Label column", "id"))
    assert "This is a PDF" in words(drop(app, "paper.pdf", b"%PDF-1.4"))
    assert "only one class" in words(drop(app, "one.csv", (INPUTS / "one_class.csv").read_bytes()))
    assert in_hand(app) == before
    assert labelled(press(app, "Put it away").selectbox, "Label column").value == "stars"


def test_a_late_press_on_a_file_that_was_put_away_gets_a_message():
    app = drop(open_page("data"), "plain.txt", "Nice tea\nCold soup")
    app.session_state["opened-trouble"] = None
    assert "no longer open" in words(press(app, "Label or classify its 2 texts in My data"))


def test_an_edit_shows_what_moved_and_can_be_undone_or_reset():
    app = add(open_page("data", data="slp3"), "predictable with no fun", "positive")
    assert "65.1% negative → " in words(app)
    assert "Texts: 5 → 6" in words(app)
    add(app, "dull", "negative")
    assert len(in_hand(press(app, "Reset")).corpus) == 5
    assert [len(in_hand(undo(app)).corpus) for _ in range(3)] == [7, 6, 5]
    assert (in_hand(app).kind, app.session_state.inputs.owned) == ("sample", ())


def test_an_edit_to_a_held_out_text_moves_nothing_and_says_so():
    corpus = load_sample("reviews")

    def is_held_out(size):
        edited = Corpus([*corpus.texts[:size], "a zebra"], [*corpus.labels[:size], "positive"])
        return size in hold_out(edited).test

    size = next(filter(is_held_out, range(200, 300)))
    page = words(add(open_page("data", corpus.subset(range(size))), "a zebra", "positive"))
    assert "dealt afresh" in page
    assert "is held out: it tests the model and teaches it nothing" in page
    assert "held-out verdicts flipped" in page
    assert "None of" in page
    assert "Vocabulary:" not in page


def test_typed_work_outlives_other_edits_and_uploads():
    app = add(open_page("data", data="tiny"), "my first text", "positive")
    first = in_hand(app)
    app.pills[0].set_value("slp3").run()
    second = in_hand(add(app, "my second text", "negative"))
    drop(app, "shop.csv", as_csv(STARS))
    assert in_hand(go_back(app, "Eight short sentences, edited")) == first
    assert in_hand(go_back(app, "Five film reviews, from Jurafsky & Martin, edited")) == second
    assert len(in_hand(go_back(app, "shop.csv")).corpus) == 10
    assert first.model_written


def test_a_corpus_from_nothing_by_pasting():
    app = press(on_tab(open_page("data"), "Edit"), "Start from nothing")
    assert "Training starts as soon as" in words(app)
    app.text_area[0].set_value("text,label\ngreat fun,yes\nso dull,no\nundecided,").run()
    press(app, "Add these rows")
    assert pairs(in_hand(app).corpus) == [("great fun", "yes"), ("so dull", "no")]
    assert "for lack of a text or a label: 1 row" in words(app)


def test_the_tables_changes_are_applied_by_original_position():
    changes = {
        "edited_rows": {0: {"label": None}, 2: {"text": "C"}},
        "deleted_rows": [1],
        "added_rows": [{"text": "d"}],
    }
    rows = [("a", "x"), ("b", "x"), ("c", "y")]
    assert with_changes(rows, changes) == [("a", ""), ("C", "y"), ("d", "")]


def test_a_corpus_too_large_to_keep_is_not_edited():
    app = on_tab(open_page("data", Corpus(["a " * 600_000, "b " * 600_000], ["x", "y"])), "Edit")
    assert "Edit a larger one in a spreadsheet" in words(app)
    assert not app.data_editor


def test_try_this_edits_the_real_corpus():
    app = press(open_page("data", data="slp3"), "Halve the largest class")
    assert "The prior of negative goes from 60.0% to 50.0%" in words(app)
    assert "knows only what the labels tell it" in words(press(app, "Shuffle the labels"))


def test_large_files_are_read_in_the_pool():
    rows = [(f"{word} thing {n} " * 100, word) for n in range(400) for word in ("good", "bad")]
    app = drop(open_page("data"), "large.csv", as_csv([("text", "label"), *rows]))
    assert "large.csv" in words(finished(turn_to(app, "predict")))  # it arrives on any page
    assert len(in_hand(app).corpus) == 800


def test_a_public_corpus_is_fetched_only_on_a_permitted_click(monkeypatch):
    asked = []
    monkeypatch.setattr(nltk.data, "path", [])
    monkeypatch.setattr(sources.loading, "expect", asked.append)
    monkeypatch.setattr(sources.classroom, "is_at_the_server", lambda: False)
    app = on_tab(open_page("data"), "Public corpora")
    assert "10,662 texts, 0.5 MB. Bo Pang and Lillian Lee, 2005. CC BY 4.0." in words(app)
    assert app.button(key="public-subjectivity").disabled
    monkeypatch.setattr(sources.classroom, "is_at_the_server", lambda: True)
    app.run()
    assert asked == []
    app.button(key="public-subjectivity").click().run()
    assert [arrival.arguments[:2] for arrival in asked] == [("subjectivity", True)]
