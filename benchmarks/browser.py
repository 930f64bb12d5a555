"""What a student sees in Chromium, beside the page that a tutorial would write."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.corpora import Corpora
from benchmarks.timing import faster, header, row, written
from nbcore.story.script import TAUGHT
from tests.support.browsing import text_box, visit
from tests.support.servers import CHROMIUM, ROOT, free_port, running, serve, streamlit_run

TYPED = "but the acting was wonderful"
# From the key going down to the frame after the word that is being typed gets its bar.
STOPWATCH = """(labels) => {
  let start = null, word = null;
  document.addEventListener("keydown", (event) => { start = event.timeStamp; }, true);
  document.addEventListener("input", (e) => { word = e.target.value.split(" ").pop(); }, true);
  new MutationObserver(() => {
    if (![...document.querySelectorAll(labels)].some((e) => e.textContent === word)) return;
    word = null;
    requestAnimationFrame(() => setTimeout(() => { window.taken = performance.now() - start; }));
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
# Each page's script, its address, and what labels its bars.
PAGES = {
    "ours": ("app.py", "predict", ".bar .token"),
    "tutorial": ("benchmarks/peers/tutorial.py", "", ".ytick text"),
    "echo": ("benchmarks/peers/echo.py", "", '[data-testid="stText"]'),
}


@contextmanager
def new_tab() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_page(viewport={"width": 1366, "height": 768})


@contextmanager
def _opened(tab: Page, name: str) -> Iterator[None]:
    script, path, labels = PAGES[name]
    port = free_port()
    command = streamlit_run(ROOT / script, port, "--browser.gatherUsageStats=false")
    # Outside the checkout, the tutorial gets Streamlit's default settings.
    with tempfile.TemporaryDirectory() as elsewhere:
        with running(command, port, cwd=elsewhere if name == "tutorial" else ROOT):
            tab.goto(f"http://127.0.0.1:{port}/{path}")
            tab.wait_for_function("(s) => document.querySelector(s)", arg=labels, timeout=90_000)
            yield
        tab.goto("about:blank")


def key_to_paint(tab: Page, name: str) -> float:
    with _opened(tab, name):
        tab.evaluate(STOPWATCH, PAGES[name][2])
        box, times = text_box(tab), []
        for _ in range(3):
            for word in TYPED.split():
                # The echo shows the whole text, so it is given one word at a time.
                box.fill(("" if name == "echo" else "a slow story and a weak cast ") + word[0])
                tab.wait_for_timeout(700)
                for key in word[1:]:
                    tab.evaluate("window.taken = null")
                    tab.keyboard.press(key)
                    tab.wait_for_timeout(400)
                    times.append(tab.wait_for_function("window.taken").json_value())
        return median(times) / 1000


def keystroke(_: Corpora) -> None:
    with new_tab() as tab:
        ours, tutorial, echo = (key_to_paint(tab, name) for name in PAGES)
    header("Keystroke to paint, median", "Sooner than the tutorial", "The tutorial", "An echo")
    row("Predict", faster(ours, tutorial), written(tutorial), written(echo))


# From a click to the frame after the story's picture has changed.
STORY_STOPWATCH = """() => {
  let start = null;
  document.addEventListener("click", (event) => { start = event.timeStamp; }, true);
  new MutationObserver(() => {
    const from = start;
    start = null;
    if (from === null) return;
    requestAnimationFrame(() => setTimeout(() => { window.taken = performance.now() - from; }));
  }).observe(document.querySelector(".story-figure"), { subtree: true, attributes: true });
}"""


def story(_: Corpora) -> None:
    times: dict[str, list[float]] = {".bet": [], ".ahead": []}
    with new_tab() as tab:
        predict = key_to_paint(tab, "ours")
        with serve() as address:
            visit(tab, f"{address}/learn")
            tab.evaluate(STORY_STOPWATCH)
            for _step in range(TAUGHT - 1):
                for control, taken in times.items():
                    tab.evaluate("window.taken = null")
                    tab.wait_for_timeout(1200)
                    tab.locator(control).first.click()
                    tab.wait_for_timeout(600)
                    # A step may begin with the picture that the last one ended on.
                    if milliseconds := tab.evaluate("window.taken"):
                        taken.append(milliseconds / 1000)
    header("Click to paint", "Median", "Slowest", "Median over a keystroke on Predict")
    for name, taken in zip(("A bet", "Next"), times.values(), strict=True):
        row(name, written(median(taken)), written(max(taken)), f"{median(taken) / predict:.1f}×")


def _launch_to_paint(name: str) -> float:
    with new_tab() as tab:
        start = time.perf_counter()
        with _opened(tab, name):
            return time.perf_counter() - start


def cold_start(_: Corpora) -> None:
    runs = [(_launch_to_paint("ours"), _launch_to_paint("tutorial")) for _ in range(5)]
    ours, tutorial = map(median, zip(*runs, strict=True))
    header("Launch to first bars, median", "Sooner than the tutorial", "The tutorial")
    row("Predict", faster(ours, tutorial), written(tutorial))


def first_load(tab: Page, address: str) -> dict[str, int]:
    """The bytes that a browser with an empty cache fetches for a page, by file."""
    requests = []
    tab.on("request", lambda request: requests.append(request))
    visit(tab, address)
    tab.evaluate("document.fonts.ready")
    sizes = {request.url: request.sizes() for request in requests}
    return {url: n["responseHeadersSize"] + n["responseBodySize"] for url, n in sizes.items()}


def download_size(_: Corpora) -> None:
    header("First load of Start", "Files")
    with serve() as address, new_tab() as tab:
        sizes = first_load(tab, address)
    row(f"{sum(sizes.values()) / 1000:,.0f} kB", len(sizes))
