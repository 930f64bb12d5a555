import csv
import json
from pathlib import Path

from apps import checked, labelled, open_page, open_tab, press, words
from playwright.sync_api import expect
from servers import settle, visit

from nbcore.exercises import EXERCISES, draw
from nbcore.exercises.slips import Slip
from nbcore.ui.views.questions import right_answer, written

STORED = Path(__file__).parent / "inputs" / "hand_in_v1.json"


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
    app = open_tab(open_page("practice"), "practice", "Hand in")
    assert not app.get("download_button")
    app.session_state["practice-tab"] = "Hand in"
    assert "Type your name first" in words(press(app, "Download your hand-in"))


def test_a_link_that_hides_the_controls_hides_the_lecturers_tab():
    app = open_tab(open_page("practice"), "practice", "Lecturer")
    assert "checked again" in words(app)
    app.session_state.inputs.kept["locked"] = True
    assert [tab.label for tab in checked(app.run()).tabs] == ["Exercises", "Challenges", "Hand in"]
    assert "Which tokens are left" in words(app)


def turn_to(tab, name):
    tab.get_by_role("tab", name=name).click()
    settle(tab)


def download(tab, label):
    with tab.expect_download() as started:
        tab.get_by_role("button", name=label).click()
    return started.value.path()


def test_a_phones_menu_lists_practice_without_view_more(server, new_tab):
    tab = new_tab(390, 844)
    visit(tab, server)
    tab.get_by_test_id("stExpandSidebarButton").click()
    expect(tab.get_by_role("link", name="Practice", exact=True)).to_be_in_viewport()


def test_the_lab_on_a_phone_by_keyboard_survives_a_reload(server, new_tab):
    tab = new_tab(390, 844)
    visit(tab, f"{server}/practice")
    box, keys = tab.get_by_label("Your seed", exact=True), tab.keyboard
    expect(box).not_to_have_value("0")
    seed = int(box.input_value())
    tab.reload()  # before any work: the seed may be on paper already
    expect(tab.locator(".specimen")).to_have_text(draw("tokens", seed).trace.text)
    expect(box).to_have_value(str(seed))
    settle(tab)
    box.focus()
    keys.press("Tab")
    for kind, onward in (("tokens", "Count a word"), ("count", "The vocabulary")):
        keys.type(right_answer(draw(kind, seed)) + "\n")
        expect(tab.locator(".notice.right")).to_be_visible()
        settle(tab)
        for key in ("Tab", "Tab", "Tab", "Enter"):
            keys.press(key)
        expect(tab.locator(f'.step[title*="{onward}"]')).to_have_attribute("aria-pressed", "true")
        settle(tab)
        for _ in range(3):
            keys.press("Shift+Tab")
    assert tab.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    turn_to(tab, "Challenges")
    tab.get_by_label("Your sentence").fill(draw("fool", seed).answer)
    expect(tab.locator(".conditions .met")).to_have_count(4)
    keys.press("Tab")
    keys.press("Enter")
    expect(tab.locator(".notice.right")).to_be_visible()
    settle(tab)

    tab.reload()
    expect(tab.locator(".step.solved")).to_have_count(2)
    turn_to(tab, "Hand in")
    tab.get_by_label("Your name").fill("Student Ø")
    settle(tab)
    saved = download(tab, "Download your hand-in")
    assert json.loads(saved.read_bytes())["name"] == "Student Ø"

    later = new_tab()
    visit(later, f"{server}/practice")
    turn_to(later, "Hand in")
    later.locator("input[type=file]").set_input_files(saved)
    expect(later.get_by_text("3 of 18 solved")).to_be_visible()


def test_the_lecturer_marks_files_and_prints_worksheets(server, tab):
    name = "=1+1 <img src=x> **b** $x$"
    files = {"a.json": STORED.read_bytes().replace(b"Student A", name.encode()), "cut.json": b"{"}
    visit(tab, f"{server}/practice")
    turn_to(tab, "Lecturer")
    tab.locator("input[type=file]").set_input_files(
        [{"name": n, "mimeType": "application/json", "buffer": data} for n, data in files.items()]
    )
    expect(tab.get_by_role("rowheader", name=name)).to_be_visible(timeout=90_000)
    expect(tab.locator(".notice")).to_contain_text("cut.json: This file is not a hand-in")
    turn_to(tab, "Exercises")
    tab.get_by_role("link", name="Next: Teach").click()
    tab.get_by_role("link", name="Back: Practice").click()
    turn_to(tab, "Lecturer")
    rows = list(csv.reader(download(tab, "Marks as CSV").read_text("utf-8-sig").splitlines()))
    assert [row[:2] for row in rows[1:]] == [[f"'{name}", "15"], ["", ""]]
    tab.get_by_role("button", name="Make the worksheets").click()
    assert download(tab, "Download 4 worksheets").read_text("utf-8").count("Answer key") == 4
    tab.get_by_role("button", name="Put these files away").click()
    expect(tab.get_by_role("rowheader", name=name)).to_have_count(0)
