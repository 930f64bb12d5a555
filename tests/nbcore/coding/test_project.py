from dataclasses import replace

import numpy as np
import pytest

from nbcore import Corpus, InputError, Recipe, cross_validate, load_sample, train
from nbcore.coding.coded_sheet import coded_sheet
from nbcore.coding.improve import improve
from nbcore.coding.methods import methods
from nbcore.coding.project import Project
from nbcore.coding.project_file import work_from_json, work_to_json
from nbcore.coding.work import Work
from nbcore.evaluate.cross_validation import leave_one_out
from nbcore.evaluate.predictions import predictions_on
from nbcore.export.tables import to_csv
from nbcore.recipe import CLASSIFIERS
from nbcore.splitting import hold_out
from tests.support.projects import answered, drawn, made_up, opened, project_of, studied, survey

TEXTS, TRUTH = made_up(400, {"a": 0.5, "b": 0.4, "c": 0.1}, 0)
FRESH = project_of(TEXTS, classes="abc")
ORDER = FRESH.next_drawn(400)


def coded(project, study):
    return list(coded_sheet(project, study))[-1]


def test_the_sample_is_the_start_of_the_shuffle_with_the_rows_that_had_a_label():
    project = answered(FRESH, TRUTH, [ORDER[0], ORDER[2], ORDER[4], ORDER[50]], "doubt")
    assert len(project.sample) == 0
    project = drawn(project, TRUTH, 2)
    assert set(project.sample) == set(ORDER[:4])
    assert project.origins == {"doubt": 4, "random": 2}


def test_a_skipped_row_stays_in_the_sample_and_one_skipped_by_doubt_is_asked_again():
    project = answered(FRESH, [None] * 400, [ORDER[1]], "doubt")
    project = answered(project, [None] * 400, [ORDER[0]])
    assert project.next_drawn(1) == [ORDER[1]]
    project = drawn(project, TRUTH, 2)
    assert project.labelling().skipped.tolist() == [ORDER[0]]
    project = Project(project.sheet, project.corrected(ORDER[0], "a"))
    assert (set(project.sample), project.origins) == (set(ORDER[:3]), {"random": 3})


@pytest.mark.parametrize(("is_random", "size"), [(None, 0), (False, 0), (True, 100)])
def test_the_files_labels_are_a_sample_only_if_the_user_says_so(is_random, size):
    project = project_of(TEXTS, TRUTH[:100] + [""] * 300)
    assert project.must_ask_about_file
    work = replace(project.work, file_is_random=is_random)
    assert len(Project(project.sheet, work).sample) == size
    whole = project_of(TEXTS, TRUTH)
    assert (whole.must_ask_about_file, len(whole.sample)) == (False, 400)


def test_the_queue_is_random_at_first_and_then_takes_turns_with_the_closest_calls():
    early, later = drawn(FRESH, TRUTH, 20), drawn(FRESH, TRUTH, 60)
    assert early.queue(ORDER[::-1], 4) == [(row, "random") for row in ORDER[20:24]]
    found = studied(later)
    queue = later.queue(found.doubtful, 6)
    assert [how for _, how in queue] == ["doubt", "random"] * 3
    assert [row for row, _ in queue[1::2]] == ORDER[60:63]
    best, second = np.sort(found.model.scores(TEXTS), axis=1).T[[-1, -2]]
    assert (best - second)[found.doubtful[0]] == (best - second)[ORDER[60:]].min()


def test_wrong_labels_head_the_disputed_and_correcting_them_leaves_accuracy_alone():
    wrong = [row for row in ORDER[:200] if TRUTH[row] == "a"][:8]
    project = drawn(FRESH, ["b" if row in wrong else TRUTH[row] for row in range(400)], 200)
    assert len(set(studied(project).disputed[:8]) & set(wrong)) >= 7
    for row in wrong:
        project = Project(project.sheet, project.corrected(row, "a"))
    found = studied(project)
    assert not found.metrics.is_right[np.isin(project.sample, wrong)].any()
    assert "corrections changed 8 of the labels" in methods(project, found)


def test_an_answer_that_is_undone_stays_the_first_through_a_skip_a_file_and_a_new_name():
    before, row = drawn(FRESH, TRUTH, 40).work, ORDER[40]
    given = before.with_answer(row, "a", "random")
    skipped = given.with_answer(row, None, "random")
    for undone in (given.with_label(row, None), skipped, before.in_place_of(given)):
        assert row not in Project(FRESH.sheet, undone).labelled
        work = work_from_json(work_to_json(undone)).with_name("a", "z")
        again = work.with_answer(row, "b", "random")
        assert (again.labels[row][:2], again.withdrawn) == (("b", "z"), {})
    assert given.in_place_of(before.in_place_of(given)) == given  # Redo


def test_the_methods_tell_of_changed_classes_seen_verdicts_and_chosen_settings():
    project = drawn(answered(FRESH, TRUTH, ORDER[:3], "search"), TRUTH, 40)
    work = project.work.with_typed_classes("d, A").with_name("c", "b").with_name("a", "z")
    project = Project(project.sheet, work)
    said = methods(project, studied(project, Recipe(alpha=2)))
    assert "had begun: “d” was added; “c” was merged into “b”." in said
    assert "3 were labelled in the table" in said
    assert "The user chose the settings" in said
    assert FRESH.work.with_typed_classes("d").revisions == ()


def test_labels_that_were_given_here_are_no_sample_when_their_sheet_comes_back():
    project = answered(drawn(FRESH, TRUTH, 30), TRUTH, ORDER[100:130], "doubt")
    sheet = opened(to_csv(*coded(project, studied(project)))).sheet
    again = Project(sheet, Work.on(sheet))
    assert (len(again.labelled), again.must_ask_about_file, len(again.sample)) == (60, False, 0)
    assert set(drawn(again, TRUTH, 1).sample) == set(ORDER[:31])


def test_right_labels_of_a_rare_class_are_not_disputed_for_being_rare():
    found = studied(drawn(FRESH, TRUTH, 100))
    rare = [row for row in ORDER[:100] if TRUTH[row] == "c"]
    assert len(set(rare) & set(found.disputed)) < sum(found.verdict(row) != "c" for row in rare)


def test_a_weak_model_disputes_only_a_few_labels():
    texts, truth = made_up(150, {"a": 0.5, "b": 0.5}, 0, telling=0)
    assert len(studied(project_of(texts, truth)).disputed) == 20


def test_telling_words_leave_out_the_likes_of_the_but_not_a_negation():
    found = studied(project_of(["the the tea was not good", "good cake"], ["bad", "fine"]))
    assert set(found.telling("bad", 2)) == {"tea", "not"}


def test_typical_texts_give_away_no_verdict():
    found = studied(drawn(FRESH, TRUTH, 40))
    assert [(TRUTH[row], row in ORDER[:40]) for row in found.typical("a", 3)] == [("a", True)] * 3


def test_copies_do_not_inflate_accuracy():
    texts, truth = made_up(60, {"a": 0.5, "b": 0.5}, 0, telling=0)
    assert studied(project_of(texts * 5, truth * 5)).metrics.accuracy < 0.7


def test_renaming_and_merging_reach_every_label_and_a_press_on_its_way():
    project = drawn(project_of(TEXTS, TRUTH[:100] + [""] * 300), TRUTH, 50)
    work = project.work.with_name("c", " Other ").with_name("b", "other")
    merged = Project(project.sheet, work)
    sizes = project.class_sizes
    assert merged.class_sizes == {"a": sizes["a"], "Other": sizes["b"] + sizes["c"]}
    assert (merged.labelling().first_ids == merged.ids).all()
    assert work.with_answer(399, "b", "doubt").labels[399].name == "Other"
    assert work.with_typed_classes("A, new,").classes == ("a", "Other", "new")
    assert work.with_name("a", "A").classes == ("A", "Other")
    with pytest.raises(InputError, match="Type a name"):
        work.with_name("a", " ")


def test_explore_scores_only_the_random_rows():
    project = answered(drawn(FRESH, TRUTH, 100), TRUTH, ORDER[200:300], "doubt")
    corpus, split = project.corpus, hold_out(project.corpus)
    assert (len(corpus), len(split.train)) == (200, 150)
    assert corpus != Corpus(corpus.texts, corpus.labels)
    assert set(project.labelled[split.test]) <= set(project.sample)
    for result in (cross_validate(corpus), leave_one_out(corpus)):
        assert set(project.labelled[result.rows]) == set(project.sample)
    with pytest.raises(InputError, match="Only random rows"):
        cross_validate(answered(FRESH, TRUTH, range(50), "search").corpus)


def test_explore_learns_from_corrections_and_scores_against_the_labels_as_first_given():
    project = drawn(FRESH, TRUTH, 200)
    found = studied(project)
    for row in project.labelled.tolist():  # a user who gives in to the model every time
        project = Project(project.sheet, project.corrected(row, found.verdict(row)))
    corpus, first = project.corpus, [TRUTH[row] for row in project.labelled]
    assert list(corpus.labels) == list(map(found.verdict, project.labelled)) != first
    assert corpus != Corpus(corpus.texts, corpus.labels)
    assert list(corpus.to_score(np.arange(200)).labels) == first
    held = predictions_on(train(corpus), np.arange(200)).metrics
    for result in (cross_validate(corpus), leave_one_out(corpus), held):
        assert [corpus.classes[at] for at in result.true_ids] == first


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_a_class_of_one_text_or_of_none_works_with_every_classifier(classifier):
    labels = ["lone" if row == ORDER[0] else TRUTH[row] for row in range(400)]
    project = drawn(project_of(TEXTS, classes=["unused"]), labels, 32)
    recipe = Recipe(classifier=classifier, alpha=0)
    found = studied(project, recipe)
    assert sum(each.share for each in found.shares.values()) == pytest.approx(1)
    assert found.shares["unused"].high > 0.05
    verdicts = [line[1] for line in coded(project, found)[1]]
    expected = train(project.corpus, recipe).predict(TEXTS)
    assert [verdicts[row] for row in ORDER[32:]] == [expected[row] for row in ORDER[32:]]


def test_a_sheet_classified_by_another_corpus_has_the_textbooks_numbers():
    project = project_of(["predictable with no fun"])
    found = studied(project, teacher=load_sample("slp3"))
    assert coded(project, found)[1][0][1:] == [
        *["negative", "model", "no"],
        *[pytest.approx(0.6505, abs=5e-5), "predictable, no"],
    ]
    assert "no share was estimated" in methods(project, found, "SLP3")


def test_the_search_finds_a_real_gain_and_claims_none_in_noise():
    def proposal(texts, truth):
        return list(improve(drawn(project_of(texts), truth, 200).labelling(), Recipe()))[-1]

    texts, truth = made_up(200, {"a": 0.5, "b": 0.5}, 0, telling=0)
    assert not proposal(texts, truth).is_real
    order = {"a": "x y", "b": "y x"}  # only pairs of words tell these apart
    found = proposal([f"{t} {order[name]}" for t, name in zip(texts, truth, strict=True)], truth)
    assert found.is_real
    assert found.recipe.ngram_range != (1, 1)
    assert found.after.macro.f1 > found.before.macro.f1 + 0.2


def test_a_survey_has_no_labels_until_a_column_says_so():
    for labelled in (0, 1, 30):
        sheet = opened(survey(labelled, 60)[0]).sheet
        assert (len(sheet), sum(map(bool, sheet.given))) == (60, labelled)
        assert (sheet.columns, sheet.left_out) == (("id", "site", "answer", "label"), {})
    rated = "site,rating,comment\n" + "".join(
        f"s{n % 2},{n % 5},long text {n}\n" for n in range(30)
    )
    assert opened(rated).sheet.label_column == ""
    assert opened(survey(3, 60)[0].replace("label", "Theme", 1)).sheet.label_column == "Theme"
    assert len(opened(rated, label_column="rating").sheet.given_classes) == 5
    assert "No texts were found" in opened("id,text\n1,\n2,\n").reading.problem.message


def test_the_sheet_comes_back_whole_and_its_verdicts_are_never_read_as_labels():
    sheet = opened("id,text,label\n1,good tea,pos\n2,,\n3,bad tea,neg\n4,good,\n").sheet
    project = project_of(sheet.texts, list(sheet.given))
    header, lines = coded(Project(sheet, project.work), studied(project))
    assert header[:5] == ["id", "text", "label", "new label", "new label from"]
    assert [line[:5] for line in lines] == [
        ["1", "good tea", "pos", "pos", "the file"],
        ["2", "", "", None, None],
        ["3", "bad tea", "neg", "neg", "the file"],
        ["4", "good", "", "pos", "model"],
    ]
    assert opened(to_csv(header, lines), label_column="new label").sheet.given == ("pos", "neg", "")
