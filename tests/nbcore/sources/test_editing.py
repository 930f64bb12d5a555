import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

from nbcore import Corpus, InputError
from nbcore.sources.editing import from_rows, only_in, pasted_rows, rows_of, split_like
from nbcore.splitting import Split, hold_out


def test_typed_labels_join_their_class_and_half_rows_wait():
    rows = [("a", "POS "), ("b", "New"), ("c", "new"), ("d", " "), ("", "pos"), ("", "")]
    corpus, unfinished = from_rows(rows, ["pos"])
    assert rows_of(corpus) == [("a", "pos"), ("b", "New"), ("c", "New")]
    assert unfinished == [("d", " "), ("", "pos")]


def test_an_edit_does_not_merge_classes_that_were_kept_apart():
    corpus = Corpus(["a", "b"], ["US", "us"])
    assert from_rows(rows_of(corpus), corpus.classes)[0] == corpus


@pytest.mark.parametrize(
    "pasted",
    [
        "great fun, pos\nso dull, neg",
        "great fun\tpos\nso dull\tneg\n",
        "label;text\r\npos;great fun\r\n\r\nneg;so dull",
    ],
)
def test_a_pasted_list_is_read_as_a_file_is(pasted):
    assert pasted_rows(pasted) == [("great fun", "pos"), ("so dull", "neg")]


@pytest.mark.parametrize(
    ("pasted", "rows"),
    [
        ("great fun, positive", [("great fun", "positive")]),
        ("good, but long\tmixed", [("good, but long", "mixed")]),
        ("good, but long, mixed\nno label", [("good, but long", "mixed"), ("no label", "")]),
        ("ok, entertainment\nmeh, sport", [("ok", "entertainment"), ("meh", "sport")]),
        ("bad, food\ngood, drink", [("bad", "food"), ("good", "drink")]),
        ('"so ""good"", yes", food\n"a, b"', [('so "good", yes', "food"), ("a, b", "")]),
        ("pos\tgreat fun\nneg\tso dull", [("great fun", "pos"), ("so dull", "neg")]),
    ],
)
def test_a_list_too_short_to_guess_from_is_read_as_the_box_says(pasted, rows):
    assert pasted_rows(pasted, ["food", "drink"]) == rows


def test_no_pasted_line_is_dropped_in_silence():
    assert ("no label", "") in pasted_rows("text,label\nfun,pos\ndull,neg\nno label,")
    with pytest.raises(InputError, match="line 4: no text"):
        pasted_rows("text,label\nfun,pos\ndull,neg\n,pos")


def test_a_second_copy_is_a_new_row():
    old, new = Corpus(["ab"], ["x"]), Corpus(["ab", "ab"], ["x", "x"])
    assert only_in(new, old).tolist() == [1]
    assert only_in(old, new).tolist() == []


@given(some.integers(30, 90), some.sets(some.integers(0, 29), max_size=5), some.integers(0, 5))
def test_the_training_texts_before_and_after_differ_only_by_the_edit(size, removed, added):
    def corpus(numbers):
        return Corpus(map(str, numbers), [number % 3 for number in numbers])

    old = corpus(range(size))
    new = corpus([number for number in range(size + added) if number not in removed])
    after = hold_out(new)
    before = split_like(old, hold_out(old), new, after)
    moved = {old.texts[row] for row in before.train} ^ {new.texts[row] for row in after.train}
    assert moved <= set(old.texts) ^ set(new.texts)


@pytest.mark.parametrize("twin_is_held", [False, True])
def test_a_removed_near_copy_goes_to_its_twins_side(twin_is_held):
    new = Corpus(["what a great film this is", "a dull and slow story"], ["x", "y"])
    old = Corpus([*new.texts, "What a great film this is!!"], [*new.labels, "x"])
    twins, twin, other = np.array([0, 2]), np.array([0]), np.array([1])
    before, after = Split(other, twins), Split(twin, other)
    if twin_is_held:
        before, after = Split(twins, other), Split(other, twin)
    assert split_like(old, before, new, after).test.tolist() == ([0, 2] if twin_is_held else [1])
