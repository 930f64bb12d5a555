import re
from dataclasses import replace
from html import escape

import pytest

from nbcore import Recipe, load_sample, train
from nbcore.coding import estimate_shares, project_file
from nbcore.coding.deciding import deciding_spans
from nbcore.coding.shares import margin
from pages.common.inputs import saving
from pages.project.report import report
from tests.support.apps import (
    checked,
    finished,
    labelled,
    markup,
    open_page,
    open_tab,
    pick,
    press,
    sent,
    turn_to,
    undo,
    words,
)
from tests.support.data_page import choose, drop, in_hand, reloaded
from tests.support.projects import answered, drawn, made_up, project_of, studied, survey
from tests.support.reading_cases import INPUTS, as_csv

PARTS = ["Label", "Table", "Improve", "Answer", "Take away"]
STORED = (INPUTS / "more" / "project_v1.nblab").read_bytes()


def partly_labelled(size, count):
    texts, truth = made_up(size, {"a": 0.5, "b": 0.5}, 0)
    return drawn(project_of(texts), truth, count), texts


def started(content, name="survey.csv", app=None):
    app = drop(app or open_page("project"), name, content)
    return press(
        app, next(each.label for each in app.button if each.label.startswith("Start with"))
    )


def holding(project, recipe=None):
    saved = project_file.write(project_file.Saved(project, recipe or Recipe()))
    return drop(open_page("project"), "mine.nblab", saved)


def part(app, title):
    return finished(open_tab(app, "project", title))


def project_in(app):
    return app.session_state.inputs.project


def desk(app):
    return sent(app, "ahead")[0]


def test_an_unlabelled_survey_leads_to_classes_and_gives_no_share_yet():
    app = started(survey(rows=60)[0])
    assert "Which classes" in words(app)
    app.text_input[0].set_value("sport, other")
    press(app, "Start labelling")
    assert [name for name, _ in desk(app)["classes"]] == ["sport", "other"]
    assert [card["row"] for card in desk(app)["ahead"]] == project_in(app).next_drawn(60)
    assert "30 more random labels" in words(app)
    assert "no share to report yet" in words(part(app, "Answer"))
    assert desk(press(app, "Label some at random"))["queue"] == "random"
    assert in_hand(app).name == "reviews"


def test_the_files_labels_give_shares_only_once_they_are_called_random():
    app = started(survey(200)[0])
    assert "200 of the 500 texts came with a label" in words(app)
    assert "no share to report" in words(part(press(app, "No, or I am not sure"), "Answer"))
    assert "Only random rows are scored" in words(open_tab(turn_to(app, "data"), "data", "Texts"))
    for scoring in ("evaluate", "compare"):
        assert "Only random rows can be scored" in words(turn_to(app, scoring))
    page = words(part(press(undo(turn_to(app, "project")), "Yes, at random"), "Answer"))
    sheet = project_in(app).sheet
    for name, each in estimate_shares(sheet.texts, sheet.given).items():
        assert f"{name}{each.share:.1%}{each.low:.1%} to {each.high:.1%}counted" in page
    assert "North 167 texts, 67 in the sample" in words(choose(app, "Split by", "site"))
    assert "In the random sample" in words(pick(app, "shares", sheet.given[0]))
    assert len(in_hand(turn_to(app, "predict")).corpus) == 200


def test_a_pasted_list_is_classified_by_the_corpus_in_hand():
    app = open_page("project", data="slp3")
    app.text_area[0].set_value('text\n"predictable, with no fun\n\nvery powerful')
    finished(press(press(app, "Use these texts"), "Classify with the corpus in hand"))
    assert "3 rows" in words(app) and "learning from" in words(app)
    assert "<mark>predictable</mark>, with <mark>no</mark> fun" in markup(app)
    assert "model: negative 65%" in words(app)
    assert "65.1% negative" in words(pick(app, "rows", "1"))
    assert in_hand(app).name == "slp3"


def test_one_projects_labels_can_classify_the_next_sheet():
    app = started("text,label\ngood tea,pos\nbad tea,neg\n", "first.csv")
    finished(press(started("text\ngood cake\n", app=app), "Classify with the corpus in hand"))
    assert "model: pos 67%" in words(app)
    assert project_in(undo(undo(app))).sheet.name == "first.csv"


def test_the_data_page_sends_on_a_file_without_labels_and_a_project_file():
    app = drop(open_page("data"), "new.txt", "good tea\nbad tea\nfine tea\n")
    assert "Check that the file" in words(press(app, "Label or classify its 3 texts in My data"))
    assert len(project_in(drop(open_page("data"), "old.nblab", STORED)).sheet) == 12


def test_the_table_hides_the_next_random_verdicts_and_filters_do_not_give_them_away():
    project, texts = partly_labelled(100, 40)
    app = part(holding(project), "Table")
    labelled(app.text_input, "Search the rows").set_value(texts[project.next_drawn(1)[0]].upper())
    assert "1 row." in words(checked(app.run()))
    assert "hidden: you label it next" in words(app)
    assert "<mark>" not in markup(app)
    for name in "ab":
        assert "0 rows" in words(choose(app, "Class to show", name))


@pytest.mark.parametrize(
    ("content", "numbers"),
    [
        ("text,label\ngood tea,a\nbad tea,b\nhot tea,a\n", [2, 3, 4]),
        ("text,label\ngood tea,a\n,b\nbad tea,b\nhot tea,a\n", [2, 4, 5]),
        ("good tea,pos\nbad tea,neg\nhot tea,pos\ncold tea,neg\n", [1, 2, 3, 4]),
        ('Our survey\n\ntext,label\n"good\ntea",a\n\nbad tea,b\nhot tea,a\n', [4, 6, 7]),
    ],
)
def test_rows_have_their_numbers_in_a_spreadsheet_also_once_saved(content, numbers):
    app = part(holding(project_in(started(content))), "Table")
    shown = re.findall(r'class="opens row".*?<span class="quiet">(\d+)<', markup(app))
    assert list(map(int, shown)) == numbers


def test_a_renamed_class_stays_chosen_though_its_name_was_once_anothers():
    project = project_of(["good tea", "bad tea"], ["a", "b"])
    work = project.work.with_name("a", "z").with_classes("a")
    app = choose(holding(replace(project, work=work)), "Class to change", "a")
    labelled(app.text_input, "Its new name").set_value("y")
    assert labelled(press(app, "Rename").selectbox, "Class to change").value == "y"


def test_classes_are_renamed_and_merged_and_undo_takes_it_back():
    app = part(started("text,label\ngood tea,a\nbad tea,b\nhot tea,c\n"), "Table")
    labelled(app.text_input, "Its new name").set_value("nice")
    assert in_hand(press(app, "Rename")).corpus.labels == ("nice", "b", "c")
    assert in_hand(choose(app, "Merge it into", "c")).corpus.labels == ("c", "b", "c")
    assert labelled(app.selectbox, "Class to change").value == "c"
    assert in_hand(undo(reloaded(app, "project"))).corpus.labels == ("nice", "b", "c")


def test_improve_proposes_in_plain_words_and_the_report_says_what_was_done():
    texts, truth = made_up(150, {"a": 0.5, "b": 0.5}, 0, telling=0)
    texts = [
        f"{text} {'x y' if name == 'a' else 'y x'}" for text, name in zip(texts, truth, strict=True)
    ]
    app = part(holding(drawn(project_of(texts), truth, 100)), "Improve")
    assert "There are better settings" in words(finished(press(app, "Find better settings")))
    assert "Count pairs of words" in words(app)
    assert "score" not in words(app).lower(), "in the glossary, a score is prior × likelihoods"
    assert "The better settings are in use" in words(press(app, "Use these settings"))
    project, recipe = project_in(app), app.session_state.inputs.recipe
    written = report(project, studied(project, recipe), None, None).decode()
    for fact in ("100 drawn at random", "ngram_range=(1, 2)", "best of 20", "150 texts"):
        assert fact in written


def test_the_report_keeps_markup_as_text_and_needs_no_other_file():
    name = "<img src=x onerror=alert(1)>"
    project = project_of([f"{name} tea {n}" for n in range(20)], [name, "</style>"] * 10)
    written = report(project, studied(project), None, None).decode()
    assert escape(name) in written
    assert not any(each in written for each in ("<img", "<script", "<link", "url("))
    assert written.count("</style>") == 1


@pytest.mark.parametrize(
    ("texts", "labels", "said"),
    [
        (["good tea", "bad tea", "hot tea"], ["a", "a", None], "Only one class has labels"),
        (["good tea", "bad tea", "hot tea"], ["a", "a", "b"], "no margin of error"),
        (["!", "?", "…"], ["a", "b", "a"], "The vocabulary is empty"),
        ([f"w{n} tea" for n in range(300)], [f"c{n % 150}" for n in range(300)], "exact"),
    ],
)
def test_every_part_works_on_awkward_projects(texts, labels, said):
    project = answered(project_of(texts), labels, range(len(texts)))
    app = holding(project)
    assert said in words(part(app, "Answer"))
    for title in PARTS:
        assert "nan" not in words(part(app, title)).split()
    assert project_in(app).work.labels == project.work.labels


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("cut.nblab", STORED[:300], "This project file is damaged"),
        ("empty.csv", "id,text\n1,\n2,\n", "No texts were found"),
        ("other.csv", "text\ngood tea\nbad tea\n", "only Undo brings it back"),
    ],
)
def test_a_bad_file_costs_no_label(name, content, said):
    app = drop(open_page("project"), "old.nblab", STORED)
    work = project_in(app).work
    assert said in words(drop(app, name, content))
    assert project_in(app).work == work


def test_a_reload_and_a_link_keep_the_whole_project():
    app = drop(open_page("project"), "old.nblab", STORED)
    for link in ({}, {"data": "spam"}):
        again = project_in(reloaded(app, "project", **link))
        assert (again.work, again.sheet.digest) == (
            project_in(app).work,
            project_in(app).sheet.digest,
        )


def test_where_the_browser_cannot_hold_the_sheet_the_labels_wait_for_the_file(monkeypatch):
    monkeypatch.setattr(saving, "ALL_CORPORA", 100)
    project, texts = partly_labelled(50, 20)
    app = reloaded(reloaded(holding(project), "predict"), "predict")
    assert "Choose it again on the My data page" in words(app)
    assert "Your labels (20) are safe" in words(turn_to(app, "project"))
    assert "These are not the texts" in words(
        drop(app, "mine.csv", as_csv([["text"], *zip(texts[1:])]))
    )
    drop(press(app, "Cancel"), "mine.csv", as_csv([["text"], *zip(texts)]))
    assert project_in(app).work == project.work
    assert (app.session_state.inputs.lost, len(in_hand(app).corpus)) == (None, 20)


@pytest.mark.parametrize(
    ("settings", "text", "marked"),
    [
        ({}, "No, nothing is PREDICTABLE", ["No", "PREDICTABLE"]),
        ({"stemming": "porter"}, "it predicts boredom, bored", ["predicts", "bored"]),
        ({}, "zebra", []),
    ],
)
def test_deciding_words_are_marked_as_they_were_typed(settings, text, marked):
    why = train(load_sample("slp3"), Recipe(**settings)).explain(text)
    assert [text[start:end] for start, end in deciding_spans(why, why.label)] == marked


def test_the_one_undo_keeps_a_first_answer():
    project, _ = partly_labelled(50, 20)
    app, row = holding(project), project.next_drawn(1)[0]
    app.session_state.inputs.work = project.work.with_answer(row, "a", "random")
    project = project_in(reloaded(undo(checked(app.run())), "project"))
    assert project.label(row) is None
    assert project.corrected(row, "b").labels[row].first == "a"


def test_a_file_with_other_labels_is_asked_about_again():
    app = press(started(survey(20, 60)[0]), "Yes, at random")
    assert len(project_in(started(survey(20, 60)[0], "copy.csv", app)).sample) == 20
    assert "40 of the 60 texts came with a label" in words(started(survey(40, 60)[0], app=app))
    assert len(project_in(app).sample) == 0


def test_skipped_texts_count_in_the_margin_that_label_shows():
    texts, truth = made_up(400, {"a": 0.5, "b": 0.5}, 0)
    answers = [name if row % 4 else None for row, name in enumerate(truth)]
    project = drawn(project_of(texts), answers, 300)
    page = words(finished(part(holding(project), "Label")))
    assert f"±{100 * margin(studied(project).shares):.1f} points" in page
    assert "label the skipped texts" in page and "enough to report" not in page
