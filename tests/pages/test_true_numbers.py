"""Off the usual path (long texts, zeros, extremes, four classes) the screen is still true."""

import re
from decimal import Decimal
from types import SimpleNamespace

import numpy as np
import pytest

from nbcore import Corpus, Recipe, load_sample, train
from nbcore.export.notebook import scikit_learn_lines
from nbcore.questions.assumptions import said_again
from nbcore.questions.flipping import tipping_prior
from nbcore.questions.inspection import search
from nbcore.recipe import CHOICES
from nbcore.samples import SAMPLES
from pages.common import networks
from pages.common.inputs import state
from pages.common.numbers import probability
from pages.common.palette import Palette
from pages.common.pipeline import Pipeline
from pages.common.text_browser import explain_row
from pages.common.views.prediction import word_bars
from pages.common.views.three_ways import three_ways
from pages.naive.what_if import FLIP
from tests.support.apps import (
    finished,
    labelled,
    markup,
    open_page,
    open_part,
    pick,
    press,
    type_text,
    words,
)
from tests.support.export_cases import SENTENCE, messy_corpus
from tests.support.models import app_model

TURNING = "good " * 400 + "terrible " * 400  # positive, for its first 2,000 characters
FIGURE = r"[\d,]+(?:\.\d+)?"


def plain(html):
    return re.sub("<[^>]*>", "", html)


def figure(text):
    return Decimal(text.replace(",", "").replace("−", "-").replace(" ", ""))


def sides(html):
    """The two classes of each set of bars."""
    ends = re.findall(r'class="ends">(.*?)</div>', html)
    return [set(re.findall("<bdi>(.*?)</bdi>", one)) for one in ends]


def test_a_long_text_has_one_verdict():
    app = open_page("predict", text=TURNING)
    assert ">99.9% negative" in words(app)
    assert "positive <0.1%" in words(app)
    assert "The verdict stays at >99.9% negative" in words(press(app, "Say it five times"))
    twice, underflow = (
        words(open_part("naive", part, text=TURNING)) for part in ("Counted twice", "Underflow")
    )
    assert re.findall(r"×\d: \S+ (positive|negative)", twice) == ["negative"] * 4
    by_logs = re.search(r"800 \(your text\) 0 : 0 no verdict .*? : \S+ (\w+)", underflow)[1]
    assert by_logs == "negative"


def test_other_models_read_the_whole_text_too():
    app = finished(open_page("compare", data="tiny", text="great " * 900 + "slow " * 3000))
    assert "Multinomial Naive Bayes >99.9% negative" in words(app)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"weighting": "tfidf", "sublinear_tf": True},
        {"classifier": "gaussian"},
        {"negation": True},
        {"ngram_range": (1, 2)},
    ],
)
def test_saying_it_again_scores_as_typing_it_again(settings):
    model, text = train(load_sample("tiny"), Recipe(**settings)), "love this great film I do not"
    typed = model.explain(" ".join([text] * 3))
    assert said_again(model.explain(text), 3).scores == pytest.approx(typed.scores)


def test_a_term_far_into_a_training_text_is_not_passed_over():
    corpus = Corpus(["filler " * 8000 + "gem", "filler", "other", "more"], [*"aabb"])
    app = open_part("naive", "Who taught it that?", corpus)
    assert "It shares gem with your text" in words(pick(type_text(app, "gem"), "teachers", "0"))
    app = pick(open_page("training", corpus), "table", "word:gem")
    assert "after the first 50,000" in words(app)


CODE_SETTINGS = [
    *({"classifier": name} for name in CHOICES["classifier"]),
    *({"tokenizer": name} for name in CHOICES["tokenizer"]),
    *({"stemming": name} for name in CHOICES["stemming"]),
    *(
        {"weighting": "tfidf", "tfidf_form": form, "sublinear_tf": True}
        for form in CHOICES["tfidf_form"]
    ),
    *(
        {"classifier": name, "prior_class": "c1", "prior": 0.01}
        for name in ("multinomial", "gaussian", "nltk")
    ),
    *({"classifier": name, "alpha": 0} for name in ("multinomial", "bernoulli", "complement")),
    {"negation": True, "lowercase": False, "punctuation": "keep", "weighting": "binary"},
    {"remove_html": True, "remove_urls": True, "remove_handles": True, "remove_numbers": True},
    {"stop_words": "sklearn", "dropped": ("film",), "alpha": 0.3, "seed": 3},
    {"stop_words": "custom", "custom_stop_words": ("the",), "classifier": "logistic", "c": 10},
    {"ngram_range": (1, 2), "min_df": 2, "max_df": 0.5, "max_features": 20},
]


def run(lines, model, sentence):
    learnt = model.features.bag.corpus.subset(model.features.rows)
    names = {"texts": list(learnt.texts), "labels": list(learnt.labels), "sentence": sentence}
    with np.errstate():  # the lines may change it
        exec(lines, names)
    return names


@pytest.mark.parametrize("settings", CODE_SETTINGS, ids=str)
def test_the_scikit_learn_lines_give_the_apps_number(settings):
    model = app_model(messy_corpus(), Recipe(**settings))
    why, found = model.explain(SENTENCE), run(scikit_learn_lines(model), model, SENTENCE)
    ours = why.scores if model.is_margin else list(why.probabilities.values())
    assert found["scores" if model.is_margin else "probabilities"] == pytest.approx(ours, abs=1e-4)
    assert found["verdict"](found["scores"]) == why.label


def test_the_page_shows_those_lines_and_the_classifier_that_runs():
    settings = {"classifier": "logistic", "negation": True}
    app = open_part("training", "The code", **settings)
    model, text = app_model(load_sample("reviews"), Recipe(**settings)), "not good at all"
    ours = list(model.explain(text).probabilities.values())
    assert run(app.code[-1].value, model, text)["probabilities"] == pytest.approx(ours, abs=1e-3)
    assert app.code[0].value.startswith("def logistic(")


def test_complement_names_its_zero_counts():
    said = words(open_page("predict", data="slp3", classifier="complement", alpha=0))
    assert "only negative ever saw predictable no; only positive ever saw fun" in said
    assert not re.search(r"\btie\b|∞ = 0|50\.0%", said)
    model = train(load_sample("slp3"), Recipe(classifier="complement", alpha=0))
    why = model.explain("predictable with no fun")
    assert (why.outcome, why.probabilities) == ("infinite", {"negative": 0, "positive": 0})
    assert model.explain("fun").probabilities == {"negative": 0, "positive": 1}


@pytest.mark.parametrize("words_", ["terrible awful boring ", "great wonderful love "])
def test_the_prior_is_moved_past_the_tipping_point_but_never_to_0_or_1(words_):
    corpus, priors = load_sample("reviews"), []
    model = app_model(corpus, Recipe())
    for times in range(1, 8):
        why = model.explain(words_ * times)
        priors.append(prior := tipping_prior(why, 1).just_past(why))
        if prior is not None:
            moved = app_model(corpus, Recipe(prior_class="positive", prior=prior))
            assert all(0 < one < 1 for one in moved.priors.values())
            assert moved.explain(words_ * times).label not in (why.label, None)
            assert probability(prior) not in ("0", "1", "0.000", "1.000")
    assert priors[1] is not None
    assert priors[-1] is None


def test_an_extreme_prior_is_kept_and_one_out_of_reach_is_not_offered():
    app = press(
        open_part("naive", FLIP, text="terrible awful boring " * 2), "Move the prior past it"
    )
    assert 0.9999 < app.run().session_state.inputs.recipe.prior < 1
    assert "∞" not in words(app)
    app = open_part("naive", FLIP, text="terrible awful boring " * 6)
    assert "Move the prior past it" not in [button.label for button in app.button]
    assert "No prior that can be set" in words(app)


@pytest.mark.parametrize("classifier", CHOICES["classifier"])
@pytest.mark.parametrize("name", ["slp3", "news"])
def test_printed_sums_add_up(name, classifier):
    corpus = load_sample(name)
    model, palette = app_model(corpus, Recipe(classifier=classifier)), Palette(corpus.classes)
    for text in (SAMPLES[name].sentence, " ".join(corpus.texts[:9]), corpus.texts[0] * 500):
        why = model.explain(text)
        written = plain(three_ways(why, palette).replace("</div>", "\n")).split("As a sum")[1]
        sums = re.findall(rf"((?:[−+]? ?{FIGURE} ?)+)(?:\(rounding\) )?= (−?{FIGURE})", written)
        assert len(sums) == 3
        for parts, total in sums:
            assert sum(map(figure, re.findall(rf"[−+]? ?{FIGURE}", parts))) == figure(total)
        gap = abs(np.subtract(*why.scores[why.ranking[:2]]))
        assert abs(float(figure(sums[-1][1]))) == pytest.approx(gap, rel=1e-9, abs=0.06)

        drawn = word_bars(why, palette)
        *parts, total = map(
            figure, re.findall(rf">([−+]{FIGURE}|0)</span></(?:div|button)>", drawn)
        )
        assert (sum(parts) != total) == ("≈" in drawn)
        assert abs(sum(parts) - total) <= len(parts) * Decimal(1).scaleb(total.as_tuple().exponent)


def test_gaussian_bars_can_be_read():
    drawn = markup(open_page("predict", classifier="gaussian"))
    rows = re.findall(rf"width:([\d.]+)%;--c:[^>]*></i></span><span[^>]*>.*?[−+]({FIGURE})<", drawn)
    sizes = sorted((float(figure(value)), float(width)) for width, value in rows)
    assert len(sizes) == 10
    assert [width for _, width in sizes] == sorted(width for _, width in sizes)
    assert sizes[0][1] > 2  # per cent of the track
    assert "Log scale" in drawn


def test_a_zero_counts_card_opens_the_pair_of_its_rows():
    app = open_part("naive", "Zero counts", data="news", text="bank shares fall")
    classes = load_sample("news").classes
    for text in load_sample("news").texts[::60]:
        app = pick(type_text(app, text), "unsmoothed", "prior")
        card = markup(app).split("No smoothing")[1].split("With smoothing")[0]
        rows = re.findall(r'class="sum"><span class="chip"[^>]*><bdi>(\w+)', card)
        opened = re.findall(r"P\((\w+)\)", plain(card))
        verdict = [name for name in classes if name in plain(card.split("</p>")[0])]
        assert len(rows) == 2
        assert rows == opened
        assert set(verdict) <= set(rows)


def test_a_texts_tints_and_bars_use_one_pair():
    pipeline = Pipeline(state.sample("news"), Recipe())
    for row in pipeline.split.test:
        drawn = explain_row(pipeline, row)
        (pair,) = sides(drawn)
        tints = set(re.findall(r"--c:(#\w+);--strength", drawn))
        assert tints <= set(map(pipeline.palette.colour, pair))
        assert pipeline.corpus.labels[row] in pair


def test_the_flip_card_its_slider_and_its_bars_move_one_class():
    app = open_part("naive", FLIP, data="news")
    for text in (SAMPLES["news"].sentence, "team wins the final"):
        moved = labelled(type_text(app, text).selectbox, "Prior of").value
        assert f"P({moved}) = " in words(app)
        assert moved in sides(markup(app))[0]
    labelled(app.selectbox, "Prior of").select("technology").run()
    assert "P(technology) = " in words(app)
    assert sides(markup(app)) == [{"technology", "sport"}]


def test_a_telling_word_opens_into_the_number_on_its_bar():
    app = open_part("training", "Telling words", data="news")
    bars = re.findall(r'data-pick="(word:\w+)".*?<span>(\+[\d.]+)</span>', markup(app))
    assert len(bars) > 30
    for word, lead in bars[::10]:
        assert f") = {lead}" in words(pick(app, "telling", word))


def test_threshold_explains_the_matrixs_recall():
    app = open_part("evaluate", "Threshold", data="news")
    assert "Recall 18/25 = 72.0%" in words(app)
    assert "The confusion matrix has recall 92.0%. It uses no threshold" in words(app)


def test_compare_on_tiny():
    assert "Multinomial Naive Bayes 50.0%" in words(finished(open_page("compare", data="tiny")))


def test_a_stopped_table_is_not_said_to_be_worked_out(tasks):
    app = press(open_page("compare", messy_corpus()), "Add bigrams")
    assert "being worked out again" in words(app)
    assert "Stopped." in words(press(app, "Stop"))
    assert "being worked out" not in words(app)


@pytest.mark.parametrize(
    ("query", "settings", "found"),
    [
        ("KIRIK", {"language": "turkish"}, ["kırık"]),
        ("Don’t", {}, ["don't"]),
        ("don't", {"lowercase": False}, ["Don't"]),
        ("not_", {"negation": True}, ["NOT_go"]),
    ],
)
def test_find_words_spells_its_query_as_the_tokenizer_does(query, settings, found):
    features = train(Corpus(["kırık", "Don't go"], ["a", "b"]), Recipe(**settings)).features
    assert features.names(search(features, query)) == found


def test_a_network_cannot_lead_a_small_table_on_its_training_texts(monkeypatch):
    by_heart = SimpleNamespace(predictions=load_sample("tiny").labels, cuts={})
    monkeypatch.setattr(networks, "scored", lambda pipeline: {"cnn": by_heart})
    monkeypatch.setattr(networks, "trained", lambda pipeline: {})
    app = pick(finished(open_page("compare", data="tiny")), "compare", "cnn name")
    assert "It has no fair score here" in words(app)
    assert "with 100.0%" not in words(app)
