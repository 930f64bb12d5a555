"""The stage, the clicker, and a lesson of one's own."""

import re

import pytest
from playwright.sync_api import expect

from nbcore.lessons.file import read_lesson, write_lesson
from nbcore.lessons.lesson import Lesson, Step
from nbcore.lessons.question import Question
from pages.common.lessons import library, views
from tests.support import mishaps
from tests.support.browsing import button, downloaded, press, settle, text_box, verdict, visit
from tests.support.rooms import Lecturer, Screen
from tests.support.servers import ROOT
from tests.support.slow_link import SlowLink
from tests.support.staging import expect_step, give_file, key, on_the_wall, open_lessons

pytestmark = pytest.mark.long

STORED = (ROOT / "tests" / "inputs" / "lesson_v1.toml").read_bytes()
LEGIBLE_PX = 18
# A number that a step quotes, or words in quotes.
CITED = re.compile(r"\d+[./]\d+%?|\d+%|\d\d+|(?<=“)[^”]+")
# Focuses the last control of the picture, as a lecturer's click would have.
FOCUS = """() => [...document.querySelectorAll(".st-key-page :is(input, button, [tabindex])")]
    .findLast((control) => control.checkVisibility() && !control.disabled)?.focus()"""
# What a step asks the class to work out is not on its wall.
WORKED_OUT = {"Priors and likelihoods": {"20"}}


def is_answered(tab):
    return tab.locator(".asked .right, .bet.right").count()


def words_to_come(tab):
    settle(tab)
    return tab.locator(".token.blank").count()


def not_shown(step, picture):
    asked = step.question
    said = " ".join([step.point, asked.text, asked.answer] if asked else [step.point])
    shown = re.sub(r"\s*/\s*", "/", picture).lower()
    return {cited for cited in CITED.findall(said) if cited.lower() not in shown}


def check_wall(tab, step):
    wall = on_the_wall(tab)
    assert (wall["cut"], wall["size"] >= LEGIBLE_PX) == ([], True), (step.title, wall)
    assert step.point not in wall["whole"] and step.title not in wall["whole"]
    assert not re.search("Explore|Try this|Undo|Share\n", wall["whole"])
    return wall["picture"]


def open_room(tab, server):
    """Returns the private screen, and three phones."""
    press(tab, "Your notes on another screen")
    secret = tab.evaluate("window.nblabRoom.secret")
    code = Lecturer(secret).room.code
    return Screen(server, "desk", secret), [Screen(server, code=code) for _ in range(3)]


def vote(tab, phones, question):
    wall = tab.get_by_role("dialog", name="The room")
    for place, phone in enumerate(phones):
        phone.until(question.text)
        assert question.answer not in phone.heard
        activity = int(re.search(r"activity\D+(\d+)", str(phone.view))[1])
        assert phone.answer(activity, (question.right + place // 2) % len(question.choices)) is None
    key(tab)
    expect(wall).to_contain_text("67%")
    tab.keyboard.press("PageDown")
    expect(wall).to_contain_text(question.answer)
    tab.keyboard.press("PageDown")
    expect(wall).to_be_hidden()


@pytest.mark.parametrize("name", library.READY_MADE)
def test_a_lesson_is_given_to_a_room_by_keyboard_and_each_step_agrees_with_its_wall(
    server, tab, name
):
    open_lessons(tab, server, name)
    desk, phones = open_room(tab, server)
    open_lessons(tab, server, name)
    button(tab, "Start the").press("Enter")
    for number, step in enumerate(library.lesson(name).steps, start=1):
        expect_step(tab, number)
        onward, question = ["PageDown", "ArrowDown"][number % 2], views.question_of(step)
        desk.until(step.point).until(question.answer)
        for _ in range(1 + words_to_come(tab)):
            check_wall(tab, step)
            tab.evaluate(FOCUS)
            key(tab, onward)
        assert not is_answered(tab)
        vote(tab, phones, question)
        expect(tab.locator(".asked .right, .bet.right")).to_be_visible()
        expect(button(tab, "Ask the room")).to_be_hidden()
        settle(tab)
        picture = check_wall(tab, step)
        assert not_shown(step, picture) == WORKED_OUT.get(step.title, set()), step.title
        tab.evaluate(FOCUS)
        key(tab, onward)


def test_every_view_has_a_picture_that_fits(server, tab):
    scene = {"corpus": "spam", "text": "Call now to claim your free prize"}
    steps = [
        Step(title=view, page=page, view=view, selected="word:call" * (page != "learn"), **scene)
        for page, names in views.NAMES.items()
        for view in names
    ]
    give_file(tab, server, write_lesson(Lesson("All", tuple(steps))))
    faults = {}
    for number, step in enumerate(steps, start=1):
        expect_step(tab, number)
        wall = on_the_wall(tab)
        picture = wall["picture"].replace(step.text, "").strip()
        if wall["cut"] or len(picture) < 20 or tab.get_by_test_id("stException").count():
            faults[step.page, step.view] = wall["cut"] or picture
        for _ in range(1 + bool(views.question_of(step))):
            key(tab)
    assert faults == {}


def test_keys_lead_whatever_has_the_focus_and_a_box_can_still_be_typed_in(server, tab):
    open_lessons(tab, server, "90-minute")
    press(tab, "Moving the prior")
    number = int(tab.locator(".st-key-stage .nb").inner_text().partition("/")[0])
    slider = tab.get_by_role("slider")
    slider.focus()
    key(tab)
    expect(tab.locator(".asked .right")).to_be_visible()
    expect(verdict(tab)).to_have_text("50.1% positive")
    key(tab, "Shift+ArrowLeft")
    expect(verdict(tab)).to_contain_text("negative")
    text_box(tab).fill("vey")
    tab.keyboard.press("ArrowLeft")
    tab.keyboard.type("r")
    key(tab, "ArrowRight")
    expect(text_box(tab)).to_have_value("very")
    expect_step(tab, number)
    key(tab, "ArrowRight")  # the caret has nowhere to go
    expect_step(tab, number + 1)
    for _ in range(3):  # sooner than the server answers
        tab.keyboard.press("ArrowLeft")
    expect_step(tab, number - 2)
    settle(tab)
    tab.reload()
    expect_step(tab, number - 2)
    settle(tab)
    key(tab, "Escape")
    expect(button(tab, "Share")).to_be_in_viewport()
    text_box(tab).focus()
    key(tab)
    expect_step(tab, number - 2)


def test_a_clicker_shows_a_held_sentence_that_was_just_typed(server, tab):
    visit(tab, f"{server}/predict?data=slp3&hold=on")
    text_box(tab).fill("very")
    settle(tab)
    key(tab)
    expect(tab.get_by_text("Add them up")).to_be_visible()
    key(tab)
    expect(verdict(tab)).to_have_text("56.1% negative")


def submit(tab, name):
    """A press waits for the typing before it, so the page can rest before the step is stored."""
    press(tab, name)
    expect(tab.get_by_role("dialog")).to_have_count(0)
    settle(tab)


def test_a_lesson_is_edited_kept_through_a_reload_and_opened_elsewhere(server, tab, new_tab):
    give_file(tab, server, STORED)
    visit(tab, f"{server}/tokens?data=tiny&text=Hello")
    press(tab, "Add this as a step")
    tab.get_by_label("The question").fill("How <b>many</b>?")
    tab.get_by_label("Choices for a vote").fill("one\ntwo")
    tab.get_by_label("The point to make").fill("Count them.")
    submit(tab, "Add the step")
    open_lessons(tab, server, "Your")
    press(tab, "Move down step 2")  # it was added after the step under way
    press(tab, "Delete step 2")
    press(tab, "Edit step 1")
    tab.get_by_role("dialog").get_by_label("Title").fill("Soup")
    submit(tab, "Save the step")
    open_lessons(tab, server, "Your")
    _, saved = downloaded(tab, "Save as a file")
    lesson = read_lesson(saved, views.NAMES)
    assert [step.title for step in lesson.steps] == ["Soup", "Stage by stage"]
    assert (lesson.steps[1].text, lesson.steps[1].point) == ("Hello", "Count them.")
    assert lesson.corpora == read_lesson(STORED, views.NAMES).corpora

    give_file(other := new_tab(), server, saved)
    while not is_answered(other):
        key(other)
    expect(verdict(other)).to_contain_text("yuck")
    key(other)
    expect(other.locator(".asked h1")).to_have_text("How <b>many</b>?")


def test_quick_presses_on_a_slow_line_each_count_once_across_pages(server, new_tab):
    tab, steps = new_tab(), library.lesson("90-minute").steps
    with SlowLink(int(server.rpartition(":")[2])) as link:
        open_lessons(tab, link.address, "90-minute")
        press(tab, steps[4].title)
        expect_step(tab, 5)  # a key counts only once the lesson has begun
        tab.wait_for_function("window.nblabStage?.keys?.PageDown === 'onward'")
        for _ in range(8):  # an answer and a step, four times
            tab.keyboard.press("PageDown")
        expect_step(tab, 9)
        for _ in range(5):
            tab.keyboard.press("PageUp")
        expect_step(tab, 4)
        key(tab, "PageUp")
        tab.reload()
        expect(tab.get_by_text(views.question_of(steps[2]).text)).to_be_visible()
        settle(tab)
        link.drop()
        expect(tab.locator("[data-test-connection-state=CONNECTED]")).to_have_count(0)
        for _ in range(3):
            tab.keyboard.press("PageDown")
        link.mend()
        expect(tab.locator("[data-test-connection-state=CONNECTED]")).to_have_count(1)
        settle(tab)
        key(tab)
        expect_step(tab, 3)
        assert is_answered(tab)


@pytest.mark.parametrize("mishap", [mishaps.dropped, mishaps.naming_another_page])
def test_a_press_that_goes_astray_counts_once(server, new_tab, mishap):
    astray = mishaps.befall(tab := new_tab(), b"onward", mishap)
    open_lessons(tab, server, "90-minute")
    press(tab, "8. What is a word?")
    tab.wait_for_function("window.nblabStage")
    for _ in range(2):  # the answer, and the next step
        tab.keyboard.press("PageDown")
    expect_step(tab, 9)
    assert astray and not is_answered(tab)


def test_the_three_lessons_share_one_line_on_a_small_phone(server, tab):
    tab.set_viewport_size({"width": 360, "height": 740})
    visit(tab, f"{server}/teach")
    choices = tab.get_by_role("radio")
    expect(choices).to_have_count(3)
    assert len({choice.bounding_box()["y"] for choice in choices.all()}) == 1


def test_the_longest_question_leaves_room_for_the_picture_and_passes_axe(server, tab, axe):
    asked = Question("Why so? " * 37, tuple(f"{n} a long choice " * 6 for n in range(8)), 0)
    step = Step(title="Long", page="predict", corpus="slp3", text="no fun", question=asked)
    give_file(tab, server, write_lesson(Lesson("Long", (step,))))
    wall = on_the_wall(tab)
    assert wall["cut"] == [] and wall["size"] >= LEGIBLE_PX
    while not is_answered(tab):
        key(tab)
    tab.evaluate(axe)
    found = tab.evaluate("axe.run('.nb')")["violations"]
    assert [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")] == []
