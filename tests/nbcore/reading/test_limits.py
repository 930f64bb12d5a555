"""Limits, and the promise that any bytes give a Corpus or an InputError."""

import contextlib
import io
import json
import re
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbcore import InputError
from nbcore.reading import MAX_BYTES, Choices, interpret, read_corpus, read_table
from tests.support.reading_cases import (
    INPUTS,
    as_csv,
    as_workbook,
    as_zip,
    left_out,
    pairs,
    reading_of,
)

seeded = settings(max_examples=200)
BOOKS = {".xlsx", ".xls", ".ods"}
SAMPLES = [path.read_bytes() for path in sorted(INPUTS.rglob("*.*")) if path.suffix not in BOOKS]
SAMPLES.append(as_zip({"a/1.txt": "one", "b/1.txt": "two"}, zipfile.ZIP_STORED))


def test_a_file_over_the_size_limit(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(50 * MAX_BYTES if sys.platform == "linux" else MAX_BYTES + 1)
    with pytest.raises(InputError, match="100 MB"):
        read_corpus(tmp_path / "big.csv")


@pytest.mark.parametrize("member", ["a.csv", "xl/workbook.xml"])
def test_a_small_zip_that_unpacks_past_the_limit(member):
    with pytest.raises(InputError, match=r"unpacked.*100 MB"):
        read_corpus(as_zip({member: bytes(MAX_BYTES + 1)}))


CELLS = {"A1": "text", "B1": "label", "A2": "Hot", "B2": "pos", "A4": "Cold", "B4": "neg"}


@pytest.mark.parametrize("corner", ["XFD1048576", "Z1048576"])
def test_a_cell_in_the_far_corner_is_one_row_left_out(corner):
    """On Linux, the cap on memory would refuse the sheet if it were laid out as a grid."""
    reading = reading_of(as_workbook(Sheet=CELLS | {corner: "x"}))
    assert (pairs(reading.corpus), reading.lines) == ([("Hot", "pos"), ("Cold", "neg")], (2, 4))
    assert left_out(reading) == [("row 1048576", "no text")]


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
def test_a_sheet_that_is_too_large_does_not_take_the_next_with_it():
    book = zipfile.ZipFile(io.BytesIO(as_workbook(Far={"A1": "a", "Z1048576": "x"}, Good=CELLS)))
    # Without its stated extent, the gap comes to light only when the sheet is laid out.
    parts = {name: re.sub(b"<dimension[^>]*>", b"", book.read(name)) for name in book.namelist()}
    reading = reading_of(as_zip(parts))
    assert (len(reading.corpus), left_out(reading)) == (2, [("sheet Far", "too large to read")])
    with pytest.raises(InputError, match="sheet is too large"):
        read_corpus(as_zip(parts), sheet="Far")


@pytest.mark.parametrize("write", [as_csv, lambda rows: as_workbook(Sheet=rows)])
@pytest.mark.parametrize("height", [0, 1, 5])
def test_a_table_of_1001_columns_is_too_wide(write, height):
    rows = [["text", "label", *(f"c{n}" for n in range(999))]]
    rows += [[f"Text {n}", "ab"[n % 2], *[n] * 999] for n in range(height + 1)]
    with pytest.raises(InputError, match="more than 1,000 columns"):
        reading_of(write(rows))


def test_long_texts_with_many_commas_are_not_a_wide_table():
    lines = ["so, " * (1100 + n) + "there" for n in range(4)]
    assert list(reading_of("\n".join(lines)).texts) == lines


@pytest.mark.parametrize(
    ("line", "times", "message"),
    [
        ("good,pos\nbad,neg\n", 250_001, "500,000"),
        ("a,", 11_000_000, "cells"),
        ("a," * 2000 + "\n", 5, "columns"),
        ('a","b\n', 5000, "quotes do not pair up"),
    ],
    ids=["rows", "cells", "columns", "quotes"],
)
def test_too_much(line, times, message):
    with pytest.raises(InputError, match=message):
        read_corpus((line * times).encode(), separator=",")


def test_the_limit_on_classes():
    def data(classes):
        return "text,label\n" + "".join(f"Text {n},c{n % classes}\n" for n in range(1000))

    assert len(reading_of(data(200)).corpus.classes) == 200
    assert reading_of(data(201)).problem.kind == "too many classes"


def test_an_id_column_as_the_label():
    with pytest.raises(InputError, match=r"'ID'.*looks like an id"):
        read_corpus(INPUTS / "id_and_date_columns.csv", label_column="ID")


def check_read_or_refused(source, name=None, **choices):
    """If it is read, every row is the header, is used or is reported."""
    with contextlib.suppress(InputError):
        table = read_table(source, name=name)
        reading = interpret(table, Choices(**choices))
        account = reading.account
        reported = len(account.left_out) - len(table.skipped)
        assert account.rows_read + reported + bool(reading.header_row) == len(table.rows)
        corpus = reading.require_corpus()
        assert len(corpus) == account.rows_read and len(corpus.classes) > 1
        "".join(corpus.texts + corpus.labels).encode()


PIECES = [*',;\t|"\n\r \0[]{}:', "text", "label", "pos", "neg", "1", "é", "__label__", "sep="]
table_like = st.lists(st.sampled_from(PIECES), max_size=60).map(
    lambda parts: "".join(parts).encode()
)


@seeded
@given(st.binary() | table_like, st.sampled_from(["", "a.csv", "a.json", "a.xlsx"]))
def test_any_bytes(data, name):
    check_read_or_refused(data, name)


@seeded
@given(st.sampled_from(SAMPLES), st.integers(0, 300), st.integers(0, 9), st.binary() | table_like)
def test_any_damage_to_a_good_file(sample, start, length, patch):
    check_read_or_refused(sample[:start] + patch + sample[start + length :])


@seeded
@given(table_like, st.none() | st.integers(0, 3), *[st.none() | st.integers(0, 2)] * 2)
def test_any_choices(data, header, text, label):
    check_read_or_refused(data, header_row=header, text_columns=text, label_column=label)


NAMES = "text label data columns pos 0 1 id train cats answer accept annotations result value"
KEYS = st.sampled_from([*NAMES.split(), ""])
documents = st.recursive(
    st.none() | st.booleans() | st.floats() | KEYS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4),
)


@seeded
@given(documents)
def test_any_json(document):
    check_read_or_refused(json.dumps(document).encode(), "a.json")


PATHS = ["a.txt", "b.txt", "a/1.txt", "b/1.txt", "train/a.csv", "a/b/c.json", "README", "/", ".."]
PATHS += ["x.txt", "labels.txt", "y.csv", "mapping.txt"]


@seeded
@given(st.dictionaries(st.sampled_from(PATHS), table_like | st.sampled_from(SAMPLES), max_size=4))
def test_any_files(files):
    check_read_or_refused(list(files.items()))
