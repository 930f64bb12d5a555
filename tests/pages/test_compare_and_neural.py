"""The Compare and Neural models pages."""

import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from nbcore import Corpus, Recipe, jobs, load_sample, neural, read_corpus, train
from nbcore.neural import sampling
from nbcore.splitting import hold_out
from pages.common import networks
from pages.common.server import classroom
from pages.neural.probes import who_wins
from tests.support.apps import (
    checked,
    finished,
    labelled,
    markup,
    open_page,
    pick,
    press,
    stay_on,
    type_text,
    words,
)
from tests.support.random_corpora import random_corpus
from tests.support.servers import ROOT
from tests.support.tools import unavailable


def accuracy(corpus, recipe):
    split = hold_out(corpus)
    verdicts = train(corpus.subset(split.train), recipe).predict(corpus.subset(split.test).texts)
    return sum(map(str.__eq__, map(str, verdicts), corpus.subset(split.test).labels)) / len(
        verdicts
    )


@pytest.fixture
def extra():
    if not neural.is_installed():
        unavailable(f"the neural extra is not installed: {neural.INSTALL_COMMAND}")


@pytest.fixture
def no_workers(monkeypatch):
    """Jobs wait for ever. Gives the list of them."""
    pool = jobs.Pool(size=0)
    monkeypatch.setattr(jobs, "submit", pool.submit)
    return pool._waiting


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
    waiting = request.getfixturevalue("no_workers")
    app = pick(open_page("compare", data="news"), "compare", "vader name")
    assert "VADER knows nothing of topics" in words(app)
    assert waiting == []


def test_a_comparison_can_be_stopped_and_started_again(no_workers):
    app = open_page("compare", random_corpus(0))
    (task,) = no_workers
    assert "Stopped." in words(press(app, "Stop"))
    assert not task.wanted
    assert press(app, "Start again").get("progress")


def test_a_large_corpus_waits_for_a_click(no_workers):
    app = open_page("compare", Corpus([f"w{n}" for n in range(30_002)], ["a", "b"] * 15_001))
    assert no_workers == []
    assert "0 of 12 models are scored" in words(press(app, "Run the comparison"))
    assert len(no_workers) == 1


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
    app = stay_on(app, "compare", "How each one works")
    assert "Most informative features" in words(app)
    assert "NaiveBayesClassifier.train(" in app.code[0].value


def test_try_this_reports_what_moved():
    app = finished(press(finished(open_page("compare", data="spam")), "Weigh by TF-IDF"))
    assert re.search(r"is now top, at .* Scores moved by −\d", words(app))


def test_try_this_counts_a_neural_model_that_tops_the_table(monkeypatch):
    corpus = load_sample("spam")
    labels = corpus.subset(hold_out(corpus).test).labels
    perfect = SimpleNamespace(
        trained=SimpleNamespace(key="cnn"),
        predictions=labels,
        training_seconds=1,
        prediction_seconds=1,
        parameters=1,
    )
    monkeypatch.setattr(networks, "scored", lambda pipeline: {"cnn": perfect})
    app = finished(press(open_page("compare", data="spam"), "Weigh by TF-IDF"))
    assert "Convolutional network (PyTorch) is now top, at 100.0%" in words(app)


def test_no_other_split_is_offered_where_nothing_is_held_out(no_workers):
    labels = [button.label for button in open_page("compare", data="tiny").button]
    assert "Add bigrams" in labels
    assert "Split again" not in labels


@pytest.mark.parametrize("page", ["compare", "neural"])
@pytest.mark.parametrize(
    ("corpus", "query"),
    [
        (Corpus(["good", "bad"], ["pos", "neg"]), {}),
        (Corpus([f"w{n % 200} x" for n in range(600)], [n % 200 for n in range(600)]), {}),
        (None, {"data": "slp3", "alpha": 0, "classifier": "nbsvm"}),
        (None, {"data": "iir", "classifier": "tfidf_vote", "text": "Tokyo " * 800}),
    ],
)
def test_awkward_inputs(page, corpus, query):
    app = finished(open_page(page, corpus, **query))
    assert 'data-pick="multinomial ' in markup(app)
    assert "notice error" not in markup(app)
    assert "could not learn" not in words(app)


@pytest.mark.parametrize("page", ["compare", "neural"])
def test_markup_stays_text(page):
    corpus = read_corpus(ROOT / "tests" / "inputs" / "markup.csv")
    app = type_text(finished(open_page(page, corpus)), "<img src=x> " + " ".join(corpus.texts))
    assert 'class="chip"' in markup(app)
    assert not re.search("<(img|script)", markup(app))


def test_without_the_extra_the_page_says_what_it_does_and_how_to_get_it(monkeypatch):
    monkeypatch.setattr(neural, "is_installed", lambda: False)
    app = open_page("neural", data="slp3")
    assert "LSTM (Keras) It needs the neural extra. Reads the words in order" in words(app)
    assert not [button for button in app.button if "Train" in button.label]
    opened = words(pick(app, "readings", "multinomial 3"))
    assert "is 34.95% with fun and 18.64% without" in opened


def test_a_download_needs_a_click_by_someone_who_may(extra, no_workers, monkeypatch):
    monkeypatch.setattr(neural, "is_ready", lambda key: key in ("lstm", "cnn"))
    monkeypatch.setattr(classroom, "may_download", lambda: False)
    app = open_page("neural")
    assert "only whoever runs the server can download it" in words(app)
    assert not [button for button in app.button if "Download" in button.label]
    monkeypatch.setattr(classroom, "may_download", lambda: True)
    app.run()
    assert no_workers == []
    press(app, "Download embeddings (92 MB)")
    (task,) = no_workers
    assert task.call == (neural.download, ("embeddings",))
    task.state, task.updates = "running", [neural.Progress("Downloading", 23 * 10**6, 92 * 10**6)]
    assert "23 MB of 92 MB" in app.run().get("progress")[0].proto.text
    task.end("The download did not finish.")
    assert "The download did not finish." in words(checked(app.run()))
    assert "Multinomial Naive Bayes" in words(app)


def test_models_train_one_at_a_time_and_stop_ends_the_queue(extra, no_workers):
    app = press(open_page("neural", random_corpus(0)), "Train all")
    assert [task.call[1][0] for task in no_workers] == ["lstm"]
    assert "Stopped." in words(press(app, "Stop"))
    assert no_workers == []
    press(app, "Train convolutional")
    assert [task.call[1][0] for task in no_workers] == ["cnn"]


def test_a_probe_of_ones_own_joins_the_grid_and_is_kept():
    app = stay_on(open_page("neural", data="slp3"), "neural", "Probes")
    labelled(app.text_input, "A probe of your own").set_value("very powerful")
    press(app, "Add")
    assert "Your own very powerful positive ✓" in words(app)
    assert "of 21" in words(app)
    assert app.session_state.inputs.kept["probes"] == [["very powerful", "positive"]]
    labelled(app.selectbox, "Remove one of yours").select("very powerful").run()
    assert "of 20" in words(checked(app))


def test_a_trained_network_is_on_every_tab_and_all_share_its_sample(extra, monkeypatch):
    monkeypatch.setattr(sampling, "TRAINING_BUDGET", (60, 10**6))
    monkeypatch.setattr(sampling, "TEST_BUDGET", (10, 10**6))
    corpus = load_sample("reviews").subset(range(0, 1500, 10))
    app = finished(press(open_page("neural", corpus), "Train convolutional"))
    assert re.search(r"network \(PyTorch\) >?[\d.]+% ", words(app))
    assert "Phrases that fired" in words(app)
    assert "only the first" in words(finished(type_text(app, "good " * 300)))
    assert words(stay_on(app, "neural", "Probes")).count(" of 20") == 3

    stay_on(app, "neural", "Learning curve")
    press(app, "Add the neural models: trains each again at every size")
    assert "Naive Bayes is ahead" in words(finished(app))

    app.session_state["inside"] = "cnn"
    assert "fire it most" in words(stay_on(app, "neural", "Inside the models"))
    assert "loss.backward()" in app.code[0].value

    app = finished(app.switch_page(str(ROOT / "pages" / "compare" / "page.py")).run())
    assert "scored on the same 10 of 30 test texts" in words(app)
    for key in ("cnn", "svm", "vader"):
        assert re.search(r"Right: \d+/10 ", words(pick(app, "compare", f"{key} accuracy")))
    labelled(app.toggle, "Neural models, on a sample").set_value(False)
    assert re.search(r"Right: \d+/30 ", words(finished(app.run())))


def test_an_unfinished_learning_curve_names_no_winner():
    ours = [neural.CurvePoint(30, 0.7), neural.CurvePoint(90, 0.8)]
    theirs = [neural.CurvePoint(30, 0.6), neural.CurvePoint(90, 0.9)]
    assert "ahead" not in str(who_wins({"multinomial": ours, "cnn": theirs[:1]}))
    assert "with 30 texts" in str(who_wins({"multinomial": ours, "cnn": theirs}))
    last = neural.CurvePoint(1200, 0.7)
    curves = {"multinomial": [*ours, neural.CurvePoint(1200, 0.9)], "cnn": [*theirs, last]}
    assert "with 30 and 1,200 texts" in str(who_wins(curves))


def test_the_server_imports_no_neural_library():
    script = (
        "import sys; from apps import open_page; open_page('neural');"
        "print(*{'torch', 'keras', 'transformers'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", f"import sys; sys.path[:0] = ['tests']; {script}"]
    assert subprocess.check_output(command, cwd=ROOT, text=True).strip() == ""
