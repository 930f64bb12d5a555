import re

import pytest

from nbcore import load_sample, train
from nbcore.questions.inspection import after
from nbcore.questions.word_map import word_map
from tests.support.apps import labelled, markup, open_page, open_tab, pick, words


def test_training_shows_the_textbooks_fractions_and_their_texts():
    app = pick(open_page("training", data="slp3"), "table", "word:predictable")
    assert "positive 2/5 negative 3/5" in words(app)
    assert "predictable 0 1 1/29 2/34 −0.534" in words(app)
    assert "entirely <mark>predictable</mark> and" in markup(app)
    labelled(app.selectbox, "Order").select("lowest").run()
    assert "and 0 2 1/29 3/34 −0.940 boring" in words(app)
    labelled(app.text_input, "Find words").set_value("pow").run()
    assert "Showing 1 of 1 term" in words(app)


def test_stepping_through_training_ends_at_the_model():
    model = train(load_sample("slp3"))
    first, last = after(model, 1), after(model, 5)
    assert (first.vocabulary, first.class_sizes.tolist()) == (3, [1, 0])
    assert (last.fractions.values == model.fractions.values[:, last.columns]).all()
    app = open_tab(open_page("training", data="slp3"), "training", "Step by step")
    assert "boring 0 0 → 1 1/3 2/6" in words(app)


@pytest.mark.parametrize("classifier", ["multinomial", "bernoulli", "complement", "gaussian"])
def test_the_other_tabs_of_training(classifier):
    app = open_page("training", data="news", classifier=classifier)
    assert "medicine" in words(open_tab(app, "training", "Telling words"))
    assert len(open_tab(app, "training", "Word map").get("plotly_chart")) == 1
    code = [block.value for block in open_tab(app, "training", "The code").code]
    assert any(f"def {classifier}(" in block for block in code)
    names = {"texts": ["aa bb", "cc bb"], "labels": ["x", "y"], "sentence": "aa"}
    exec(code[-1], names)
    assert type(names["model"]).__name__ == f"{classifier.title()}NB"


def test_the_telling_words_of_all_classes_share_one_scale():
    page = markup(open_tab(open_page("training", data="reviews"), "training", "Telling words"))
    bars = re.findall(r"width:([\d.]+)%.*?>\+([\d.]+)<", page)
    per_unit = [float(width) / float(lead) for width, lead in bars]
    assert per_unit == pytest.approx([per_unit[0]] * 20, rel=0.01)


def test_the_word_map_places_words_and_keeps_labels_apart():
    points = word_map(train(load_sample("slp3")), (1, 0))
    place = next(i for i, group in enumerate(points.words) if "the" in group)
    assert (points.x[place], points.y[place], points.slope) == (3, 1, 34 / 29)
    crowded = word_map(train(load_sample("reviews")), (1, 0))
    assert crowded.labels[crowded.on_a_phone[0]] == "great"
    assert len(crowded.labels) < len(crowded.words) / 3
