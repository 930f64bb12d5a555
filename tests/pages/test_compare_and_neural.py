"""The Compare and Neural models pages."""

import json
import re

import numpy as np
import pytest

from nbcore import Corpus, Recipe, load_sample, neural, read_corpus
from nbcore.neural import sampling
from nbcore.neural.results import CurvePoint, Scored, Trained
from nbcore.serving.link import Link
from nbcore.splitting import hold_out
from pages.common import networks
from pages.common.inputs import state
from pages.common.server import classroom
from pages.evaluate.learning import OFFER, who_is_ahead
from tests.support.apps import (
    checked,
    finished,
    labelled,
    markup,
    open_page,
    open_tab,
    pick,
    press,
    turn_to,
    type_text,
    words,
)
from tests.support.links import follow
from tests.support.models import parts, trained_apart
from tests.support.random_corpora import random_corpus
from tests.support.servers import ROOT

CNN = "Convolutional network (PyTorch)"


def accuracy(corpus, recipe):
    _, held = parts(corpus)
    return np.mean(np.array(trained_apart(corpus, recipe).predict(held.texts)) == held.labels)


def test_compare_opens_on_the_table_and_its_numbers_open():
    app = finished(open_page("compare"))
    right = accuracy(load_sample("reviews"), Recipe(classifier="logistic"))
    assert f"Logistic regression {right:.1%}" in words(app)
    assert re.search(r"VADER calls \d+ texts neutral", words(app))
    assert f"= {right:.1%} Other texts" in words(pick(app, "compare", "logistic accuracy"))
    assert "so the gap is more than noise" in words(pick(app, "compare", "majority gap"))
    assert "0/" in words(pick(app, "compare", "majority f1"))
    assert "not Naive Bayes" in words(pick(app, "compare", "tfidf_vote name"))


def test_a_second_student_gets_the_first_ones_result(request):
    finished(open_page("compare", data="news"))
    waiting = request.getfixturevalue("tasks")
    app = pick(open_page("compare", data="news"), "compare", "vader name")
    assert "VADER knows nothing of topics" in words(app)
    assert waiting == []


def test_a_comparison_can_be_stopped_and_started_again(tasks):
    app = open_page("compare", random_corpus(0))
    (task,) = tasks
    assert "Stopped." in words(press(app, "Stop"))
    assert not task.wanted
    assert press(app, "Start again").get("progress")


def test_a_large_corpus_waits_for_a_click(tasks):
    app = open_page("compare", Corpus([f"w{n}" for n in range(30_002)], ["a", "b"] * 15_001))
    assert tasks == []
    assert "0 of 12 models are scored" in words(press(app, "Run the comparison"))
    assert len(tasks) == 1


def test_the_sentence_is_live_and_a_margin_is_no_probability():
    app = finished(open_page("compare", data="slp3"))
    assert "cross-validated in 5 folds" in words(app)
    assert "Multinomial Naive Bayes 65.1% negative" in words(app)
    assert "Linear SVM negative a margin, not a probability" in words(app)
    assert "1 + 1/9 + 1 × 20 = 2/29" in words(pick(app, "rivals", "multinomial word:fun"))
    assert "Multinomial Naive Bayes 56.1% negative" in words(type_text(app, "very"))


def test_nltks_fraction_for_a_word_of_every_text():
    app = pick(finished(open_page("compare", data="iir")), "rivals", "nltk word:chinese")
    assert "3 + 0.5/3 + 0.5 × 1 = 3.5/3.5 = 1" in words(app)


def test_a_classifier_can_be_used_on_all_pages_and_shows_its_code():
    app = open_page("compare")
    labelled(app.selectbox, "Use on all pages").select("binary").run()
    assert app.session_state.inputs.recipe == Recipe(weighting="binary")
    app = finished(open_tab(app, "compare", "How each one works"))
    assert "Most informative features" in words(app)
    assert "NaiveBayesClassifier.train(" in app.code[0].value


def test_try_this_counts_a_neural_model_that_tops_the_table(monkeypatch):
    corpus = load_sample("spam")
    labels = corpus.subset(hold_out(corpus).test).labels
    perfect = Scored(Trained("cnn", corpus.classes), None, labels, 1, 1, 1, 1, {0: 5}, ())
    monkeypatch.setattr(networks, "scored", lambda pipeline: {"cnn": perfect})
    monkeypatch.setattr(networks, "trained", lambda pipeline: {})
    app = finished(press(open_page("compare", data="spam"), "Weigh by TF-IDF"))
    assert "Convolutional network (PyTorch) is now top, at 100.0%" in words(app)
    assert "(PyTorch) ignores the settings 100.0%" in words(app)
    assert "Multinomial Naive Bayes ignores" not in words(app)
    assert "read only the start of 1 held-out text" in words(app)


def test_no_other_split_is_offered_where_nothing_is_held_out(tasks):
    labels = [button.label for button in open_page("compare", data="tiny").button]
    assert "Add bigrams" in labels
    assert "Split again" not in labels


@pytest.mark.parametrize("page", ["compare", "neural"])
@pytest.mark.parametrize(
    ("corpus", "query"),
    [
        (Corpus(["good", "bad"], ["pos", "neg"]), {}),
        (Corpus([f"w{n % 20} x" for n in range(60)], [n % 20 for n in range(60)]), {}),
        (None, {"data": "slp3", "alpha": 0, "classifier": "nbsvm"}),
        (None, {"data": "iir", "classifier": "tfidf_vote", "text": "Tokyo " * 800}),
    ],
)
def test_awkward_inputs(page, corpus, query):
    app = finished(open_page(page, corpus, **query))
    assert re.search('data-pick="multinomial |table class="probes"|Add yours', markup(app))
    assert "notice error" not in markup(app)
    assert "could not learn" not in words(app)


@pytest.mark.parametrize("page", ["compare", "neural"])
def test_markup_stays_text(page):
    corpus = read_corpus(ROOT / "tests" / "inputs" / "markup.csv")
    app = finished(open_page(page, corpus))
    if page == "compare":
        type_text(app, "<img src=x> " + " ".join(corpus.texts))
    else:
        probes = [["<img src=x>", label] for label in (corpus.classes[0], "<script>")]
        app.session_state.inputs.kept["probes"] = probes
        checked(app.run())
    assert 'class="chip"' in markup(app)
    assert not re.search("<(img|script)", markup(app))


def test_without_the_extra_the_page_says_what_it_does_and_how_to_get_it(monkeypatch):
    monkeypatch.setattr(neural, "is_installed", lambda: False)
    app = open_page("neural", data="slp3")
    assert "LSTM (Keras) It needs the neural extra. Reads the words in order" in words(app)
    assert not [button for button in app.button if "Train" in button.label]


def test_naive_bayes_and_vader_are_taken_apart_without_waiting_for_the_table(tasks):
    app = press(open_page("compare", load_sample("slp3")), "Stop")
    type_text(app, "predictable with no fun")
    assert re.search(r"VADER \w+ compound", words(app))
    opened = words(pick(app, "rivals", "multinomial without:3"))
    assert "is 34.95% with fun and 18.64% without" in opened
    assert "Shortest part with this verdict" in opened


def test_a_download_needs_a_click_by_someone_who_may(extra, tasks, monkeypatch):
    monkeypatch.setattr(neural, "is_ready", lambda key: key in ("lstm", "cnn"))
    monkeypatch.setattr(classroom, "is_at_the_server", lambda: False)
    app = open_page("neural")
    assert "only whoever runs the server can download it" in words(app)
    assert not [button for button in app.button if "Download" in button.label]
    monkeypatch.setattr(classroom, "is_at_the_server", lambda: True)
    app.run()
    assert tasks == []
    press(app, "Download embeddings (92 MB)")
    (task,) = tasks
    assert task.call == (neural.download, ("embeddings",))
    task.state, task.updates = "running", [neural.Progress("Downloading", 23 * 10**6, 92 * 10**6)]
    assert "23 MB of 92 MB" in app.run().get("progress")[0].proto.text
    task.end("The download did not finish.")
    assert "The download did not finish." in words(checked(app.run()))
    assert "Built in Right" in words(app)


def test_models_train_one_at_a_time_and_stop_ends_the_queue(extra, tasks):
    app = press(open_page("neural", random_corpus(0)), "Train all")
    assert [task.call[1][0] for task in tasks] == ["lstm"]
    assert "Stopped." in words(press(app, "Stop"))
    assert tasks == []
    press(app, "Train convolutional")
    assert [task.call[1][0] for task in tasks] == ["cnn"]


def test_a_probe_of_ones_own_joins_the_grid_and_is_kept():
    app = open_page("neural", data="slp3")
    labelled(app.text_input, "A probe of your own").set_value("very powerful")
    press(app, "Add")
    assert re.search(r"Your own Right 1 of 1 .* very powerful positive ✓", words(app))
    assert re.search(r"Built in Right \d+ of 20", words(app))
    assert app.session_state.inputs.kept["probes"] == [["very powerful", "positive"]]
    labelled(app.selectbox, "Remove one of yours").select("very powerful").run()
    assert "Your own" not in words(checked(app))


def test_a_probe_whose_class_is_not_in_the_corpus_is_still_listed():
    app = open_page("neural", data="spam")
    app.session_state.inputs.kept["probes"] = [["very powerful", "positive"]]
    assert "has the class: “very powerful” (positive)" in words(checked(app.run()))


def test_a_trained_network_is_on_every_page_and_all_share_its_sample(extra, monkeypatch):
    monkeypatch.setattr(sampling, "TRAINING_BUDGET", (60, 10**6))
    monkeypatch.setattr(sampling, "TEST_BUDGET", (10, 10**6))
    corpus = load_sample("reviews").subset(range(0, 1500, 10))
    app = finished(press(open_page("neural", corpus), "Train convolutional"))
    assert words(app).count(" of 20") == 3
    assert "fire it most" in words(open_tab(app, "neural", "Inside the models"))
    assert "loss.backward()" in app.code[0].value
    assert "too few texts to set any aside" in words(app)
    assert not json.loads(app.get("plotly_chart")[0].proto.spec)["layout"].get("shapes")

    open_tab(turn_to(app, "evaluate"), "evaluate", "Learning curve")
    labelled(app.toggle, OFFER).set_value(True)
    assert "your model is ahead" in words(finished(app.run()))
    assert "the same 10 held-out texts, sampled for time" in words(app)
    ours, *_, theirs = json.loads(app.get("plotly_chart")[-1].proto.spec)["data"]
    assert (theirs["name"], theirs["x"]) == (CNN, ours["x"][::3])

    app = finished(turn_to(app, "compare"))
    assert re.search(r"network \(PyTorch\) >?[\d.]+% (posi|nega)tive", words(app))
    assert "Phrases that fired" in words(app)
    assert "only the first" in words(finished(type_text(app, "good " * 300)))
    assert "scored on the same 10 of 30 held-out texts" in words(app)
    for key in ("cnn", "svm", "vader"):
        assert re.search(r"Right: \d+/10 ", words(pick(app, "compare", f"{key} accuracy")))
    labelled(app.toggle, "Neural models, on a sample").set_value(False)
    assert re.search(r"Right: \d+/30 ", words(finished(app.run())))


def reloaded(app, corpus=None, **query):
    """A new session, with what the browser keeps."""
    again = open_page("neural", corpus, **query)
    again.session_state.inputs.kept |= json.loads(json.dumps(app.session_state.inputs.kept))
    return finished(checked(again.run()))


def is_trained(app):
    return labelled(app.button, "Train convolutional").icon == ":material/check:"


def test_a_network_comes_back_with_its_split_and_corpus_and_after_a_reload(extra):
    app = finished(press(open_page("neural", data="slp3"), "Train convolutional"))
    mine = app.session_state.inputs
    for part, other, why in [
        ("recipe", Recipe(seed=1), "left out here, since it learnt from another split (seed 0)"),
        ("source", state.sample("iir"), "trained on another corpus"),
    ]:
        first = getattr(mine, part)
        setattr(mine, part, other)
        assert f"{CNN}: {why}" in words(app.run())
        assert not is_trained(app)
        setattr(mine, part, first)
        assert is_trained(finished(app.run()))
        assert f"{CNN}:" not in words(app)
    assert is_trained(reloaded(app, data="slp3"))
    assert not is_trained(open_page("neural", data="slp3"))


def test_a_network_of_ones_own_texts_is_missed_aloud_after_a_reload(extra, tasks):
    app = press(open_page("neural", random_corpus(0)), "Train convolutional")
    again = reloaded(app, random_corpus(0))
    assert f"{CNN}: no longer on the server" in words(again)
    assert "no longer" not in words(press(again, "Train again"))
    assert again.get("progress")
    assert "no longer" not in words(press(reloaded(app, random_corpus(0)), "Forget"))
    assert "no longer" not in words(reloaded(press(app, "Stop"), random_corpus(0)))


@pytest.mark.parametrize(
    ("page", "tab", "now_on", "shown"),
    [
        ("compare", "Your text in each model", "compare", 'class="rivals"'),
        ("compare", "How each one works", "compare", "Most informative features"),
        ("neural", "Your text in each model", "compare", 'data-pick="vader without:0"'),
        ("neural", "Scores", "compare", 'class="scoreboard"'),
        ("neural", "Probes", "neural", "Who gets what right"),
        ("neural", "Learning curve", "evaluate", "Going from"),
        ("neural", "Inside the models", "neural", "The code that runs"),
    ],
)
def test_a_stored_link_opens_what_its_tab_held(page, tab, now_on, shown):
    app = follow(open_page(page), Link("reviews", Recipe(), tab=tab))
    assert app.session_state.inputs.page == now_on
    app = finished(turn_to(app, now_on))  # AppTest alone would go back to the link's page
    assert shown in markup(app)


def test_a_learning_curve_says_where_it_is_ahead():
    theirs = {"cnn": [CurvePoint(*one) for one in [(30, 0.6), (90, 0.9), (1200, 0.7)]]}
    assert "ahead" not in who_is_ahead({30: 0.7, 90: 0.8}, theirs)
    assert "with 30 and 1,200 texts" in who_is_ahead({30: 0.7, 90: 0.8, 1200: 0.9}, theirs)
