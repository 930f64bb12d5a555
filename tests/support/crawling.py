"""Walk through a page as a restless student would: every part, and a few of its buttons."""

import html
import re

from nbcore.recipe import CHOICES, Recipe
from tests.support.apps import checked, finished, markup, open_tab, words

PAGES = [
    *["start", "data", "tokens", "features", "training", "predict"],
    *["evaluate", "naive", "vader", "compare", "neural", "practice", "project", "teach", "room"],
]
# These leave the page, go online, or train a network.
LEFT_ALONE = re.compile(
    "lesson|your (own|notes)|download|fetch|^load|^open|^train|^run|share|flip it|taught", re.I
)


def random_recipe(chance):
    tokenizer = chance.choice(CHOICES["tokenizer"])
    high = chance.choice([1, 1, 2, 3])
    switches = ["remove_html", "remove_urls", "remove_numbers", "negation", "sublinear_tf"]
    choices = ["stop_words", "punctuation", "stemming", "weighting", "tfidf_form", "classifier"]
    return Recipe(
        tokenizer=tokenizer,
        ngram_range=(chance.randint(1, high), high),
        lowercase=chance.random() < 0.8,
        alpha=chance.choice([0, 0, 0.01, 1, 100]),
        min_df=chance.choice([1, 1, 1, 2]),
        max_df=chance.choice([1, 1, 1, 0.5]),
        max_features=chance.choice([None, None, 1, 50]),
        seed=chance.randrange(3),
        **{name: chance.random() < 0.3 for name in switches},
        **{name: chance.choice(CHOICES[name]) for name in choices},
    )


def says_something(app):
    """Whether the page itself drew more than its heading, whatever the shell put around it."""
    (page,) = (block for block in app.main if str(getattr(block, "key", "")) == "page")
    drawn = [part for part in page if part.type in ("html", "bidi_component", "plotly_chart")]
    return any('class="idea"' not in str(getattr(part.proto, "body", "")) for part in drawn)


def assert_sound(app):
    finished(app)
    assert says_something(app), "a blank page"
    assert not re.search(r"\bnan\b|\binf\b|\bNone\b(?! of| needs| will)|nan%|inf%", markup(app)), (
        words(app)
    )
    assert not any("NaN" in chart.proto.spec for chart in app.get("plotly_chart"))


def each_part(app, page):
    """Yields with each tab, each fold and each side of a switch open."""
    titles, shown = [tab.label for tab in app.tabs] or [None], set()
    for title in titles:
        finished(open_tab(app, page, title))
        inner = [fold.label for fold in app.expander if "-fold-" in fold.proto.id]
        for switch in app.get("button_group"):
            if "-choice-" in switch.proto.id:
                shown.add(switch.value)
                inner += switch.options
        titles += [each for each in inner if each not in {*titles, *shown}]
        yield title


def crawl(app, page, chance):
    assert_sound(app)
    for _ in each_part(app, page):
        assert_sound(app)
        for picture in app.get("bidi_component"):
            name = picture.proto.id.partition("-picture-")[2]
            picks = re.findall(r'data-pick=\\"(.*?)\\"', picture.proto.json)
            if name and picks:
                app.session_state[f"picked-{name}"] = html.unescape(chance.choice(picks))
        assert_sound(checked(app.run()))
        buttons = [b for b in app.main.button if not b.disabled and not LEFT_ALONE.search(b.label)]
        if buttons:
            assert_sound(checked(chance.choice(buttons).click().run()))
