import json

from nbcore.exercises import EXERCISES, draw
from nbcore.exercises.slips import Slip
from pages.common.views.exercises import right_answer, written
from tests.support.apps import (
    checked,
    finished,
    labelled,
    open_page,
    open_part,
    open_tab,
    press,
    words,
)
from tests.support.servers import ROOT

STORED = (ROOT / "tests" / "inputs" / "hand_in_v1.json").read_bytes()


def at(kind, seed=1):
    app = open_page("practice")
    labelled(app.number_input, "Your seed").set_value(seed).run()
    return labelled(app.selectbox, "Exercise").select(kind).run()


def answer(app, typed):
    labelled(app.text_input, "Your answer").set_value(typed)
    return words(press(app, "Check"))


def test_each_student_starts_on_a_seed_of_their_own():
    apps = [open_page("practice") for _ in range(3)]
    seeds = [labelled(app.number_input, "Your seed").value for app in apps]
    assert len(set(seeds)) > 1
    assert draw("tokens", seeds[0]).trace.text in words(apps[0])
    assert "not for exams" in words(apps[0])


def test_the_slip_then_a_hint_then_the_solution_then_another():
    app, task = at("likelihood"), draw("likelihood", 1)
    assert "did not count as a try" in answer(app, "<b>two</b>")
    assert "One class's vocabulary." in answer(app, written(dict(task.slips)[Slip.ONE_VOCABULARY]))
    assert EXERCISES["likelihood"].hint in words(press(app, "Hint"))
    assert right_answer(task) not in words(app)
    assert right_answer(task) in words(press(app, "Show the solution"))
    assert "Right." not in answer(app, right_answer(task))
    press(app, "Another like this")
    assert "Right." in answer(app, right_answer(draw("likelihood", 1, 1)))
    assert "1 of 18 solved" in words(open_tab(app, "practice", "Hand in"))


def test_every_exercise_can_be_solved_in_turn():
    app = at("tokens")
    for kind in EXERCISES:
        assert "Worked solution" in answer(app, right_answer(draw(kind, 1)))
        press(app, "Next exercise")
    assert "15 of 18 solved" in words(open_tab(app, "practice", "Hand in"))


def test_another_seed_does_not_lose_the_work_on_this_one():
    app = at("prior")
    answer(app, right_answer(draw("prior", 1)))
    assert "Right." not in words(labelled(app.number_input, "Your seed").set_value(2).run())
    assert "Right." in words(labelled(app.number_input, "Your seed").set_value(1).run())


def test_an_answer_that_is_not_yet_checked_waits_for_its_return():
    app = at("prior")
    labelled(app.text_input, "Your answer").set_value("3/").run()
    assert labelled(press(app, "Next exercise").text_input, "Your answer").value == ""
    labelled(app.selectbox, "Exercise").select("prior").run()
    assert labelled(app.text_input, "Your answer").value == "3/"


def test_a_hand_in_needs_a_name():
    app = open_part("practice", "Hand in")
    assert not app.get("download_button")
    assert "Type your name first" in words(press(app, "Download your hand-in"))


def test_a_hand_in_is_carried_on_from_unless_it_is_damaged():
    app = open_part("practice", "Hand in")
    assert "cut short" in words(app.file_uploader[0].upload("a.json", STORED[:99]).run())
    page = words(app.file_uploader[0].upload("a.json", STORED).run())
    assert "15 of 18 solved" in page and "cut short" not in page


def test_a_link_that_hides_the_controls_hides_the_lecturers_tab():
    app = open_part("practice", "Lecturer")
    assert "checked again" in words(app)
    app.session_state.inputs.kept["locked"] = True
    assert [tab.label for tab in checked(app.run()).tabs] == ["Exercises", "Challenges", "Hand in"]
    assert "Which tokens are left" in words(app)


def test_marks_that_a_new_session_lacks_are_said_to_be_gone():
    app = open_part("practice", "Lecturer")
    dropped = app.file_uploader[0].upload("a.json", STORED).run()
    assert "1 hand-in marked" in words(finished(dropped))
    del app.session_state["hand_ins"]
    assert "has cleared the marks of 1 file" in words(app.run())


def test_homework_is_the_chosen_exercises_on_a_seed_of_ones_own_and_ends_in_the_hand_in():
    lecturer = open_part("practice", "Lecturer")
    labelled(lecturer.multiselect, "Exercises for homework").set_value(["recall", "prior"]).run()
    shown = " ".join(part.proto.json for part in lecturer.get("bidi_component"))
    assert "/practice?homework=prior+recall" in shown
    seeds = set()
    for _ in range(3):
        app = at("tokens", seed=1)  # as the whole class did in the lab
        app.query_params["homework"] = "prior recall"
        seed = checked(app.run()).session_state.inputs.drawn["practice_seed_prior_recall"]
        seeds.add(seed)
    assert len(seeds) > 1
    assert [tab.label for tab in app.tabs] == ["Exercises", "Hand in"]
    for kind, onward in (("prior", "Next exercise"), ("recall", "Finish and hand in")):
        assert "Right." in answer(app, right_answer(draw(kind, seed)))
        press(app, onward)
    assert "2 of 2 solved" in words(app)
    hand_in = json.dumps(app.session_state.inputs.kept[f"practice_work_{seed}"]).encode()
    lecturer.session_state.hand_ins = [("a.json", hand_in)]
    labelled(finished(lecturer.run()).multiselect, "Exercises that count").set_value(["prior"])
    assert "Mark out of 1 " in words(lecturer.run()) and "a.json 1 1 0 1 0" in words(lecturer)
    assert "(1)" in words(press(app, "Leave the homework"))


def test_homework_that_names_no_exercise_is_refused():
    assert "no exercise named 'priors'" in words(open_page("practice", homework="priors"))
