"""How soon My data shows the next text, beside a keystroke on Predict."""

from statistics import median

from playwright.sync_api import Page

from benchmarks.browser import key_to_paint, new_tab
from benchmarks.corpora import Corpora, as_csv
from benchmarks.timing import header, row, written
from nbcore import Corpus
from tests.support.browsing import button, upload, visit
from tests.support.servers import serve

LABELLED, PRESSES = 300, 80
# From the key going down to the frame after the text has changed.
STOPWATCH = """() => {
  window.times = [];
  new MutationObserver(() => {
    const start = window.keyAt;
    requestAnimationFrame(() => setTimeout(() => window.times.push(performance.now() - start)));
  }).observe(document.querySelector(".asked"), { childList: true });
}"""
NOTE_KEYS = 'addEventListener("keydown", (event) => { window.keyAt = event.timeStamp; }, true)'


def _presses(tab: Page, address: str, corpus: Corpus) -> list[float]:
    """The model is retrained all the while."""
    labels = [name * (place < LABELLED) for place, name in enumerate(corpus.labels)]
    visit(tab, f"{address}/project")
    upload(tab, "sheet.csv", as_csv(Corpus(corpus.texts, labels)))
    button(tab, "Start with").click(timeout=120_000)
    button(tab, "Yes, at random").click()
    tab.locator(".curve").wait_for(timeout=120_000)
    tab.evaluate(STOPWATCH)
    for press in range(PRESSES):
        tab.keyboard.press(str(1 + press % 2))
        tab.wait_for_timeout(250)
    times = sorted(each / 1000 for each in tab.evaluate("window.times"))
    assert len(times) == PRESSES
    return times


def next_text(corpora: Corpora) -> None:
    with new_tab() as tab:
        predict = key_to_paint(tab, "ours")
        tab.add_init_script(NOTE_KEYS)
        header("Key to next text", "Median", "95th percentile", "Median ÷ Predict's keystroke")
        for rows in (1500, 50_000):
            with serve() as address:
                times = _presses(tab, address, corpora.short(rows))
            middle, slow = median(times), times[int(0.95 * PRESSES)]
            row(f"{rows:,} rows", written(middle), written(slow), f"{middle / predict:.2f}")
