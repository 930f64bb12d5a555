import numpy as np
import pandas as pd
import pytest

from nbcore import Corpus, InputError, load_sample, train


@pytest.mark.parametrize("missing", [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT])
def test_a_missing_label_or_text_is_refused_by_its_row(missing):
    with pytest.raises(InputError, match="label in row 2 is missing"):
        Corpus(["a", "b", "c"], iter(["x", missing, "y"]))
    with pytest.raises(InputError, match="text in row 3 is missing"):
        Corpus(["a", "b", missing], ["x", "y", "y"])


def test_a_table_of_one_column_is_read_for_its_rows_not_its_header():
    table = pd.DataFrame({"text": ["good", "bad"], "label": ["pos", "neg"]})
    corpus = Corpus(table[["text"]], table[["label"]])
    assert corpus == Corpus(["good", "bad"], ["pos", "neg"])
    assert train(corpus).predict(table[["text"]]) == ["pos", "neg"]
    for no_column in (table, None):
        with pytest.raises(InputError, match="list or one column"):
            Corpus(no_column, corpus.labels)
        with pytest.raises(InputError, match="list or one column"):
            train(corpus).predict(no_column)


def test_the_words_none_and_nan_are_labels():
    assert Corpus(list("abc"), ["None", "nan", 0]).classes == ("0", "None", "nan")


@pytest.mark.parametrize("unseen", "\u200b\u200c\u200d\u200e\u2060\ufeff\u00ad\ufe0f\x00\U000e0041")
def test_an_invisible_character_makes_no_new_class(unseen):
    labels = [f"{unseen}pos", "pos", f"p{unseen}os", f"pos{unseen}", "neg"]
    corpus = Corpus(list("abcde"), labels)
    assert corpus.class_sizes == {"neg": 1, "pos": 4}
    assert corpus == Corpus(list("abcde"), ["pos"] * 4 + ["neg"])


def test_labels_that_look_different_stay_as_they_were_written():
    england, wales = (
        "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in f"{code}\x7f")
        for code in ("gbeng", "gbwls")
    )
    labels = (england, wales, "❤️", "👩‍🔬", "👩🔬", "Pos", "pos", "نامه\u200cای")
    assert Corpus(labels, labels).labels == labels


def test_digests_in_stored_links_still_name_their_corpus():
    assert load_sample("slp3").digest.startswith("84e1f3c59f6f7bdc")
