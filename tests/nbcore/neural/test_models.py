"""The real models. The pretrained ones are downloaded only in CI."""

import json
import os
import pickle
import subprocess
import sys
from functools import cache
from itertools import product

import numpy as np
import pytest

from nbcore import Corpus, InputError, neural
from nbcore.jobs import Pool
from nbcore.neural import hub, network, sequences, work
from nbcore.vader.polarity import Polarity
from tests.support.servers import ROOT
from tests.support.tools import unavailable

POLARITY = Polarity(positive="liked", negative="panned")  # positive sorts first
NETWORKS = ["lstm", "cnn"]
MODELS = [*NETWORKS, "embeddings", "sentiment"]
OPINIONS = {"liked": ["great", "lovely", "superb"], "panned": ["awful", "boring", "dreadful"]}

# Keras calls NumPy in a deprecated way on every batch.
pytestmark = [
    pytest.mark.filterwarnings("ignore:__array__ implementation:DeprecationWarning"),
    pytest.mark.long,
    pytest.mark.usefixtures("extra"),
]


def reviews(things, forms):
    rows = [
        (form.format(thing, word), label)
        for label, words in OPINIONS.items()
        for thing, form, word in product(things, forms, words)
    ]
    return Corpus(*zip(*rows, strict=True))


FORMS = ["The {} was {}", "I thought the {} really {}", "That {} is {} today"]
TRAINING = reviews(["film", "meal", "phone", "book", "room", "play"], FORMS)
TEST = reviews(["hotel"], FORMS[:2])


def require(key):
    if os.environ.get("CI"):
        list(neural.download(key))
    if not neural.is_ready(key):
        unavailable(f"the {key} model is not downloaded (see docs/hosting.md)")


def result(job):
    *_, last = job
    return last.result


@cache
def scored(key):
    require(key)
    return result(neural.train_and_score(key, TRAINING, TEST, 0, POLARITY))


@pytest.mark.parametrize("key", MODELS)
def test_each_model_learns_and_its_state_travels(key):
    assert scored(key).predictions == TEST.labels
    assert scored(key).accuracy == 1
    sent = pickle.dumps(scored(key))
    assert not any(library in sent for library in (b"torch", b"keras", b"transformers"))
    again = work.restore(pickle.loads(sent).trained).probabilities(TEST.texts)
    np.testing.assert_allclose(again, scored(key).probabilities, atol=1e-5)


@pytest.mark.filterwarnings("error:.*mask")
@pytest.mark.parametrize("key", MODELS)
def test_padding_changes_nothing(key):
    texts = ["great", "", "the film was awful \ud83d"]
    alone = [work.restore(scored(key).trained).probabilities([text])[0] for text in texts]
    padded = work.restore(scored(key).trained).probabilities([*texts, "boring " * 40])
    np.testing.assert_allclose(np.log(padded[:3]), np.log(alone), atol=1e-4)


@pytest.mark.parametrize("key", MODELS)
def test_the_cut_is_exactly_what_the_model_reads(key):
    model = work.restore(scored(key).trained)
    text = "the film was " * 200 + "great"
    cut = model.cut(text)
    assert len(text[:cut].split()) == {"embeddings": 254, "sentiment": 510}.get(key, 256)
    assert model.cut(text[:cut]) is None
    np.testing.assert_allclose(*model.probabilities([text, text[:cut]]), atol=1e-6)


def test_truncation_is_reported():
    text = "great " * 5000
    test = Corpus(["great", text], ["liked", "liked"])
    found = result(neural.train_and_score("cnn", TEST, test))
    assert found.cuts == {1: 256 * 6 - 1}
    reading = result(neural.read_text(found.trained, text))
    assert reading.cut == found.cuts[1]
    assert " ".join(each.text for each in reading.ablation.removals) == text[: reading.cut]


@pytest.mark.parametrize("key", MODELS)
def test_the_opinion_word_has_the_longest_bar(key):
    reading = result(neural.read_text(scored(key).trained, "The hotel was dreadful."))
    assert reading.ablation.label == "panned"
    assert max(reading.ablation.removals, key=lambda bar: bar.log_odds_change).text == "dreadful"
    assert reading.unknown_words == (("hotel",) if key in NETWORKS else ())
    assert result(neural.read_text(scored(key).trained, "")).ablation.removals == ()


@pytest.mark.parametrize("key", NETWORKS)
def test_early_stopping_keeps_the_best_epoch_and_the_seed_decides_all(key, monkeypatch):
    monkeypatch.setattr(network, "MIN_TEXTS_TO_VALIDATE", 100)
    noise = Corpus(TRAINING.texts, np.random.default_rng(0).permutation(TRAINING.labels))
    runs = [list(neural.train_and_score(key, noise, TEST, seed))[-1] for seed in (1, 1, 2)]
    assert runs[0].epochs == runs[1].epochs != runs[2].epochs
    losses = [epoch.validation_loss for epoch in runs[0].epochs]
    assert runs[0].epochs[-1].kept == np.argmin(losses) + 1 == len(losses) - network.PATIENCE

    learning, validation = network.split_for_validation(noise, seed=1)
    trained = runs[0].result.trained
    right = work.restore(trained).probabilities(validation.texts)[
        np.arange(len(validation)), validation.class_ids
    ]
    assert -np.log(right).mean() == pytest.approx(min(losses), abs=1e-5)
    assert set(trained.vocabulary) == {w for t in learning.texts for w in sequences.words(t)}


@pytest.mark.parametrize("key", ["cnn", "embeddings"])
def test_three_classes_and_no_test_texts(key):
    require(key)
    corpus = Corpus(
        ["goal and match", "bread and soup", "vote and law"], ["sport", "food", "civic"]
    )
    found = result(neural.train_and_score(key, corpus, Corpus([], [])))
    assert found.accuracy is None
    probes = list(map(neural.Probe, corpus.texts, corpus.labels))
    answers = result(neural.run_probes(found.trained, probes))
    assert [answer.right for answer in answers] == [True] * 3


def test_phrases_add_up_to_the_networks_own_log_odds():
    trained = scored("cnn").trained
    reading = result(neural.read_text(trained, "The meal was superb today"))
    liked, panned = reading.ablation.probabilities.values()
    bias = trained.arrays["output.bias"]
    total = sum(phrase.push for phrase in reading.phrases) + bias[0] - bias[1]
    assert total == pytest.approx(np.log(liked / panned), abs=1e-4)
    assert "superb" in reading.phrases[0].text


def test_filters_fire_on_their_own_classs_words():
    assert len(scored("cnn").filters) == 6
    for each in scored("cnn").filters:
        assert set(each.phrases[0].split()) & set(OPINIONS[each.label])


def test_embeddings_match_the_similarities_published_for_the_model():
    """From the quick start of the Sentence Transformers documentation."""
    texts = ["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."]
    vectors = work.restore(scored("embeddings").trained).embed(texts)
    found = (vectors @ vectors.T)[np.triu_indices(3, 1)]
    assert found == pytest.approx([0.6660, 0.1046, 0.1411], abs=1e-4)


def test_neighbours_need_no_shared_word():
    nearest = result(neural.read_text(scored("embeddings").trained, "Delicious dinner")).neighbours
    assert (nearest[0].label, nearest[0].shared_words) == ("liked", ())
    assert "meal" in nearest[0].text


def test_a_curve_reports_its_points_as_they_come():
    updates = list(neural.learning_curve("cnn", TRAINING, TEST))
    assert [point.training_texts for point in updates[-1].result] == [10, 22, 49, 108]
    assert updates[-1].result[-1].accuracy == scored("cnn").accuracy
    assert updates[-2].result == updates[-1].result[:-1]


def test_sentiment_equals_the_plain_pipeline_and_is_loaded_once():
    require("sentiment")
    model = work.new_model("sentiment", Polarity("up", "down", "flat"))
    (plain,) = model.pipeline("It has its moments.")
    assert plain["label"] == "POSITIVE"
    expected = [1 - plain["score"], 0, plain["score"]]
    assert model.probabilities(["It has its moments."])[0] == pytest.approx(expected, abs=1e-6)
    assert model.model is work.new_model("sentiment", POLARITY).model


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    """A tiny three-class model in a folder, named as whoever runs the server would name it."""
    require("embeddings")
    import transformers

    config = transformers.DistilBertConfig(
        dim=8, n_layers=1, n_heads=1, hidden_dim=8, id2label=dict(enumerate(["NEG", "NEU", "POS"]))
    )
    model = transformers.DistilBertForSequenceClassification(config)
    model.classifier.weight.data.zero_()
    model.classifier.bias.data += model.classifier.bias.new_tensor([1, 2, 5]).log()
    model.save_pretrained(tmp_path)
    source = hub.local_folder(neural.all_models()["embeddings"].source)
    transformers.AutoTokenizer.from_pretrained(source).save_pretrained(tmp_path)
    monkeypatch.setenv("NBLAB_SENTIMENT_MODEL", str(tmp_path))
    return tmp_path


def test_a_folder_can_stand_in_with_or_without_its_neutral_class(own_folder):
    for neutral, expected in (("c", [5 / 8, 1 / 8, 2 / 8]), (None, [5 / 6, 1 / 6])):
        model = work.new_model("sentiment", Polarity("a", "b", neutral))
        assert model.probabilities(["anything"])[0] == pytest.approx(expected)


@pytest.mark.parametrize("flaw", ["pickle", "code", "labels", "cut short", "no vocabulary"])
def test_an_unsafe_or_broken_folder_is_refused(own_folder, flaw):
    import torch
    from safetensors.torch import load

    weights, config = own_folder / "model.safetensors", own_folder / "config.json"
    settings = json.loads(config.read_text())
    if flaw == "pickle":
        torch.save(load(weights.read_bytes()), own_folder / "pytorch_model.bin")
        weights.unlink()
    elif flaw == "code":
        (own_folder / "own.py").write_text("raise SystemExit('the code ran')")
        settings |= {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    elif flaw == "labels":
        settings["id2label"] = {at: f"LABEL_{at}" for at in range(3)}
    elif flaw == "cut short":
        weights.write_bytes(weights.read_bytes()[:1000])
    else:
        (own_folder / "tokenizer.json").unlink()
    config.write_text(json.dumps(settings))
    with pytest.raises(InputError, match="id2label" if flaw == "labels" else "cannot be used"):
        work.new_model("sentiment", POLARITY)


def test_keras_backend_is_respected():
    code = "from nbcore.neural.work import new_model; new_model('lstm')"
    run = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"KERAS_BACKEND": "no_such_back_end"},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert "InputError: Keras cannot load its back end" in run.stderr


def test_a_model_trained_in_a_worker_is_read_in_another_process():
    training = Pool(size=1, idle=0.1).submit(neural.train_and_score, "cnn", TRAINING, TEST)
    training.wait()
    trained = training.updates[-1].result.trained
    assert result(neural.read_text(trained, "The film was awful")).ablation.label == "panned"
