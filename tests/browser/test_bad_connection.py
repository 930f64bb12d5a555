"""What the user chose outlasts a slow link, a sleeping phone, a reload and a restart."""

import pytest
from playwright.sync_api import expect

from nbcore import Recipe
from nbcore.serving import share
from nbcore.serving.link import Link
from tests.support import mishaps
from tests.support.browsing import settle, text_box, visit
from tests.support.walking import Walk, bad_day

pytestmark = pytest.mark.long
DENY_STORAGE = """for (const name of ["sessionStorage", "localStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


@pytest.fixture(scope="module")
def network(browser):
    with bad_day() as link_and_restart:
        yield link_and_restart


@pytest.fixture
def tab(new_tab):
    return new_tab()


def test_a_random_walk_never_leaves_the_model(network, tab):
    walk = Walk(tab, *network, seed=3)
    taken = {walk.step() for _ in range(30)}
    for name in sorted({"reload", "reload_and_blink", "blink", "sleep", "restart"} - taken):
        walk.take(name)


def test_a_phone_that_slept_takes_no_old_widget_for_a_choice(network, tab):
    walk = Walk(tab, *network, seed=0)
    for name in ("sleep", "pin", "pin", "sleep", "type"):
        walk.take(name)


def test_a_sleep_keeps_the_practice_seed_and_the_open_tab(network, tab):
    walk = Walk(tab, *network, seed=0)
    walk.page = "practice"
    for name in ("open_link", "sleep", "open_link"):
        walk.take(name)
    challenges = tab.get_by_role("tab", name="Challenges")
    challenges.click()
    expect(tab.get_by_label("Your sentence")).to_be_visible()
    walk.take("sleep")
    expect(challenges).to_have_attribute("aria-selected", "true")


def test_uploads_and_reloads_on_a_slow_processor(network, tab):
    walk = Walk(tab, *network, seed=0)
    walk.page = "data"
    walk.take("open_link")
    tab.context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for name in ("upload", "upload", "reload", "upload", "undo"):
        walk.take(name)


def test_a_greeting_that_crosses_a_change_of_page_is_answered(server, tab):
    mishaps.befall(tab, b"after a sleep", mishaps.naming_another_page)
    visit(tab, f"{server}/tokens")
    tab.wait_for_function("nblabTab.saved.has('inputs')")
    tab.evaluate("nblabTab.greet({ why: 'after a sleep' })")
    expect(tab.get_by_role("heading", level=1)).to_have_text("Data")


def test_without_storage_links_open_and_a_sleep_loses_nothing(network, tab):
    tab.add_init_script(DENY_STORAGE)
    walk = Walk(tab, *network, seed=0)
    for name in ("type", "sleep"):
        walk.take(name)
    link = Link("slp3", Recipe(), "very")
    visit(tab, share.url(walk.link.address, "predict", share.pack(link)))
    expect(tab.locator(".verdict .big")).to_have_text("56.1% negative")
    expect(tab.get_by_role("alert")).to_have_count(0)


def test_keystrokes_typed_while_the_page_is_still_answering_are_kept(network, tab):
    link, _ = network
    tab.goto(f"{link.address}/predict?data=slp3&text=")
    text_box(tab).press_sequentially("predictable with no fun", delay=40)
    expect(tab.locator(".verdict .big")).to_have_text("65.1% negative")
    settle(tab)
    expect(text_box(tab)).to_have_value("predictable with no fun")


@pytest.mark.parametrize("mishap", ["sleep", "restart"])
def test_typing_goes_on_where_a_lost_connection_stopped_it(network, tab, mishap):
    walk = Walk(tab, *network, seed=0)
    visit(tab, f"{walk.link.address}/predict?data=slp3&text=")
    text_box(tab).press_sequentially("predictable with")
    settle(tab)
    getattr(walk, mishap)()
    expect(tab.locator("input:focus:enabled:not([inert] *)")).to_have_value("predictable with")
    tab.keyboard.type(" no fun")
    expect(tab.locator(".verdict .big")).to_have_text("65.1% negative")


def test_a_script_that_was_cut_off_is_one_press_away(server, tab):
    tab.route("**/static/js/Slider.*", lambda route: route.abort(), times=1)
    visit(tab, f"{server}/predict?data=slp3")
    tab.get_by_role("alert").get_by_role("button", name="Reload").click()
    expect(tab.get_by_role("slider")).to_have_count(1)
    expect(tab.locator(".verdict .big")).to_have_text("65.1% negative")
