import json
import re
from dataclasses import asdict, replace

import pytest

from nbcore import Corpus, Recipe, cross_validate, load_sample, read_corpus, train
from nbcore.evaluate.cross_validation import best_alpha, leave_one_out, sweep_alpha
from nbcore.evaluate.runs import MOST_RUNS, Run, logged
from nbcore.splitting import hold_out
from tests.support.apps import (
    finished,
    labelled,
    markup,
    open_page,
    open_part,
    open_tab,
    pick,
    press,
    words,
)
from tests.support.random_corpora import random_corpus
from tests.support.servers import ROOT

TABS = (
    *("Accuracy", "Confusion matrix", "Threshold", "Calibration", "Learning curve"),
    *("Choosing α", "Cross-validation", "Log of runs"),
)


def on_tab(app, tab):
    return finished(open_tab(app, "evaluate", tab))


@pytest.fixture(scope="module")
def reviews():
    """The training part, and each held-out text's label and explanation, worked out afresh."""
    corpus = load_sample("reviews")
    split = hold_out(corpus)
    model = train(training := corpus.subset(split.train))
    return training, {r: (corpus.labels[r], model.explain(corpus.texts[r])) for r in split.test}


def test_accuracy_is_built_up_and_marked_optimistic(reviews):
    _, held_out = reviews
    right = [int(label == why.label) for label, why in held_out.values()]
    page = words(open_page("evaluate"))
    assert f"Accuracy = {sum(right)}/{len(right)} = {sum(right) / len(right):.1%}" in page
    assert " ".join(map(str, right[:100])) in page
    scores = next(iter(held_out.values()))[1].log_scores
    assert f"{scores['positive'] - scores['negative']:+.2f}".replace("-", "−") in page
    assert "Optimistic" in page
    assert "Optimistic" not in words(open_page("evaluate", random_corpus(0)))


def test_a_cell_opens_its_texts_and_a_text_its_explanation(reviews):
    _, held_out = reviews
    missed = {
        row: why.probabilities["negative"]
        for row, (label, why) in held_out.items()
        if (label, why.label) == ("positive", "negative")
    }
    worst = max(missed, key=missed.get)
    app = open_page("evaluate")
    app.session_state["picked-confusion"] = "1:0"
    app.session_state["picked-mistakes"] = f"text:{worst}"
    app.session_state["picked-figures"] = "1:recall"
    page = words(on_tab(app, "Confusion matrix"))
    title = f"{len(missed)} texts labelled positive and given negative, the most confident first"
    assert title in page
    listed = list(map(int, re.findall(r'data-pick="text:(\d+)"', markup(app))))
    assert listed == sorted(missed, key=missed.get, reverse=True)[:8]
    assert f"{missed[worst]:.1%} negativeLabelled positive" in page
    assert f"hits + {len(missed)} misses" in page


def test_the_threshold_moves_the_counts(reviews):
    app = open_part("evaluate", "Threshold")
    labelled(app.select_slider, "Call it that above a probability of").set_value(0.9)
    called = sum(why.probabilities["positive"] > 0.9 for _, why in reviews[1].values())
    assert f"{called} texts called positive" in words(on_tab(app, "Threshold"))


def test_overlapping_ngrams_show_the_overconfidence():
    app = open_part("evaluate", "Calibration")
    press(app, "See it: add overlapping n-grams")
    assert "the model is overconfident" in words(on_tab(app, "Calibration"))


def test_a_margin_has_curves_but_is_never_a_probability():
    app = open_part("evaluate", "Threshold", data="spam", classifier="svm")
    assert "ROC curve: area 0.9" in words(app)
    assert labelled(app.slider, "Call it that above a margin of").value == 0
    assert not on_tab(app, "Calibration").get("plotly_chart")
    assert "not probabilities" in words(app)


def test_alpha_is_chosen_inside_the_training_part(reviews):
    sweep = sweep_alpha(reviews[0])
    best = best_alpha(sweep)
    app = open_part("evaluate", "Choosing α", alpha=0.001)
    assert f"Best: α = {best:g}, with {sweep[best].right.part:,}/{len(reviews[0]):,}" in words(app)
    labelled(app.button, f"Use α = {best:g}").click()
    assert on_tab(app, "Choosing α").session_state.inputs.recipe.alpha == best


def test_cross_validation_takes_the_held_out_texts_only_when_asked(reviews):
    def shown(result):
        return f"accuracy = {result.right.part:,}/{result.right.whole:,}"

    app = open_part("evaluate", "Cross-validation")
    assert shown(cross_validate(reviews[0])) in words(app)
    labelled(app.toggle, "Include the held-out texts").set_value(True)
    assert shown(cross_validate(load_sample("reviews"))) in words(on_tab(app, "Cross-validation"))
    labelled(app.get("button_group"), "Folds").set_value("Leave one out")
    assert shown(leave_one_out(load_sample("reviews"))) in words(on_tab(app, "Cross-validation"))


def test_a_small_corpus_is_judged_by_leaving_one_out():
    app = open_part("evaluate", "Cross-validation", data="tiny")
    assert "too few to hold any out" in words(app)
    assert "Held-out accuracy" not in words(app)
    assert f"accuracy = {leave_one_out(load_sample('tiny')).right.part}/8" in words(app)


def test_one_click_drops_a_leak():
    plain = random_corpus(0, texts=300)
    faces = ({"c0": " :)", "c1": " :("}[label] for label in plain.labels)
    app = open_page("evaluate", Corpus(map(str.__add__, plain.texts, faces), plain.labels))
    assert "nearly give the label away" in words(app)
    press(app, "Drop them")
    assert set(app.session_state.inputs.recipe.dropped) == {":)", ":("}
    assert "nearly give" not in words(app)
    with_faces, without = (
        run["right"] / run["tested"] for run in app.session_state.inputs.drawn["runs"]
    )
    assert with_faces > 0.95 > 0.65 > without


def test_the_log_says_what_differed_and_cross_validates_each_run(reviews):
    app = open_page("evaluate")
    app.session_state.inputs.recipe = Recipe(weighting="tfidf")
    app.run()
    page = words(on_tab(press(app, "Reset"), "Log of runs"))
    tfidf = cross_validate(reviews[0], Recipe(weighting="tfidf")).accuracy
    assert f"2 Everyday reviews* Weighting: Counts → TF-IDF {tfidf:.1%}" in page
    assert (
        f"1 (now) Everyday reviews* Default settings {cross_validate(reviews[0]).accuracy:.1%}"
        in page
    )


def test_the_log_is_bounded_and_survives_json():
    first = Run(0, "mine", "digest", {"ngram_range": (1, 2)}, False, 1.0, 10, 9, 0.9)
    assert len(logged([Run(**json.loads(json.dumps(asdict(first))))], first)) == 1
    runs = []
    for number in range(MOST_RUNS + 5):
        runs = logged(runs, replace(first, number=number, settings={"alpha": number}))
    assert [run.number for run in runs] == list(range(5, MOST_RUNS + 5))


@pytest.mark.parametrize(
    ("corpus", "settings"),
    [
        (Corpus(["good", "bad"], ["pos", "neg"]), {}),
        (Corpus(["same", "same"], ["pos", "neg"]), {}),
        (random_corpus(0, texts=600, classes=200), {}),
        (random_corpus(0, texts=60, classes=3), {"alpha": 0, "classifier": "complement"}),
        (random_corpus(0, texts=60), {"alpha": 0, "ngram_range": "3,3"}),
        (random_corpus(0, texts=60), {"classifier": "gaussian", "weighting": "tfidf"}),
        (random_corpus(0, texts=60, classes=3), {"classifier": "tfidf_vote"}),
    ],
)
def test_every_tab_works_on_awkward_inputs(corpus, settings):
    app = open_page("evaluate", corpus, **settings)
    for tab in TABS:
        assert "Majority baseline" in words(on_tab(app, tab))
        assert "nan" not in words(app).split()
    for experiment in ("Weigh by TF-IDF", "Learn by heart", "Split again"):
        if any(button.label == experiment for button in app.button):
            press(app, experiment)


def test_a_class_that_was_not_held_out_keeps_its_row_and_column():
    plain = random_corpus(0)
    app = open_page("evaluate", Corpus([*plain.texts, "lone"], [*plain.labels, "rare"]))
    app.session_state["picked-figures"] = "macro:f1"
    assert "Verdict → c0 c1 rare" in words(on_tab(app, "Confusion matrix"))
    assert "rare 0 0 0" in words(app)
    assert "neither a label nor a verdict here: 1 class" in words(app)


def test_markup_stays_text():
    hostile = read_corpus(ROOT / "tests" / "inputs" / "markup.csv")
    names = ["<img src=x>", "<script>y</script>"]
    texts = [f"{hostile.texts[n % len(hostile)]} {n} <img{n % 2}>" for n in range(60)]
    app = open_page("evaluate", Corpus(texts, names * 30), tokenizer="whitespace")
    assert "<img0> is in" in words(pick(app, "headline", "baseline"))
    for tab in TABS:
        page = markup(on_tab(app, tab))
        assert "&lt;img src=x&gt;" in page
        assert "<img" not in page
        assert "<script" not in page
        assert not any("img" in chart.proto.spec for chart in app.get("plotly_chart"))


@pytest.mark.parametrize(("data", "job"), [("news", "learning"), ("tiny", "smoothing")])
def test_how_to_improve_opens_on_a_result_and_starts_only_its_job(data, job):
    app = open_part("evaluate", "How to improve?", data=data)
    assert len(app.get("plotly_chart")) == 1
    assert list(app.session_state.shelf.jobs) == [job]
