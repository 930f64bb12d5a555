"""What must hold on all pages and all their tabs, and only a browser can show."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import SCROLLING, go_to, settle, text_box, visit
from tests.support.crawling import PAGES
from tests.support.servers import ROOT

MARKUP = ROOT / "tests" / "inputs" / "markup.csv"
HOSTILE = "![x](http://127.0.0.1:9/x.png) <img src=x onerror=alert(1)> :smile: *meh* $x$ 007"
OURS = ".nb, .js-plotly-plot"
# What each word would become if it were read as markup. The app itself puts tokens in <b>.
IF_READ = {"spam": "b, tspan[style]", "ham": "strong", "meh": "em"}


def drawn(tab):
    """Streamlit fetches each kind of element's code only when a page first needs it."""
    expect(tab.locator(".st-key-page .nb").first).to_be_attached()
    expect(tab.get_by_test_id("stSkeleton")).to_have_count(0)


def each_of(tab, controls):
    """Yields after a click on each, or once if there are none."""
    for number in range(max(1, controls.count())):
        if controls.count():
            controls.nth(number).click()
            settle(tab)
        yield


def each_part(tab):
    """Yields for each of the page's tabs, each side of a switch in it, and each fold opened."""

    def ready():
        expect(tab.get_by_role("button", name="Stop", exact=True)).to_have_count(0, timeout=90_000)
        drawn(tab)
        expect(tab.get_by_test_id("stException")).to_have_count(0)

    for _ in each_of(tab, tab.get_by_role("tab")):
        for _ in each_of(tab, tab.locator('[class*="st-key-choice-"]').get_by_role("radio")):
            ready()  # a fold may come only with a job's result
            for _ in each_of(tab, tab.locator('[class*="st-key-fold-"] summary:visible')):
                yield ready()


def reopen(tab, server, page):
    if tab.url.startswith(server):
        settle(tab)  # the browser saves the inputs last, after the page is drawn
    visit(tab, f"{server}/{page}".removesuffix("start"))
    drawn(tab)


@pytest.mark.long
def test_markup_stays_text_and_fetches_nothing(server, tab):
    requests, dialogs = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("dialog", lambda dialog: dialogs.append(dialog.message))
    visit(tab, f"{server}/data")
    tab.locator("input[type=file]").first.set_input_files(MARKUP)
    sidebar, main = tab.get_by_test_id("stSidebar"), tab.get_by_test_id("stMain")
    expect(sidebar).to_contain_text("**ham** $x$")
    reopen(tab, server, "predict")
    expect(sidebar).to_contain_text("**ham** $x$")
    text_box(tab).fill(HOSTILE)
    expect(tab.locator(".verdict")).to_contain_text("<b>spam</b>")
    for page in PAGES:
        reopen(tab, server, page)
        if page != "project":  # it has no sidebar
            expect(sidebar).to_contain_text("<b>spam</b>")
        settle(tab)
        for _ in each_part(tab):
            for word, selector in IF_READ.items():
                assert word not in main.locator(selector).all_text_contents(), page
            assert main.locator('img[src$="x"], img[src$="x.png"]').count() == 0, page
            assert "😄" not in main.inner_text(), page
    assert dialogs == []
    assert [url for url in requests if not url.startswith((server, "data:", "blob:"))] == []
    assert [url for url in requests if url.endswith("/x")] == []


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 390)])
@pytest.mark.long
def test_our_markup_is_accessible_and_fits_the_screen(server, new_tab, axe, scheme, width):
    tab, faults = new_tab(width=width, color_scheme=scheme), []
    for page in PAGES:
        reopen(tab, server, page)
        tab.evaluate(axe)
        for _ in each_part(tab):
            found = tab.evaluate("(ours) => axe.run(ours)", OURS)["violations"]
            faults += [
                (page, fault["id"], fault["nodes"][0]["html"][:200])
                for fault in found
                if fault["impact"] in ("serious", "critical")
            ]
            if tab.get_by_test_id("stMain").evaluate("(e) => e.scrollWidth > e.clientWidth + 1"):
                faults.append((page, "scrolls sideways"))
            faults += [(page, "scrolls sideways", box) for box in tab.evaluate(SCROLLING)]
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.long
def test_leaving_in_the_middle_of_a_job(server, tab):
    visit(tab, f"{server}/compare?data=reviews&tokenizer=characters&ngram_range=1,5")
    expect(tab.get_by_role("button", name="Stop", exact=True)).to_be_visible()
    go_to(tab, "Learn")
    tab.get_by_role("button", name="Go deeper").click()
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("The messages from Learn")
    reopen(tab, server, "compare")
    for _ in each_part(tab):
        expect(tab.get_by_test_id("stSidebar")).to_contain_text("The messages from Learn")
        expect(tab.get_by_text("Logistic regression").first).to_be_visible()
