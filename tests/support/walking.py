"""A seeded random walk in Chromium over a slow link, beside a plain model of what the user chose.

python -m tests.support.walking --steps 500 --seed 1
"""

import argparse
import random
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

from nbcore import Corpus, Recipe, load_sample, train
from nbcore.samples import SAMPLES
from pages.common.controls import ALPHAS
from pages.common.numbers import percent
from tests.support.browsing import launch, leave_for, text_box, upload
from tests.support.servers import free_port, running, streamlit_run
from tests.support.slow_link import SlowLink

DELAY, SESSION_SECONDS, PATIENCE = 0.15, 2, 90
TITLES = {"data": "Data", "training": "Training", "predict": "Predict", "practice": "Practice"}
WORDS = ["very", "fun", "no", "dull", "film", "Tokyo", "tea", "warm", "cold"]
CLASSES = ["pos", "neg", "geography", "sport", "tea", "coffee"]

# What the page shows, or null while it is busy.
LOOK = """() => {
    const one = (selector) => document.querySelector(selector);
    const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
    const field = (label) => one(`input[aria-label$="${label}"]`)?.value ?? null;
    const idle = '[data-test-script-state="notRunning"][data-test-connection-state="CONNECTED"]';
    if (!one(`${idle} .st-key-page`) || one('[data-testid="stMain"][inert], [aria-busy="true"]'))
        return null;
    return {
        page: location.pathname.slice(1) + location.search,
        corpus: texts('[data-testid="stSidebar"] .name').join(),
        classes: texts('[data-testid="stSidebar"] .chip').sort(),
        settings: texts('[data-testid="stSidebar"] li').sort(),
        text: field("Your text"),
        classifier: field("Kind of Naive Bayes"),
        alpha: one('input[type=range][aria-label^="Smoothing"]')?.ariaValueText ?? null,
        seed: field("Your seed"),
        verdict: texts(".verdict .big").join(),
        pinned: texts(".card > p").find((p) => p.startsWith("Pinned"))?.match(/“(.*)”/)[1] ?? null,
        errors: texts('.st-key-messages [role="alert"], [data-testid="stException"]'),
    };
}"""
# Every corpus that the sidebar names, however briefly.
WATCH = """window.named = new Set();
new MutationObserver(() => {
    const name = document.querySelector('[data-testid="stSidebar"] .name')?.textContent;
    if (name) window.named.add(name);
}).observe(document, { childList: true, subtree: true, characterData: true });"""


@dataclass(frozen=True)
class Chosen:
    name: str
    corpus: Corpus
    classifier: str = "multinomial"
    alpha: float = 1
    text: str = ""

    @property
    def title(self):
        return SAMPLES[self.name].title if self.name in SAMPLES else self.name


@contextmanager
def bad_day():
    """Yields a slow link to a server that soon forgets a session, and a way to restart it."""
    port = free_port()
    command = streamlit_run("app.py", port, f"--server.disconnectedSessionTTL={SESSION_SECONDS}")
    with ExitStack() as server, SlowLink(port, DELAY) as link:

        def restart():
            server.close()
            server.enter_context(running(command, port))

        restart()
        yield link, restart


class Walk:
    def __init__(self, tab, link, restart, seed):
        self.tab, self.link, self.restart_server = tab, link, restart
        self.chance = random.Random(seed)
        self.chosen, self.undoable = None, []
        self.page, self.pinned, self.practice_seed, self.uploads = "predict", None, None, 0
        tab.add_init_script(WATCH)
        self.open_link()
        self.check("the first link")

    def step(self):
        """Takes one step, checks the page, and returns the step's name."""
        weights = {"switch_page": 5, "reload": 2, "blink": 1, "sleep": 1.5, "restart": 0.4}
        weights |= {
            "reload_and_blink": 0.6,
            "open_link": 0.4,
            "undo": 1.5 * bool(self.undoable),
            "reset": self.has_settings,
        }
        weights |= {
            "data": {"choose_sample": 4, "upload": 6},
            "training": {"type": 3, "type_and_rush": 3, "set_classifier": 3, "move_alpha": 3},
            "predict": {"type": 4, "type_and_rush": 4, "set_classifier": 3, "pin": 3},
            "practice": {"set_seed": 2},
        }[self.page]
        name = self.chance.choices(list(weights), list(weights.values()))[0]
        self.take(name)
        return name

    def take(self, name):
        self.tab.evaluate("named.clear()")
        before = self.chosen.title
        getattr(self, name)()
        self.check(name)
        assert set(self.tab.evaluate("[...named]")) <= {before, self.chosen.title}, "a flash"

    # The model

    @property
    def has_settings(self):
        return (self.chosen.classifier, self.chosen.alpha) != ("multinomial", 1)

    def choose(self, **changes):
        """A change that Undo takes back, without touching what has been typed since."""
        step = {name: getattr(self.chosen, name) for name in changes}
        if step := {name: old for name, old in step.items() if old != changes[name]}:
            self.undoable = [*self.undoable[-4:], step]
        self.chosen = replace(self.chosen, **changes)

    def expected(self):
        now, page = self.chosen, self.page
        settings = [f"Classifier: {now.classifier.title()}"] * (now.classifier != "multinomial")
        settings += [f"Smoothing α: {now.alpha:g}"] * (now.alpha != 1)
        has_box = page in ("training", "predict")
        return {
            "page": page,
            "corpus": now.title,
            "classes": list(now.corpus.classes),
            "settings": settings,
            "text": now.text if has_box else None,
            "classifier": now.classifier.title() if has_box else None,
            "alpha": f"{now.alpha:g}" if page == "training" else None,
            "seed": self.practice_seed if page == "practice" else None,
            "pinned": self.pinned if page == "predict" else None,
            "errors": [],
        }

    def has_the_verdict(self, shown):
        now = self.chosen
        recipe = Recipe(classifier=now.classifier, alpha=now.alpha)
        why = train(now.corpus, recipe).explain(now.text)
        if why.label is None:
            return "tie" in shown
        share, _, label = shown.rpartition("% ")
        return label == why.label and share == percent(why.probabilities[label]).removesuffix("%")

    def faults(self):
        seen = self.tab.evaluate(LOOK)
        if seen is None:
            return "the page is busy"
        if self.page == "practice":  # the app draws the first one
            self.practice_seed = self.practice_seed or seen["seed"]
        wrong = {k: (seen[k], wanted) for k, wanted in self.expected().items() if seen[k] != wanted}
        if self.page == "predict" and not self.has_the_verdict(seen["verdict"]):
            wrong["verdict"] = seen["verdict"]
        return wrong

    def check(self, name):
        """The page must come to match the model, and stay so while the link empties."""
        deadline, right_since = time.monotonic() + PATIENCE, None
        while right_since is None or time.monotonic() < right_since + 3 * DELAY:
            faults = self.faults()
            assert time.monotonic() < deadline, f"after {name}, (shown, chosen): {faults}"
            right_since = None if faults else right_since or time.monotonic()
            self.tab.wait_for_timeout(100)

    # The steps

    def open_link(self):
        name, text = self.chance.choice(["slp3", "iir"]), self.chance.choice(WORDS)
        query = f"data={name}&classifier=bernoulli&text={text}"
        self.tab.goto(f"{self.link.address}/{self.page}?{query}")
        linked = Chosen(name, load_sample(name), "bernoulli", text=text)
        self.choose(**vars(linked)) if self.chosen else setattr(self, "chosen", linked)

    def switch_page(self):
        self.page = self.chance.choice([page for page in TITLES if page != self.page])
        leave_for(self.tab, TITLES[self.page])

    def type(self):
        text = self.chosen.text if len(self.chosen.text) < 30 else ""
        more = " " + self.chance.choice(WORDS)
        text_box(self.tab).press("End" if text else "ControlOrMeta+a")
        self.tab.keyboard.type(more, delay=self.chance.choice([0, 60]))
        self.chosen = replace(self.chosen, text=text + more)

    def type_and_rush(self):
        """The keystrokes are still on their way when the next thing happens."""
        self.type()
        self.chance.choice(
            [self.switch_page, self.reload, self.blink, self.sleep, self.set_classifier]
        )()

    def set_classifier(self):
        other = "bernoulli" if self.chosen.classifier == "multinomial" else "multinomial"
        self.tab.get_by_label("Kind of Naive Bayes").click()
        self.tab.get_by_role("option", name=other.title()).click()
        self.choose(classifier=other)

    def move_alpha(self):
        place = ALPHAS.index(self.chosen.alpha)
        by = 1 if place < 5 else -1 if place > 12 else self.chance.choice([-1, 1])
        self.tab.get_by_role("slider", name="Smoothing").press("ArrowUp" if by > 0 else "ArrowDown")
        self.choose(alpha=ALPHAS[place + by])

    def pin(self):
        self.tab.get_by_role("button", name="Unpin" if self.pinned else "Pin to compare").click()
        self.pinned = None if self.pinned else self.chosen.text

    def set_seed(self):
        self.practice_seed = str(self.chance.randrange(1000))
        self.tab.get_by_label("Your seed", exact=True).fill(self.practice_seed)
        self.tab.keyboard.press("Enter")
        kept = "JSON.parse(sessionStorage.getItem('nblab.inputs')).kept.practice_seed"
        self.tab.wait_for_function(f"{kept} === {self.practice_seed}")  # the box itself cannot tell

    def choose_sample(self):
        name = self.chance.choice([n for n in ("tiny", "slp3", "iir") if n != self.chosen.name])
        self.tab.get_by_role("radio", name=SAMPLES[name].title).click()
        self.choose(name=name, corpus=load_sample(name))

    def upload(self):
        self.uploads += 1
        texts = [" ".join(self.chance.sample(WORDS, 4)) + f" n{row}" for row in range(6)]
        labels, name = self.chance.sample(CLASSES, 2) * 3, f"file{self.uploads}.csv"
        lines = ["text,label", *map(",".join, zip(texts, labels, strict=True))]
        upload(self.tab, name, "\n".join(lines).encode())
        self.choose(name=name, corpus=Corpus(texts, labels))

    def reset(self):
        self.tab.get_by_test_id("stSidebar").get_by_role("button", name="Reset").click()
        self.choose(classifier="multinomial", alpha=1)

    def undo(self):
        self.tab.get_by_role("button", name="Undo").click()
        self.chosen = replace(self.chosen, **self.undoable.pop())

    def reload(self):
        self.tab.reload()

    def reload_and_blink(self):
        """The connection drops while the tab is handing over its memory."""
        self.reload()
        self.tab.wait_for_function("Boolean(window.nblabTab?.greet)")
        self.blink()

    def blink(self):
        """The connection drops, but the session is still there when it returns."""
        self.while_away(lambda: None)

    def sleep(self):
        self.while_away(lambda: self.tab.wait_for_timeout(1000 * SESSION_SECONDS + 500))

    def restart(self):
        self.while_away(self.restart_server)

    def while_away(self, happen):
        self.link.drop()
        self.tab.wait_for_selector('.stApp:not([data-test-connection-state="CONNECTED"])')
        happen()
        self.link.mend()


def walk(tab, steps, seed, report=lambda number, name: None):
    with bad_day() as (link, restart):
        walker = Walk(tab, link, restart, seed)
        for number in range(1, steps + 1):
            report(number, walker.step())


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(1000 * PATIENCE)
        walk(page, **vars(parser.parse_args()), report=lambda *step: print(*step, flush=True))
