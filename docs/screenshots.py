"""Makes the README's pictures from the running app: python -m docs.screenshots"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browsing import launch, settle, visit
from tests.support.servers import serve

# Each picture's link, and what to select in it.
PICTURES = {
    "learn": ("learn?step=4", ".bet:nth-child(2)"),
    "predict": ("predict?data=slp3", '.bar:has-text("fun")'),
}


def main() -> None:
    with serve() as address, sync_playwright() as playwright:
        browser = launch(playwright)
        for name, (link, selector) in PICTURES.items():
            tab = browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
            visit(tab, f"{address}/{link}")
            tab.locator(selector).first.click()
            settle(tab)
            tab.screenshot(path=Path(__file__).with_name(f"{name}.png"))


if __name__ == "__main__":
    main()
