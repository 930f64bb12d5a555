"""Layouts of well-known public corpora, and workbooks with several sheets."""

import io
import zipfile

import openpyxl
import pytest

from nbcore import InputError
from nbcore.reading import read_corpus, read_table
from tests.support.reading_cases import (
    ROWS,
    TABLE,
    as_workbook,
    as_zip,
    left_out,
    pairs,
    reading_of,
)

MANY = [(f"{text} on day {n}", label) for n, (text, label) in enumerate(ROWS * 3)]


def lines(pattern, rows=MANY):
    cells = ({"n": n, "text": text, "label": label} for n, (text, label) in enumerate(rows))
    return "data.txt", "".join(pattern.format(**row) + "\n" for row in cells).encode()


@pytest.mark.parametrize(
    "pattern",
    [
        "{n} ::: {label} ::: {text}",
        "{n}_!_{label}_!_{text}",
        "{label} +++$+++ {text}",
        "{label} - {text}",
        "{text}<=>{label}",
    ],
)
def test_a_long_separator_is_found_and_stays_out_of_the_texts(pattern):
    assert pairs(read_corpus(lines(pattern))) == MANY


def test_a_long_separator_can_be_given():
    assert pairs(read_corpus(lines("{text}SEP{label}"), separator="SEP")) == MANY


def test_a_list_of_texts_is_not_cut_at_a_mark_that_each_holds():
    assert read_table(lines("{text} -- said guest {n} of the inn")).separator == ""


@pytest.mark.parametrize(
    ("pattern", "mark"), [("{text}@{label}", "@"), ("{label} - {text}", " - ")]
)
def test_some_texts_may_hold_an_unusual_separator(pattern, mark):
    rows = [(text + f"{mark}home" * (n % 9 == 4), label) for n, (text, label) in enumerate(MANY)]
    assert pairs(read_corpus(lines(pattern, rows))) == rows


@pytest.mark.parametrize("pattern", ["{text}@{label}", "{label}, {text}"])
def test_a_file_sorted_by_class_is_still_a_table(pattern):
    rows = [(f"Tea number {n} was served", "neg" if n < 250 else "pos") for n in range(500)]
    assert pairs(read_corpus(lines(pattern, rows))) == rows


def test_a_sentiment_tree_is_its_words_with_the_label_of_its_root():
    trees = b"(4 (3 (3 Nice) (2 tea)) (2 .))\n(0 (1 Cold) (2 soup))\n(4 Lovely)\n"
    expected = [("Nice tea .", "4"), ("Cold soup", "0"), ("Lovely", "4")]
    assert pairs(read_corpus(("train.txt", trees))) == expected


@pytest.mark.parametrize(
    ("cell", "kind"), [("6,22", "several labels"), ("3,75", None), ("2,5", None)]
)
def test_a_list_of_class_numbers_is_not_a_class(cell, kind):
    rows = [(text, cell if n % 6 == 4 else n % 3 + 2) for n, (text, _) in enumerate(MANY)]
    problem = reading_of(lines("{text}\t{label}", rows)).problem
    assert (problem and problem.kind) == kind


def test_tagged_words_are_not_labelled_texts():
    tokens = " ".join(text for text, _ in ROWS).split()
    rows = [(word, "B-LOC" if word.istitle() else "O") for word in tokens]
    assert "tags of single words" in reading_of(lines("{text}\t{label}", rows)).problem.message


def test_tables_that_refer_to_one_another_are_not_classes():
    parts = "".join(f"{n},{n % 3}\n" for n in range(len(MANY)))
    files = {
        "sentences.txt": b"sentence_index\tsentence\n" + lines("{n}\t{text}")[1],
        "parts.txt": f"sentence_index,splitset_label\n{parts}",
    }
    with pytest.raises(InputError, match=r"parts\.txt holds numbers"):
        read_corpus(as_zip(files))


def test_among_many_nameless_columns_those_beside_the_text_are_offered():
    rows = (
        "\t".join(["abcde"[n % 5] * 4, text, *(str((n + k) % 3 * 7) for k in range(8))])
        for n, (text, _) in enumerate(MANY)
    )
    offered = reading_of("\n".join(rows)).problem.candidates
    assert "column 1" in [candidate.title for candidate in offered]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ('"text" "label"\n', '"doc{n}.txt" "{text}" {label}'),
        ('"text" "label"\n', '"{n}" "{text}" {label}'),
        ('"text"\t"label"\n', '"doc{n}.txt"\t"{text}"\t{label}'),
        ('"","text","label","ratio"\n', '"{n}","{text}",{label},Inf'),
        ("", '"{text}" {label}'),
    ],
)
def test_what_r_writes(header, row):
    rows = [(r'A "fine" tea \\o/ \o/', "pos"), *MANY]
    written = [(text.replace('"', r"\""), f'"{label}"') for text, label in rows]
    data = header.encode() + lines(row, [*written, ("Not yet judged", "NA")])[1]
    assert pairs(read_corpus(data)) == rows


def test_two_sheets_of_labelled_texts_bring_a_question():
    data = as_workbook(About=[["Read me"]], Spring=TABLE, Autumn=TABLE[:5])
    spring, autumn = reading_of(data).problem.candidates
    assert (spring.class_sizes, autumn.rows) == ({"neg": 3, "pos": 3}, tuple(ROWS[:4]))
    with pytest.raises(InputError, match="pass sheet='Spring' or sheet='Autumn'"):
        read_corpus(data)
    assert pairs(read_corpus(data, **autumn.settings)) == ROWS[:4]
    with pytest.raises(InputError, match=r"book\.xlsx: Which sheet .* on its own"):
        read_corpus([("book.xlsx", data), lines("{text}\t{label}")])


def test_a_key_a_summary_and_a_hidden_sheet_bring_no_question():
    key = [("label", "description"), ("pos", "The guest was glad"), ("neg", "The guest was not")]
    counts = [("label", "count"), ("pos", 3), ("neg", 3)]
    data = as_workbook(Key=key, Old=TABLE, Data=TABLE, Counts=counts)
    book = openpyxl.load_workbook(io.BytesIO(data))
    book["Old"].sheet_state = "hidden"
    book.save(saved := io.BytesIO())
    reading = reading_of(saved.getvalue())
    assert (reading.table.sheet, pairs(reading.corpus)) == ("Data", ROWS)


def test_a_later_sheet_past_a_limit_is_only_reported():
    reading = reading_of(as_workbook(Data=TABLE, Wide=[list(range(1001))] * 3))
    assert pairs(reading.corpus) == ROWS
    assert left_out(reading) == [("sheet Wide", "too large to read")]


def test_a_damaged_later_sheet_is_only_reported():
    book = zipfile.ZipFile(io.BytesIO(as_workbook(Data=TABLE, Torn=TABLE)))
    parts = {name: book.read(name) for name in book.namelist()}
    parts["xl/worksheets/sheet2.xml"] = parts["xl/worksheets/sheet2.xml"][:700]
    reading = reading_of(as_zip(parts))
    assert (pairs(reading.corpus), left_out(reading)) == (ROWS, [("sheet Torn", "damaged")])


def test_a_long_later_sheet_is_read_whole():
    rows = [(f"Tea number {n} was served", "neg" if n < 1000 else "pos") for n in range(1200)]
    offered = reading_of(as_workbook(Few=TABLE, Many=[TABLE[0], *rows])).problem.candidates
    assert offered[1].class_sizes == {"neg": 1000, "pos": 200}
    unlabelled = as_workbook(About=[["Read me"]], Many=[row[:1] for row in rows])
    assert len(reading_of(unlabelled).texts) == 1200
