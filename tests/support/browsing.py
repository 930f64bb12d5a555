"""The moves that tests in a real browser share. A `tab` is Playwright's page."""

import time
from weakref import WeakKeyDictionary

from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.support.servers import CHROMIUM

PATIENCE = 90
# Whatever reaches past the edge of a box that would scroll.
SCROLLING = """() => [...document.querySelectorAll(".st-key-page *")]
    .filter((box) => /auto|scroll/.test(getComputedStyle(box).overflowX))
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.ariaLabel ?? box.className)"""
# Nothing waits, before or after two frames: by then the page has sent what its last press led to.
IS_DRAWN = """async () => {
    const isQuiet = () => !window.nblabPresses?.size && !window.nblabStage?.waiting.length
        && document.querySelector('[data-test-script-state="notRunning"]')
        && window.nblabTab?.isFrozen === false;  // it has the inputs, and any reconnection is over
    const wasQuiet = isQuiet();
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return wasQuiet && isQuiet();
}"""
# Drawing the unseen toolbar, and imitating a graphics card, would double the cost of a page.
UNWANTED = [
    *["InitialWebUI", "WebUIReloadButton"],
    *["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"],
    # This list replaces Playwright's, so these come from there.
    *["PaintHolding", "HttpsUpgrades", "MediaRouter", "OptimizationHints"],
    *["NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"],
]
NO_GPU = [f"--disable-{use}" for use in ("gpu-compositing", "gpu-rasterization")]
_listeners = WeakKeyDictionary()


def launch(playwright):
    flags = [f"--disable-features={','.join(UNWANTED)}", *NO_GPU]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


class Listener:
    """Hears a tab ask for runs of the app, and the server end them."""

    def __init__(self, tab):
        self.asked = self.begun = self.answered = 0
        tab.on("websocket", self.connected)

    def connected(self, socket):
        if socket.url.endswith("/room-socket"):
            return
        self.answered = self.begun = self.asked  # what was asked of the last connection is lost
        socket.on("framesent", self.sent)
        socket.on("framereceived", self.received)

    def sent(self, frame):
        self.asked += BackMsg.FromString(frame).HasField("rerun_script")

    def received(self, frame):
        message = ForwardMsg.FromString(frame)
        is_cut_short = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        if message.HasField("new_session"):  # a run begins, for all the requests that waited
            self.begun = self.asked
        elif message.HasField("script_finished") and not is_cut_short:
            self.answered = self.begun


def listen_to(tab):
    """Must come before the tab connects."""
    if tab not in _listeners:
        _listeners[tab] = Listener(tab)
    return _listeners[tab]


def settle(tab):
    """Wait until the server has answered all that the tab has asked, and the answer is drawn."""
    heard, deadline = listen_to(tab), time.monotonic() + PATIENCE
    while True:
        answered = heard.answered
        if heard.asked != answered:
            tab.wait_for_timeout(20)  # Playwright hands over frames only while it is called
        elif tab.evaluate(IS_DRAWN) and heard.asked == answered:
            return
        assert time.monotonic() < deadline, "the page never came to rest"


def visit(tab, url):
    listen_to(tab)
    tab.goto(url)
    settle(tab)


def leave_for(tab, title):
    """Follow the strip at the top, or else the menu beside it, without waiting for the page."""
    link = tab.get_by_role("link", name=title, exact=True).first
    if not link.is_visible():
        tab.get_by_role("button", name="Explore").click()
        link = tab.get_by_role("menuitem", name=title, exact=True)
    link.click()


def go_to(tab, title):
    leave_for(tab, title)
    settle(tab)


def turn_to(tab, title):
    """Select one of the page's tabs, without waiting for what is in it."""
    target = tab.get_by_role("tab", name=title, exact=True)
    target.click()
    expect(target).to_have_attribute("aria-selected", "true")


def open_tab(tab, title):
    turn_to(tab, title)
    settle(tab)


def button(tab, name):
    return tab.get_by_role("button", name=name).first


def press(tab, name):
    button(tab, name).click()
    settle(tab)


def upload(tab, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    tab.locator("input[type=file]").first.set_input_files(file)


def downloaded(tab, name):
    """The name and the bytes of the file that this button gives."""
    with tab.expect_download() as started:
        button(tab, name).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def text_box(tab):
    """Streamlit may keep a box that the app has replaced, hidden, until the run ends."""
    return tab.get_by_label("Your text", exact=True).filter(visible=True)


def verdict(tab):
    return tab.locator(".verdict .big").first
