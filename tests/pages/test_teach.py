"""The ready lessons, giving one, and making one's own. tests/browser/ has the stage itself."""

import pytest
from sklearn.feature_extraction.text import CountVectorizer

from nbcore import Corpus, Recipe, load_sample, train, vader
from nbcore.story import script as story
from pages.common.inputs import state
from pages.common.lessons import library, views
from tests.support.apps import (
    checked,
    labelled,
    open_page,
    open_part,
    open_tab,
    press,
    turn_to,
    type_text,
    undo,
    words,
)
from tests.support.crawling import each_part
from tests.support.rooms import Lecturer

LESSONS = {name: library.lesson(name) for name in library.READY_MADE}
FULL = {step.title: step for step in LESSONS["90-minute"].steps}
MINE = Corpus(["hot soup", "fresh bread", "cold soup"], ["yum", "yum", "yuck"])


def explained(title, text=None):
    step = FULL[title]
    return train(load_sample(step.corpus), step.settings).explain(text or step.text)


def right_choice(title):
    question = FULL[title].question
    return question.choices[question.right]


def in_a_room(app):
    """With no students: as for a lecturer who wants only their notes."""
    app.session_state.inputs.kept["room"] = Lecturer().secret
    return app


def at_step(title):
    app = in_a_room(open_page(FULL[title].page))
    app.session_state.inputs.kept["lesson"] = ["90-minute", list(FULL).index(title)]
    return press(app.run(), "Return to the stage")


def test_the_long_lesson_meets_twelve_misconceptions():
    assert len({step.corrects for step in FULL.values()} - {""}) == 12


@pytest.mark.parametrize("name", LESSONS)
def test_each_step_can_be_voted_on_and_keeps_its_notes_off_the_wall(name):
    app = press(in_a_room(open_part("teach", f"{name} lesson")), f"Start the {name} lesson")
    for number, step in enumerate(LESSONS[name].steps):
        inputs, offered = app.session_state.inputs, app.session_state.offered
        assert (inputs.kept["lesson"], inputs.page) == ([name, number], step.page)
        assert step.point in offered.notes and step.title in offered.title
        assert offered.question.right is not None and not offered.answered
        for _ in range(10):
            assert step.point not in words(app)
            if press(app, "Next").session_state.offered.answered:
                break
        assert "✓" in words(app)
        press(app, "Next")
    assert "End the lesson" not in [button.label for button in app.button]
    press(press(app, "Leave the stage"), "End the lesson")
    assert "Step " not in words(app)


def test_the_right_choice_of_a_held_step_is_the_models_verdict():
    held = [title for title, step in FULL.items() if step.hold and step.corpus]
    assert held
    for title in held:
        assert right_choice(title) == explained(title).label


def test_what_the_answers_say_would_happen_does():
    cut, words_step = CountVectorizer().build_analyzer(), FULL["What is a word?"]
    alike = [text for text in words_step.question.choices if cut(text) == cut(words_step.text)]
    assert alike == [right_choice("What is a word?")]
    assert explained("Removing small words").label == "positive"
    for word, label in {"i": "positive", "not": "negative", "this": "positive"}.items():
        lost = tuple({"i", "do", "not", "this"} - {word})
        model = train(load_sample("tiny"), Recipe(dropped=lost))
        assert model.explain(FULL["Removing small words"].text).label == label
    assert train(load_sample("tiny")).explain(FULL["A first guess"].text).label == "negative"
    assert vader.score("good good good") / 3 < vader.score("good") < vader.score("good good good")


def test_what_two_pictures_leave_to_be_worked_out_is_right():
    app = press(at_step("Training is counting"), "Next text")
    assert f"0/2 {right_choice('Training is counting')}" in words(app)
    reviews, step = load_sample("slp3"), FULL["Unknown is not unseen"]
    more = Corpus([*reviews.texts, "with"], [*reviews.labels, "positive"])
    assert train(more, step.settings).explain("with").probabilities["negative"] == 0
    assert right_choice(step.title) == "Rule out negative"


def test_the_verdict_of_the_negation_step_is_decided_by_the_words_that_it_blames():
    app = at_step("Where the bag fails")
    assert "total≈+0.973" in words(app).replace(" ", "")
    assert "total+" in words(type_text(app, "not delicious")).replace(" ", "").replace("≈", "")


def test_a_sentence_from_the_class_does_not_get_the_steps_answer():
    app = type_text(at_step("A review of one word"), "fun")
    page = words(press(press(app, "Next"), "Next"))
    assert "% positive" in page and "✓" not in page
    assert app.session_state.offered.sentence[0].label == "positive"


def test_a_late_message_from_the_page_before_does_not_leave_the_stage():
    assert turn_to(at_step("Moving the prior"), "tokens").session_state.inputs.page == "predict"


def with_notes(app):
    return words(labelled(app.toggle, "Show notes and answers").set_value(True).run())


def test_the_plan_shows_no_note_or_answer_until_it_is_asked_to():
    app, step = open_part("teach", "90-minute lesson"), FULL["Moving the prior"]
    secrets = [step.point, step.question.answer, "✓"]
    assert step.question.text in words(app) and not any(each in words(app) for each in secrets)
    assert all(each in with_notes(app) for each in secrets)
    assert "✓" not in words(turn_to(turn_to(app, "room"), "teach"))


def test_the_plan_keeps_a_held_answer():
    page = with_notes(turn_to(press(at_step("A review of one word"), "Leave the stage"), "teach"))
    assert "56.1%" not in page and "2/34" in page
    assert "56.1%" in with_notes(open_part("teach", "90-minute lesson"))


@pytest.mark.parametrize("part", [("teach", "Your lesson"), ("practice", "Lecturer")])
def test_students_are_not_called_a_class_where_the_glossary_would_explain_it(part):
    assert "the class" not in words(open_part(*part))


def add_step(app, title, **typed):
    press(app, "Add this as a step")
    for label, text in ({"Title": title} | typed).items():
        labelled([*app.text_input, *app.text_area], label).set_value(text)
    return press(app, "Add the step")


def own_steps(app):
    return app.session_state.inputs.kept["own_lesson"]["steps"]


def test_a_step_of_learn_is_mixed_in_and_asks_its_own_question():
    app = in_a_room(open_part("teach", "Your lesson"))
    labelled(app.selectbox, "Add a step of Learn").select_index(2).run()
    press(press(app, "Add the step"), "Start your lesson")
    asked = story.steps()[2].question
    assert app.session_state.offered.question == asked and words(app).count(asked.text) == 1
    assert "✓" not in words(app) and "✓" in words(press(app, "Next"))


@pytest.mark.parametrize("page", [page for page in views.VIEWS if page != "learn"])
def test_every_part_of_every_page_can_be_a_step(page):
    app = open_page(page, data="slp3")
    for title in each_part(app, page):
        if title in ("Hand in", "Lecturer"):  # a student's own, and the lecturer's
            continue
        step = own_steps(add_step(app, "x"))[-1]
        view = views.VIEWS[page][step["view"]]
        assert step["page"] == page and title in (None, step["view"], view.tab)


def test_a_step_keeps_its_corpus_settings_sentence_and_view():
    app = in_a_room(open_page("training", MINE))
    inputs = app.session_state.inputs
    inputs.recipe, inputs.text = Recipe(alpha=0.5), "cold bread"
    app.session_state["picked-table"] = "word:soup"
    add_step(app, "*Soup*", **{"The question": "Why?", "Choices for a vote, one a line": "a\n\nb"})
    inputs.owned = ()  # as when another file takes its place
    inputs.source, inputs.recipe, inputs.text = state.sample("iir"), Recipe(), "Tokyo"
    press(open_tab(turn_to(app, "teach"), "teach", "Your lesson"), "Start your lesson")
    assert (inputs.page, inputs.source.corpus, inputs.text) == ("training", MINE, "cold bread")
    assert inputs.recipe == Recipe(alpha=0.5)
    assert app.session_state["picked-table"] == "word:soup"
    assert app.session_state.offered.question.choices == ("a", "b")


def test_a_fault_in_the_form_is_said_and_nothing_typed_is_lost():
    app = add_step(open_page("predict"), "Mine", **{"Choices for a vote, one a line": "a\nb"})
    assert "There are choices or an answer, but no question" in words(app)
    labelled(app.text_input, "The question").set_value("Which?")
    assert own_steps(press(app, "Add the step"))[0]["title"] == "Mine"


def test_a_held_sentence_comes_with_its_question():
    step = own_steps(add_step(open_page("predict", data="slp3", hold="on"), "Guess"))[0]
    assert (step["hold"], step["choices"], step["right"]) == (
        True,
        ["positive", "negative"],
        "negative",
    )


def test_undo_brings_back_a_lesson_that_a_ready_one_replaced():
    app = add_step(open_page("predict", MINE), "Mine")
    press(turn_to(app, "teach"), "Make it your own")
    assert len(own_steps(app)) == len(LESSONS["20-minute"].steps)
    assert app.session_state.inputs.taught == ()
    assert [step["title"] for step in own_steps(undo(app))] == ["Mine"]
    assert app.session_state.inputs.taught[0].corpus == MINE


def test_a_corpus_that_the_tab_could_not_keep_is_asked_for_and_taken_back():
    app = open_tab(
        turn_to(add_step(open_page("predict", MINE), "Mine"), "teach"), "teach", "Your lesson"
    )
    inputs = app.session_state.inputs
    owned, inputs.owned, inputs.taught, inputs.lost = inputs.owned, (), (), "mine.csv"
    assert "no room to keep the lesson's corpus mine.csv" in words(checked(app.run()))
    assert press(app, "Start your lesson").session_state.inputs.page == "teach"
    inputs.owned = owned
    assert press(app, "Start your lesson").session_state.inputs.page == "predict"
