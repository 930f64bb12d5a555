"""A held answer is given away by no page."""

import re

import pytest

from app import ENTRANCES, EXPLORE
from tests.support.apps import checked, labelled, markup, open_page, press, type_text, words
from tests.support.crawling import each_part

# Each pair has as many words, and different verdicts.
PAIRS = {
    "slp3": ({"data": "slp3", "alpha": 0}, ["very powerful fun", "very boring plain"]),
    "news": ({"data": "news"}, ["new blood vaccine", "new match goal"]),
}
SECONDS = re.compile(r"[\d.,]+\s(m?s)\b")


def everything_shown(app):
    """All but the text box, which shows dots."""
    controls = [(button.label, button.disabled) for button in app.button]
    controls += [(widget.label, widget.value) for widget in (*app.selectbox, *app.slider)]
    charts = [chart.proto.spec for chart in app.get("plotly_chart")]
    return SECONDS.sub("", markup(app)), controls, charts, [code.value for code in app.code]


def crawled(page, sample, hold):
    query, texts = PAIRS[sample]
    for text in texts:
        app = open_page(page, hold=hold, text=text, **query)
        app.session_state.inputs.kept["practice_seed"] = 1
        yield {title: everything_shown(checked(app.run())) for title in each_part(app, page)}


@pytest.mark.parametrize("sample", ["slp3", pytest.param("news", marks=pytest.mark.long)])
@pytest.mark.parametrize("page", EXPLORE | ENTRANCES)
@pytest.mark.long
def test_no_part_of_any_page_depends_on_the_held_sentence(page, sample):
    one, other = crawled(page, sample, "on")
    assert one == other


def test_the_crawl_would_notice():
    one, other = crawled("vader", "slp3", "off")
    assert one["Your text"] != other["Your text"]


@pytest.mark.parametrize("page", ["predict", "vader", "naive"])
@pytest.mark.parametrize("sample", PAIRS)
def test_a_word_shown_says_nothing_of_those_to_come(page, sample):
    query, texts = PAIRS[sample]
    if (page, sample) == ("vader", "news"):
        page = "features"  # VADER does not apply to topics
    apps = [open_page(page, hold="on", text=text, **query) for text in texts]
    assert len({markup(press(app, "Next word")) for app in apps}) == 1
    assert "2 words to come" in words(apps[0])
    assert len({markup(press(app, "Show the verdict")) for app in apps}) == 2


def test_the_verdict_waits_even_after_the_last_word_and_hides_for_a_new_sentence():
    app = press(open_page("predict", data="slp3", text="very"), "Pin to compare")
    app = checked(labelled(app.toggle, "Hold the answer").set_value(True).run())
    page = words(press(app, "Next word"))
    assert "prior−0.405 very+0.159" in page
    assert not re.search("%|VADER|total ?[≈+−]", page)
    assert "56.1% negative" in words(press(app, "Show the verdict"))
    assert "%" not in words(type_text(app, "fun"))


def test_the_likelihoods_stay_open_for_the_class_to_work_it_out():
    assert "2/34" in words(open_page("training", data="slp3", hold="on"))


def test_a_long_text_takes_a_clicker_no_more_than_twenty_presses():
    app = open_page("predict", hold="on", text=" ".join(f"w{n}" for n in range(100)))
    assert "95 words to come" in words(press(app, "Next word"))
