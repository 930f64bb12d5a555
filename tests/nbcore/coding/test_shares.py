from dataclasses import astuple

import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom

from nbcore import InputError
from nbcore.coding import estimate_shares
from nbcore.coding.forecast import Forecast
from nbcore.coding.groups import groups
from nbcore.coding.labelling import Labelling
from nbcore.coding.shares import corrected_shares, labels_needed, trust
from nbcore.vader.analyser import Analyser
from tests.support.projects import answered, drawn, made_up, opened, project_of, studied

MIX = {"a": 0.6, "b": 0.37, "rare": 0.03}


def trials(sheets, labels=150):
    """Our mean error over that of the labels alone, and how often the interval held the truth."""
    found = []
    for seed, (texts, truth) in enumerate(sheets):
        known = np.random.default_rng(seed).permutation(len(texts)) < labels
        shares = estimate_shares(texts, np.where(known, truth, None))
        assert sum(each.share for each in shares.values()) == pytest.approx(1)
        for name, each in shares.items():
            assert 0 <= each.low <= each.share <= each.high <= 1
            is_it = np.array(truth) == name
            real, alone = is_it.mean(), is_it[known].mean()
            found.append([abs(each.share - real), abs(alone - real), each.low <= real <= each.high])
    ours, alone, covered = np.mean(found, axis=0)
    return ours / alone, covered


def test_a_good_model_cuts_the_error_and_the_intervals_hold():
    ratio, covered = trials(made_up(600, MIX, seed) for seed in range(20))
    assert ratio < 0.7
    assert covered >= 0.9


def test_a_useless_model_costs_nothing():
    ratio, covered = trials(made_up(600, MIX, seed, telling=0) for seed in range(20))
    assert ratio < 1.03
    assert covered >= 0.9


def test_copies_of_labelled_texts_do_not_bias_the_shares():
    sheets = (made_up(60, MIX, seed, telling=0) for seed in range(20))
    ratio, covered = trials((texts * 10, truth * 10) for texts, truth in sheets)
    assert ratio < 1
    assert covered >= 0.9


def test_the_formula_on_a_worked_example():
    ids, f = np.array([0] * 20 + [1] * 20 + [-1] * 60), np.array([1] * 30 + [0] * 25 + [1] * 45)
    labelling = Labelling([""] * 100, ("a", "b"), ids, ids, np.arange(40), ids[:0])
    forecast = Forecast(np.column_stack([f, 1 - f]))
    assert trust(labelling, forecast) == pytest.approx(0.125 / 0.1875)
    assert corrected_shares(labelling, forecast)["a"].share == pytest.approx(0.5)
    f[40:55] = 1  # the sheet's mean goes from 0.75, which is the sample's, to 0.9
    shares = corrected_shares(labelling, Forecast(np.column_stack([f, 1 - f])))
    assert shares["a"].share == pytest.approx(0.5 + 2 / 3 * 0.15)


def test_a_sheet_that_is_nearly_used_up_leaves_little_doubt():
    texts, truth = made_up(200, MIX, 0)
    whole, nearly = estimate_shares(texts, truth), estimate_shares(texts, [*truth[:-1], None])
    for name, each in whole.items():
        assert each.low == each.share == each.high == truth.count(name) / 200
        assert nearly[name].low <= each.share <= nearly[name].high <= nearly[name].low + 0.0051


def test_labels_keep_their_type_and_any_blank_is_no_label():
    labels = pd.Series([10, 2, None, 2, pd.NA, np.nan, ""], dtype=object)
    assert set(estimate_shares(list("abcdefg"), labels)) == {10, 2}


def test_one_class_or_texts_without_words_still_give_an_honest_interval():
    only = estimate_shares(["!"] * 100, ["a"] * 40 + [None] * 60)["a"]
    assert (only.share, only.high) == (1, 1)
    assert 0.9 < only.low < 0.97
    assert estimate_shares(["!"] * 100, ["a", "b"] * 20 + [None] * 60)["a"].share == 0.5


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (["a", "b"], [None, None], "No text has a label"),
        (["a", "b"], ["x"], "2 texts but 1 labels"),
        (["a", None], ["x", "y"], "row 2 is missing"),
        ("ab", ["x", "y"], "not a single string"),
        (["a", "b"], None, "one column of labels"),
        (np.full((2, 2), "a"), ["x", "y"], "one column of texts"),
    ],
)
def test_bad_input(texts, labels, message):
    with pytest.raises(InputError, match=message):
        estimate_shares(texts, labels)


def test_labels_that_were_searched_for_give_no_share_and_do_not_tilt_one():
    texts, truth = made_up(1000, {"a": 0.8, "b": 0.2}, 1, telling=0.15)
    found = [truth.index("a"), *np.flatnonzero(np.array(truth) == "b")[:150]]
    project = answered(project_of(texts), truth, found, "search")
    assert studied(project).shares == {}
    share = studied(drawn(project, truth, 200)).shares["b"]
    assert share.low <= truth.count("b") / 1000 <= share.high < 0.27


def test_the_interval_allows_for_a_user_who_skips_one_class():
    texts, truth = made_up(1000, {"a": 0.5, "b": 0.3, "hard": 0.2}, 2)
    answers = [None if name == "hard" and row % 8 else name for row, name in enumerate(truth)]
    for name, share in studied(drawn(project_of(texts), answers, 300)).shares.items():
        assert share.low <= truth.count(name) / 1000 <= share.high


def test_small_groups_get_wide_intervals_or_none():
    texts, truth = made_up(1200, MIX, 3)
    found = studied(drawn(project_of(texts), truth, 200))
    covered = []
    for rows in np.arange(1200).reshape(-1, 12):
        shares = corrected_shares(found.labelling, found.forecast, rows)
        assert bool(shares) == bool(np.isin(rows, found.labelling.sample).any())
        for name, each in shares.items():
            covered.append(each.low <= [truth[row] for row in rows].count(name) / 12 <= each.high)
    assert np.mean(covered) >= 0.93


def test_vader_joins_the_forecast_only_where_it_helps():
    texts, truth = made_up(300, {"a": 0.5, "b": 0.5}, 4, telling=0)
    lexicon = Analyser().lexicon
    moods = {
        "a": iter(w for w in lexicon if lexicon[w] > 2),
        "b": iter(w for w in lexicon if lexicon[w] < -2),
    }
    moody = [f"{text} {next(moods[name])}" for text, name in zip(texts, truth, strict=True)]
    assert studied(drawn(project_of(moody), truth, 100)).forecast.uses_vader
    assert not studied(drawn(project_of(texts), truth, 100)).forecast.uses_vader


def test_halving_the_margin_takes_four_times_the_labels_unless_the_sheet_runs_out():
    assert labels_needed(0.1, 100, 10**9) == 300
    assert labels_needed(0.1, 100, 200) == 60
    assert labels_needed(0.04, 100, 200) == 0


def test_columns_of_many_values_are_grouped():
    lines = [
        f"a long answer {n},{n % 11},2024-0{n % 3 + 1}-{n % 20 + 10},{n},t{n}" for n in range(100)
    ]
    sheet = opened("\n".join(["text,stars,day,age,town", *lines]), label_column="").sheet
    assert list(groups(sheet, "stars")) == list(map(str, range(11)))
    assert list(groups(sheet, "day")) == ["2024-01", "2024-02", "2024-03"]
    assert list(groups(sheet, "age")) == ["0 to 24", "25 to 49", "50 to 74", "75 to 99"]
    assert len(groups(sheet, "town")["(all others)"]) == 76


def test_months_are_in_the_calendars_order():
    lines = [f"a long answer,{month}" for month in ["Apr", "", "February", "jan", "Sept", "May"]]
    sheet = opened("\n".join(["text,month", *lines]), label_column="").sheet
    assert list(groups(sheet, "month")) == ["jan", "February", "Apr", "May", "Sept", "(empty)"]


@pytest.mark.parametrize("labels", [1, 3, 10, 50])
def test_a_rare_class_is_covered_whatever_its_size(labels):
    """Exactly, over every count that the sample can have."""
    size, counts = 1000, np.arange(labels + 1)
    forecast, ends = Forecast(np.full((size, 2), 0.5)), []
    for hits in counts:
        ids = np.repeat([0, 1, -1], [hits, labels - hits, size - labels])
        labelling = Labelling([""] * size, ("a", "b"), ids, ids, np.arange(labels), ids[:0])
        ends.append(astuple(corrected_shares(labelling, forecast)["a"])[1:])
    low, high = np.transpose(ends)
    for rare in range(1, 250):
        holds = (low <= rare / size) & (rare / size <= high)
        assert hypergeom.pmf(counts, size, rare, labels)[holds].sum() >= 0.92


def test_tables_of_one_column_and_equal_numbers_are_understood():
    table = pd.DataFrame({"text": list("abcd"), "label": pd.Series([1, 1.0, 2, 2.0], dtype=object)})
    shares = estimate_shares(table[["text"]], table[["label"]])
    assert {name: each.share for name, each in shares.items()} == {1: 0.5, 2: 0.5}
