"""Over a slow link, a press never overtakes typing, and a double tap is one press."""

import json
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from nbcore import read_corpus
from nbcore.exercises import draw
from tests.support.browsing import button, downloaded, go_to, open_tab, text_box, turn_to, visit
from tests.support.slow_link import SlowLink

pytestmark = pytest.mark.long


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def far(server):
    """Opens a page. The link turns slow once the app has loaded."""
    with SlowLink(urlsplit(server).port, delay=0) as link:

        def opened(tab, path, then=None):
            visit(tab, link.address + path)
            if then:
                open_tab(tab, then)
            link.delay = 0.3

        yield opened


def texts_in_csv(tab):
    name, content = downloaded(tab, "CSV")
    return read_corpus(content, name=name).texts


def type_in_first_cell(tab, text):
    """Leaves the cursor in the cell."""
    grid = tab.get_by_test_id("stDataFrame")
    expect(grid.locator("td").first).to_be_attached()
    grid.click(position={"x": 200, "y": 52})
    expect(grid.locator("td[aria-selected=true]")).to_be_attached()
    tab.keyboard.press("Enter")
    tab.locator(".gdg-input").fill(text)


def test_a_cell_then_a_download(far, tab):
    far(tab, "/data?data=tiny", "Edit")
    type_in_first_cell(tab, "typed just now")
    assert texts_in_csv(tab)[0] == "typed just now"


@pytest.mark.parametrize(("role", "name"), [("tab", "Texts"), ("link", "Tokens")])
def test_a_cell_then_leaving(far, tab, role, name):
    far(tab, "/data?data=tiny", "Edit")
    type_in_first_cell(tab, "typed just now")
    tab.get_by_role(role, name=name, exact=True).click()
    expect(tab.get_by_test_id("stDataFrame")).to_be_hidden()
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("Eight short sentences, edited")


def test_settling_waits_for_a_press_that_is_held_back(far, tab):
    far(tab, "/predict?data=slp3")
    text_box(tab).press("x")
    go_to(tab, "Tokens")
    assert tab.get_by_role("heading", level=1).inner_text() == "Tokens"


def test_a_cell_then_another_sample(far, tab):
    far(tab, "/data?data=tiny", "Edit")
    type_in_first_cell(tab, "typed just now")
    tab.get_by_role("radio", name="News headlines").click()
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("News headlines")
    expect(tab.get_by_placeholder("Go back to Eight short sentences, edited")).to_be_visible()


def test_a_cell_that_a_reload_cut_off_is_handed_back(far, tab):
    far(tab, "/data?data=tiny", "Edit")
    type_in_first_cell(tab, "typed just now")
    tab.reload()
    expect(tab.get_by_role("alert")).to_contain_text("Enter it again: typed just now")


def test_a_paste_survives_escape_and_a_download_waits_for_its_rows(far, tab):
    far(tab, "/data?data=tiny", "Edit")
    box = tab.get_by_placeholder("great fun, positive")
    button(tab, "Paste a list").click()
    box.fill("great fun, positive")
    tab.keyboard.press("Escape")
    expect(box).to_be_hidden()
    button(tab, "Paste a list").click()
    expect(box).to_have_value("great fun, positive")
    button(tab, "Add these rows").click()
    tab.keyboard.press("Escape")
    assert texts_in_csv(tab)[8:] == ("great fun",)


def test_a_name_then_the_hand_in(far, tab):
    far(tab, "/practice", "Hand in")
    for keys, name in (("Student", "Student"), (" Number Two", "Student Number Two")):
        tab.get_by_label("Your name").click()
        tab.keyboard.type(keys, delay=20)
        file, content = downloaded(tab, "Download your hand-in")
        assert json.loads(content)["name"] == name
        assert file.startswith(f"hand-in-{name.replace(' ', '-')}-")


def test_a_sentence_then_the_script(far, tab):
    far(tab, "/teach?data=slp3", "Take it home")
    text_box(tab).fill("very")
    tab.keyboard.type(" good fun", delay=20)
    assert b"sentence = 'very good fun'\n" in downloaded(tab, "Python script")[1]


def test_a_challenge_keeps_its_sentence_and_is_checked_on_enter(far, tab):
    far(tab, "/practice", "Challenges")
    answer = draw("fool", int(tab.get_by_label("Your seed", exact=True).input_value())).answer
    box = tab.get_by_label("Your sentence")
    box.fill(answer[:-3])
    turn_to(tab, "Hand in")
    expect(tab.get_by_text("0 of 18 solved")).to_be_visible()
    turn_to(tab, "Challenges")
    expect(box).to_have_value(answer[:-3])
    box.press("End")
    tab.keyboard.type(answer[-3:] + "\n")
    expect(tab.locator(".step.solved")).to_have_count(1)


def test_a_second_tap_on_hint_never_shows_the_solution(far, tab):
    far(tab, "/practice")
    button(tab, "Hint").hover()
    for _ in range(2):  # two single clicks, as from someone who sees nothing happen
        tab.mouse.down()
        tab.mouse.up()
        tab.wait_for_timeout(200)
    expect(button(tab, "Show the solution")).to_be_visible()
    turn_to(tab, "Hand in")
    tab.get_by_label("Your name").fill("A")
    work = json.loads(downloaded(tab, "Download your hand-in")[1])["work"]
    assert work["tokens"] == [{"answers": [], "hint": True, "solution": False}]


@pytest.mark.parametrize("touch", [False, True])
def test_a_double_tap_is_one_press_unless_the_button_steps(server, new_tab, touch):
    def heard(name):
        """How many clicks of a double tap get through to the app."""
        box = button(tab, name).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        tab.evaluate("clicks = heard = 0")
        if touch:  # stamped with their times, so that a busy machine cannot part the two
            screen, now = tab.context.new_cdp_session(tab), time.time()
            for number, kind in enumerate(["touchStart", "touchEnd"] * 2):
                points = [{"x": x, "y": y}] if kind == "touchStart" else []
                event = {"type": kind, "touchPoints": points, "timestamp": now + 0.05 * number}
                screen.send("Input.dispatchTouchEvent", event)
        else:
            tab.mouse.dblclick(x, y)
        tab.wait_for_function("clicks == 2")
        return tab.evaluate("heard")

    tab = new_tab(height=1200, has_touch=touch)
    visit(tab, f"{server}/practice")
    count = "event => { clicks++; heard += !event.defaultPrevented; event.stopPropagation() }"
    tab.evaluate(f"document.body.addEventListener('click', {count}, true)")
    assert (heard("Hint"), heard("Next exercise")) == (1, 2)
