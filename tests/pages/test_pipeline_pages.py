import pytest

from nbcore import Corpus, Recipe, jobs, load_sample, train
from nbcore.questions.inspection import after
from nbcore.questions.stages import vocabulary_sizes
from nbcore.questions.word_map import word_map
from tests.support.apps import labelled, markup, open_page, open_tab, pick, press, type_text, words


def test_start_opens_on_a_prediction_that_follows_the_text():
    app = open_page("start")
    assert "reviews" in words(app)
    assert "% negative" in words(type_text(app, "terrible and boring"))
    assert "% positive" in words(type_text(app, "wonderful and delicious"))


def test_predict_writes_the_textbooks_calculation_three_ways():
    page = words(open_page("predict", data="slp3"))
    assert "3/5prior × 2/34predictable × 2/34no × 1/34fun = 6.106 × 10⁻⁵" in page
    assert "−0.916 − 3.367 − 3.367 − 2.674 − 0.001 (rounding) = −10.325" in page
    assert "−0.405 − 0.534 − 0.534 + 0.852 = −0.621 < 0: negative" in page
    assert "65.05%" in page
    assert "VADER: −0.40" in page


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"alpha": 0}, "negative never saw fun; positive never saw predictable no"),
        ({"text": "zebra"}, "only the prior speaks"),
        ({"text": "", "prior": 0.5, "prior_class": "positive"}, "No verdict: a tie"),
        ({"min_df": 9}, "The vocabulary is empty"),
        ({"alpha": "lots"}, "alpha must be a number"),
        ({"ngram_range": "1,9"}, "at most 3"),
        ({"data": "nope"}, "no sample named 'nope'"),
        ({"text": "fun " * 60_000}, "the limit is 200,000"),
    ],
)
def test_predict_says_what_happened(query, message):
    assert message in words(open_page("predict", **({"data": "slp3"} | query)))


def test_one_class_is_named():
    corpus = Corpus(["a", "b"], ["pos", "pos"])
    assert "only one class (pos)" in words(open_page("predict", corpus))


@pytest.mark.parametrize(("variant", "china"), [("Binary", "38.8%"), ("Bernoulli", "19.1%")])
def test_a_new_variant_shows_what_moved(variant, china):
    app = open_page("predict", data="iir")
    labelled(app.selectbox, "Kind of Naive Bayes").select(variant).run()
    assert f"china {china}" in words(app)
    assert "Before your last change (dashed): 69.0% china" in words(app)
    assert "china 69.0%" in words(press(app, "Reset"))


def test_the_prior_slider_flips_the_verdict():
    app = open_page("predict", data="slp3")
    assert "50.1% positive" in words(labelled(app.slider, "Prior").set_value(0.555).run())


def test_absent_words_open():
    app = pick(open_page("predict", data="iir", classifier="bernoulli"), "predict", "absent")
    assert "beijing −0.105" in words(app)


def test_a_pinned_sentence_stays():
    app = type_text(press(open_page("predict", data="slp3"), "Pin to compare"), "very")
    assert "Pinned: “predictable with no fun” 65.1% negative" in words(app)
    assert "56.1% negative" in words(app)


def test_try_this_sets_the_real_text_and_computes_its_note():
    app = press(open_page("predict", data="slp3"), "Say it five times")
    assert labelled(app.text_input, "Your text").value.count("fun") == 5
    assert "From 65.1% negative to 81.5% negative." in words(app)


def test_tokens_marks_each_stage_and_its_vocabulary():
    settings = {"stop_words": "standard", "negation": "on", "stemming": "porter"}
    app = open_page("tokens", data="tiny", text="I was not Loving it, Sam", **settings)
    page = markup(app)
    assert '<span class="token removed"><bdi>was</bdi></span>' in page
    assert '<span class="token changed"><bdi>NOT_loving</bdi></span>' in page
    assert '<span class="token changed"><bdi>NOT_love</bdi></span>' in page
    assert "<mark>l</mark>oving" in page
    assert "21 → 13" in words(app)  # i, this, a, am, with, so, do and "and" go; the comma is left


@pytest.mark.parametrize("settings", [{}, {"stemming": "porter", "ngram_range": (2, 3)}])
def test_the_last_stage_has_the_models_vocabulary(settings):
    corpus, recipe = load_sample("news"), Recipe(**settings)
    sizes = vocabulary_sizes(corpus.texts, recipe)
    assert sizes.steps["ngrams"][1] == len(train(corpus, recipe).vocabulary)


def test_a_switch_changes_the_model_on_every_page():
    app = open_page("tokens", data="tiny")
    labelled(app.selectbox, "Tokenizer").select("characters").run()
    labelled(app.selectbox, "N-grams").select((1, 5)).run()
    labelled(app.selectbox, "Tokenizer").select("tweet").run()
    assert app.session_state.inputs.recipe == Recipe(tokenizer="tweet", ngram_range=(1, 3))


def test_tokenizers_side_by_side():
    app = open_page("tokens", data="tiny", text="don't")
    assert "NLTK word_tokenize don't 2" in words(open_tab(app, "tokens", "Tokenizers side by side"))


def test_a_cell_opens_into_both_forms_of_tfidf():
    page = words(open_page("features", data="tiny", text="great cast", weighting="tfidf"))
    assert "1/2 = 0.500" in page
    assert "ln 8/2 = 1.386 ln 8 + 1/2 + 1 + 1 = 2.099" in page
    assert "2.099/3.267 = 0.642" in page  # 3.267 = √(2.099² + 2.504²)


def test_shuffling_changes_no_number():
    app = press(open_page("features", data="slp3"), "Shuffle the sentence")
    assert labelled(app.text_input, "Your text").value != "predictable with no fun"
    assert "a bag has no order. The verdict stays at 65.1% negative." in words(app)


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


def test_repeats_are_shown_only_where_they_count():
    assert "chinese ×3" in words(open_page("predict", data="iir"))
    assert "×3" not in words(open_page("predict", data="iir", classifier="bernoulli"))


def test_the_word_map_places_words_and_keeps_labels_apart():
    points = word_map(train(load_sample("slp3")), (1, 0))
    place = next(i for i, group in enumerate(points.words) if "the" in group)
    assert (points.x[place], points.y[place], points.slope) == (3, 1, 34 / 29)
    crowded = word_map(train(load_sample("reviews")), (1, 0))
    assert crowded.words[crowded.labelled[0]] == ["great"]
    assert len(crowded.labelled) < len(crowded.words) / 3


def test_slow_counting_runs_in_a_worker_with_the_same_result(monkeypatch):
    corpus, calls = Corpus(["so good", "so bad"], ["pos", "neg"]), []
    monkeypatch.setattr("pages.common.pipeline.is_slow", lambda *_: calls.append("asked") or True)
    monkeypatch.setattr(
        jobs,
        "submit_urgent",
        lambda *job, real=jobs.submit_urgent: calls.append("sent") or real(*job),
    )
    assert "good 1 0 2/5 1/5 +0.693" in words(open_page("training", corpus))
    assert calls == ["asked", "sent"]


def test_the_one_line_box_keeps_the_words_of_a_long_text_apart():
    app = open_page("start", data="tiny", text="good\nfilm")
    assert labelled(app.text_input, "Your text").value == "good film"
    assert app.session_state.inputs.text == "good\nfilm"


def test_predict_says_which_of_many_classes_the_bars_compare():
    assert "the two likeliest classes" in words(open_page("predict", data="news"))
    assert "the two likeliest classes" not in words(open_page("predict", data="tiny"))


def test_a_word_said_twice_in_one_text_is_dropped_as_the_experiment_says():
    app = press(open_page("features", data="tiny", text="slow film"), "Drop words in only one text")
    assert "without a column: slow" in words(app)


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ({"data": "news"}, "25.0% for each of 4 classes. With no words at all: no verdict."),
        ({"data": "tiny"}, "62.5% positive. With no words at all: 62.5% positive."),
        ({"data": "tiny", "classifier": "bernoulli"}, "67.2% positive. In this model an absent"),
    ],
)
def test_saying_nothing_explains_a_verdict_that_is_not_the_prior(query, note):
    assert note in words(press(open_page("predict", **query), "Say nothing"))
