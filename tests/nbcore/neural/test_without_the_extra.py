"""The parts of the neural package that work without the extra."""

import sys
from collections import Counter

import numpy as np
import pytest

from nbcore import Corpus, InputError, Recipe, neural, train
from nbcore.evaluate.curves import learning_samples
from nbcore.neural import ablation, sampling, sequences, work
from nbcore.neural.network import split_for_validation
from nbcore.neural.results import CurvePoint
from nbcore.splitting import Split
from nbcore.vader.polarity import Polarity

CLASSES = ("neg", "pos")
POLARITY = Polarity("pos", "neg")
WEIGHTS = {"good": 2.0, "fine": 1.0, "bad": -1.5}


def from_log_odds(log_odds):
    log_odds = np.array(log_odds, float)
    return np.column_stack([1 / (1 + np.exp(log_odds)), 1 / (1 + np.exp(-log_odds))])


def additive(texts):
    return from_log_odds([sum(WEIGHTS.get(w, 0) for w in sequences.words(t)) for t in texts])


def numbered(sizes):
    labels = [name for name, size in sizes.items() for _ in range(size)]
    return Corpus([f"{label} {row}" for row, label in enumerate(labels)], labels)


def test_without_the_extra_a_job_names_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "keras", None)
    corpus = numbered({"a": 2, "b": 2})
    assert not neural.is_installed()
    assert not neural.is_ready("embeddings")
    for job in (neural.train_and_score("cnn", corpus, corpus), neural.download("embeddings")):
        with pytest.raises(InputError, match=r"pip install .*torch"):
            list(job)


def test_removing_a_word_from_naive_bayes_takes_away_its_log_ratio():
    model = train(Corpus(["good good fun", "bad fun dull"], ["pos", "neg"]))
    found = neural.ablate(*neural.model_scorer(model), "Good, good but dull.")
    assert found.label == "pos"
    changes = [(removal.text, np.exp(removal.log_odds_change)) for removal in found.removals]
    ratios = [("Good", 3), ("good", 3), ("but", 1), ("dull", 1 / 2)]
    assert changes == [(word, pytest.approx(ratio)) for word, ratio in ratios]
    assert found.removals[0].probability_change == pytest.approx(4.5 / 5.5 - 1.5 / 2.5)


def test_naive_bayes_has_no_verdict_when_every_class_is_impossible():
    model = train(Corpus(["good", "bad"], ["pos", "neg"]), Recipe(alpha=0))
    found = neural.ablate(*neural.model_scorer(model), "good bad")
    assert found.label is None
    assert found.probabilities == {"neg": 0, "pos": 0} == model.explain("good bad").probabilities
    assert [removal.probability_change for removal in found.removals] == [-1, 0]


def test_vader_keeps_its_own_verdicts():
    found = neural.ablate(*neural.vader_scorer(POLARITY), "The book was good.")
    assert (found.label, found.shortest.text) == ("pos", "good")
    assert 2 * found.removals[-1].probability_change == pytest.approx(0.4404)  # VADER's README
    assert neural.ablate(*neural.vader_scorer(POLARITY), "The book").label == "no opinion"
    with pytest.raises(InputError, match="which class is positive"):
        neural.vader_scorer(Polarity())


def test_bars_can_point_towards_any_class_and_survive_saturation():
    found = neural.ablate(additive, CLASSES, "good " * 30, towards="neg")
    assert (found.label, found.towards) == ("pos", "neg")
    assert found.removals[0].log_odds_change == pytest.approx(-2)


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("I don’t, really :) 👍🏽", ["I", "don’t", "really", ":)", "👍🏽"]),
        ("不好。", ["不", "好"]),
        ("अच्छा नहीं", ["अच्छा", "नहीं"]),
        (" ... ", []),
        ("", []),
    ],
)
def test_bars_are_for_words_as_the_user_typed_them(text, pieces):
    removals = neural.ablate(additive, CLASSES, text).removals
    assert [each.text for each in removals] == pieces


def test_the_shortest_part_is_the_surest_of_the_shortest():
    assert neural.ablate(additive, CLASSES, "fine but bad yet good").shortest.text == "good"

    def needs_a_phrase(texts):
        return from_log_odds([1 if "not at all bad" in text else -1 for text in texts])

    shortest = neural.ablate(needs_a_phrase, CLASSES, "It is not at all bad, I think").shortest
    assert (shortest.text, shortest.exact) == ("not at all bad", True)


def test_a_tie_has_no_verdict_to_keep():
    found = neural.ablate(additive, CLASSES, "nothing known")
    assert (found.label, found.shortest) == (None, None)


@pytest.mark.parametrize("words", [60, 3000])
def test_the_work_is_bounded_when_only_the_whole_text_keeps_the_verdict(words):
    text, scored = "first " + "word " * (words - 2) + "last", []

    def needs_both_ends(texts):
        scored.extend(texts)
        return from_log_odds([1 if "first" in t and "last" in t else -1 for t in texts])

    found = neural.ablate(needs_both_ends, CLASSES, text)
    assert (found.shortest.text, found.shortest.exact) == (text, False)
    assert len(scored) < 700
    assert sum(map(len, scored)) < 25 * len(text) + 3 * ablation.SEARCH_CHARACTERS
    assert sum(len(removal.text.split()) for removal in found.removals) == words


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit"):
        neural.ablate(additive, CLASSES, "a" * (ablation.MAX_CHARACTERS + 1))


def test_a_bag_of_words_gets_exactly_half_of_the_word_order_probes():
    probes = [probe for probe in neural.sentiment_probes(POLARITY) if probe.kind == "Word order"]
    answers = neural.answer_probes(
        lambda texts: additive([f"{t} fine" for t in texts]), CLASSES, probes
    )
    assert [answer.right for answer in answers] == [True, False, True, False]
    assert answers[0].probability == pytest.approx(1 - answers[1].probability)


def test_probes_have_limits_and_may_use_a_label_that_the_model_lacks():
    (answer,) = neural.answer_probes(additive, CLASSES, [neural.Probe("good", "spam")])
    assert (answer.label, answer.right, answer.probability) == ("pos", False, 0)
    for probes in ([neural.Probe("a", "pos")] * 101, [neural.Probe("a" * 501, "pos")]):
        with pytest.raises(InputError):
            neural.answer_probes(additive, CLASSES, probes)


def test_networks_learn_from_every_third_of_the_learning_curves_samples():
    corpus, rows = numbered({"a": 600, "b": 299, "rare": 1}), np.arange(1, 900, 2)
    training = corpus.subset(rows)
    theirs = [training.subset(sample) for sample in sampling.curve_samples(training, seed=3)]
    assert theirs == [corpus.subset(sample) for sample in learning_samples(corpus, rows, 3)[::3]]
    assert theirs[-1] == training


def test_the_curve_of_a_recipe_uses_those_samples():
    corpus = numbered({"a": 40, "b": 40})
    *_, last = neural.recipe_curve(
        Recipe(), corpus, Corpus(["a", "b", "a", "a"], ["a", "b", "a", "b"])
    )
    sizes = map(len, sampling.curve_samples(corpus, seed=0))
    assert last.result == tuple(CurvePoint(size, 0.75) for size in sizes)


def test_only_a_slow_split_is_sampled():
    many, long = numbered({"a": 20_000, "b": 5_000}), Corpus(["x" * 9000] * 400, ["a", "b"] * 200)
    corpus = Corpus(many.texts + long.texts, many.labels + long.labels)
    quick = neural.sample_for_time(corpus, Split(np.arange(600), np.arange(600, 900)))
    assert [*quick.train, *quick.test] == list(range(900))
    split = neural.sample_for_time(corpus, Split(np.arange(25_000), np.arange(25_000, 25_400)))
    assert corpus.subset(split.train).class_sizes == {"a": 16_000, "b": 4_000}
    assert Counter(corpus.subset(split.test).labels) == {"a": 60, "b": 60}
    assert split.train.max() < 25_000 <= split.test.min()


def test_validation_takes_no_copy_of_a_learnt_text_and_no_class():
    texts = [f"text {row % 450}" for row in range(600)]
    corpus = Corpus([*texts, "odd"], ["a", "b"] * 300 + ["rare"])
    learning, validation = split_for_validation(corpus, seed=0)
    assert learning.classes == corpus.classes
    assert 0 < len(validation) == len(corpus) - len(learning) <= 60
    assert not set(learning.texts) & set(validation.texts)


def test_the_cut_is_where_the_last_token_read_ends():
    read = "Don’t, " * (sequences.MAX_TOKENS - 1) + "last"
    assert sequences.characters_read(read + "!") is None
    assert sequences.characters_read(read + " unread words") == len(read)


@pytest.mark.parametrize(
    ("training", "test", "message"),
    [
        ({"a": 3}, {"a": 1}, "only one class"),
        ({"a": 3, "b": 3}, {"a": 5_001}, "at most"),
        ({"a": work.MAX_TRAINING_TEXTS, "b": 1}, {"a": 1}, "at most"),
    ],
)
def test_a_bad_split_is_refused_before_anything_loads(training, test, message):
    with pytest.raises(InputError, match=message):
        next(neural.train_and_score("lstm", numbered(training), numbered(test)))
