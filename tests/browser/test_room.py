"""A room as its lecturer and a student meet it."""

import csv
import io

import pytest
from playwright.sync_api import expect

from nbcore.lessons.question import Question
from nbcore.room import steering
from nbcore.room.activities import Fooling, Problem, Vote, Writing
from tests.support.browsing import downloaded, listen_to, press, settle, text_box, verdict, visit
from tests.support.rooms import Lecturer, Screen
from tests.support.servers import free_port, serve
from tests.support.slow_link import SlowLink

pytestmark = pytest.mark.long

DENY_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"
OVERFLOW = (
    "(box) => Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth)"
)


@pytest.fixture
def laptop(browser):
    """In a browser that can open a second window."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        listen_to(tab := context.new_page())
        yield tab


def open_room(laptop, server):
    visit(laptop, f"{server}/room")
    press(laptop, "Open a room")
    expect(wall(laptop)).to_contain_text("0 students joined")
    return Lecturer(laptop.evaluate("JSON.parse(localStorage['nblab-room'])"))


def wall(laptop):
    return laptop.locator("dialog.wall[open]")


def keys(tab, *names):
    for name in names:
        tab.keyboard.press(name)


def tap(tab, name):
    """By keyboard, since a second click in one place would be taken for a double tap."""
    tab.get_by_role("button", name=name).first.press("Enter")


def test_vote_reveal_and_vote_again_by_keyboard(server, laptop, new_tab):
    lecturer, phone = open_room(laptop, server), new_tab(390, 844)
    phone.goto(f"{server}/join")
    phone.get_by_label("The code").fill(laptop.locator(".wall .code").inner_text())
    keys(phone, "Enter")
    expect(wall(laptop)).to_contain_text("1 student joined")
    keys(laptop, "Escape")
    expect(laptop.locator(".room-bar")).to_contain_text("1 joined")

    visit(laptop, f"{server}/predict?data=slp3&hold=1&text=")
    expect(laptop.locator(".room-bar")).to_contain_text("Ask the room")
    text_box(laptop).press_sequentially("predictable with no fun")
    keys(laptop, "Alt+a")
    expect(phone.locator(".specimen")).to_have_text("predictable with no fun")
    phone.get_by_role("button", name="positive").dblclick()
    expect(wall(laptop)).to_contain_text("1 of 1 answered")
    keys(laptop, "v")
    expect(phone.get_by_text("Answer again")).to_be_visible()
    tap(phone, "negative")
    expect(phone.get_by_text("Counted")).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("button", name="negative")).to_have_attribute("aria-pressed", "true")
    expect(laptop.locator(".tally")).to_have_count(0)

    keys(laptop, *["PageDown"] * 3)  # quicker than the server answers
    expect(wall(laptop).locator(".bar > :first-child")).to_have_text(
        ["prior", "predictable", "so far"]
    )
    expect(wall(laptop).locator(".tally td b")).to_have_text(["1", "0", "0", "1"])
    keys(laptop, *["PageDown"] * 4)
    expect(phone.get_by_text("Right.")).to_be_visible()
    keys(laptop, "PageDown")
    expect(wall(laptop)).to_have_count(0)

    visit(laptop, f"{server}/learn")
    expect(laptop.locator(".room-bar")).to_contain_text("Ask the room")
    keys(laptop, "a")
    tap(phone, "20 in 100")
    expect(laptop.locator(".room-bar")).to_contain_text("1 of 1 answered")
    laptop.get_by_role("button", name="1 in 2").click()  # the page shows the answer itself
    expect(phone.get_by_text("Right.")).to_be_visible()

    reopened = laptop.context.new_page()
    laptop.close()
    visit(reopened, f"{server}/room")
    rows = csv.DictReader(io.StringIO(downloaded(reopened, "CSV")[1].decode("utf-8-sig")))
    assert [row["answer"] for row in rows] == ["positive", "negative", "20 in 100"]
    assert lecturer.secret not in reopened.content() + reopened.url
    reopened.get_by_role("button", name="Close the room").click()
    press(reopened, "Close and erase")
    expect(phone.get_by_role("alert")).to_have_text("This room has closed.")
    expect(reopened.locator(".room-bar")).to_have_count(0)


def test_the_class_writes_a_corpus_and_takes_it_home(server, laptop, new_tab):
    lecturer, phone, desk = open_room(laptop, server), new_tab(390, 844), new_tab(390, 844)
    keys(laptop, "Escape")
    press(laptop, "Pair a phone")
    desk.goto(f"{server}/desk#{lecturer.room.pairing.code}")
    expect(laptop.locator(".notice .big")).to_have_text(desk.locator("p.digits").inner_text())
    press(laptop, "Confirm")
    press(laptop, "Collect sentences")

    phone.goto(f"{server}/join#{lecturer.room.ticket}")
    for text, label in [("a <b>fine</b> film", "positive"), ("a dull film", "negative")]:
        phone.get_by_label("Your sentence").fill(text)
        phone.reload()
        phone.get_by_label(label).check()
        tap(phone, "Send")
        expect(desk.get_by_text(text)).to_be_visible()
        expect(phone.get_by_label("Your sentence")).to_have_value("")
        expect(wall(laptop)).to_contain_text("1 to approve")
        assert text not in wall(laptop).inner_text()
        desk.get_by_role("button", name="Approve", exact=True).press("Enter")
        expect(wall(laptop)).to_contain_text(text)
    expect(wall(laptop).locator(".bars")).to_contain_text("dull")
    expect(laptop.get_by_test_id("stSidebar")).to_contain_text("The class's corpus")

    tap(desk, "Next")
    expect(wall(laptop)).to_have_count(0)
    settle(laptop)
    press(laptop, "Hand it out")
    with phone.expect_popup() as opened:
        phone.get_by_role("link", name="The class's corpus").click()
    text_box(opened.value).fill("dull")
    expect(verdict(opened.value)).to_contain_text("negative")
    expect(opened.value.get_by_test_id("stSidebar")).to_contain_text("2 texts")


def test_a_phone_carries_on_through_bad_wifi_and_a_restart(own_rooms, new_tab):
    lecturer, port, phone = Lecturer(), free_port(), new_tab(390, 844)
    phone.add_init_script(DENY_STORAGE)
    with SlowLink(port) as wifi:
        with serve(port):
            phone.goto(f"{wifi.address}/join#{lecturer.room.ticket}")
            vote = lecturer.start()
            tap(phone, "spam")
            wifi.cut(1)  # with the vote, or its acknowledgement, on the way
            expect(phone.get_by_text("Counted")).to_be_visible()
            lecturer(steering.again, vote, 2)
            expect(phone.get_by_text("Answer again")).to_be_visible()
        tap(phone, "ham")
        expect(phone.get_by_text("This is kept, and will be sent")).to_be_visible()
        with serve(port):
            expect(phone.get_by_text("Counted")).to_be_visible()
            phone.reload()
            expect(phone.get_by_text("Counted")).to_be_visible()
    assert (lecturer.room.members, lecturer.room.tallies) == (1, [{"0": 1}, {"1": 1}])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_is_accessible_and_the_wall_never_scrolls(
    server, laptop, new_tab, axe, scheme
):
    lecturer, phone, desk = open_room(laptop, server), new_tab(390, 844), laptop.context.new_page()
    desk.set_viewport_size({"width": 390, "height": 844})
    desk.goto(f"{server}/desk")
    tap(desk, "out of sight")
    phone.goto(f"{server}/join")
    for tab in (laptop, phone, desk):
        tab.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        tab.evaluate(axe)
    other, faults = Screen(server, ticket=lecturer.room.ticket), []

    def check(moment, words):
        expect(wall(laptop)).to_contain_text(words)
        for tab, part in ((laptop, ".room"), (phone, "html"), (desk, "html")):
            found = tab.evaluate("(part) => axe.run(part)", part)["violations"]
            faults.extend((moment, fault["id"], fault["nodes"][0]["html"][:200]) for fault in found)
        for tab in (phone, desk):
            assert tab.evaluate("document.documentElement.scrollWidth") <= 390, moment
        assert laptop.locator(".wall :is(.main, .lobby)").evaluate(OVERFLOW) <= 1, moment

    check("lobby", "joined")
    assert wall(laptop).locator(".command").evaluate("each => each.getClientRects().length") == 1
    phone.goto(f"{server}/join#{lecturer.room.ticket}")
    wordy = Question(
        "Why is that so? " * 20, tuple(f"{n} {'long ' * 20}" for n in range(8)), 0, "So."
    )
    for content, answer in [(Vote(wordy), 0), (Problem("bernoulli", 1), 0.5)]:
        asked = lecturer.start(content)
        other.answer(asked, answer)
        check(f"{asked} asked", "Show the tally")
        lecturer(steering.again, asked, 2)
        lecturer(steering.reveal, asked, 1)
        check(f"{asked} revealed", "Second round")
    for content in (Writing(("a", "b", "c")), Fooling(("x y", "y z"), ("a", "b"))):
        asked = lecturer.start(content)
        for n in range(6):
            other.send(
                "write", activity=asked, text=f"{asked}-{n} " + "x y " * 45, label="ab"[n % 2]
            )
        lecturer.approve()
        other.send("write", activity=asked, text="w" * 200, label="a")
        check(f"{asked} written", f"{asked}-5")
    assert not faults, "\n".join(map(str, faults))


def test_a_visitor_who_reaches_only_a_silent_proxy_cannot_open_a_room(server, new_tab):
    """Its headers are those of the lecturer's own browser, as a stranger's script can make them."""
    with SlowLink(int(server.rpartition(":")[2])) as proxy:
        stranger = new_tab()
        stranger.route(lambda url: not url.startswith(proxy.address), lambda route: route.abort())
        visit(stranger, f"{proxy.address}/room")
        press(stranger, "Open a room")
        expect(stranger.get_by_text("This server has none").first).to_be_visible()
        expect(stranger.get_by_role("button", name="Open a room")).to_have_count(0)
        assert stranger.evaluate("localStorage['nblab-room']") is None
