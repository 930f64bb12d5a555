"""JSON, fastText, workbooks, folders and zips, and the formats that are refused."""

import io
import json

import openpyxl
import pandas as pd
import pytest

from nbcore import InputError
from nbcore.reading import read_corpus, read_table
from tests.support.reading_cases import (
    INPUTS,
    ROWS,
    TABLE,
    as_csv,
    as_workbook,
    as_zip,
    left_out,
    pairs,
    reading_of,
)

RECORDS = [{"text": text, "label": label} for text, label in ROWS]
BY_CLASS = {name: [text for text, label in ROWS if label == name] for name in ("neg", "pos")}
FRAME = pd.DataFrame(RECORDS)


@pytest.mark.parametrize(
    "document",
    [
        RECORDS,
        ROWS,
        TABLE,
        BY_CLASS,
        dict(ROWS),
        {"name": "cafés", **BY_CLASS},
        {"version": 1, "data": RECORDS},
        {"meta": {"tags": ["a", "b"]}, "result": {"count": 6, "items": RECORDS}},
        {"labels": ["pos", "neg"], "data": RECORDS},
        {"data": BY_CLASS},
        {"train": RECORDS[:4], "test": RECORDS[4:]},
        {"train": ROWS[:4], "test": ROWS[4:]},
        {name: [{"text": text} for text in texts] for name, texts in BY_CLASS.items()},
        {"intents": [{"tag": name, "patterns": texts} for name, texts in BY_CLASS.items()]},
        [{"id": n, "data": {"text": t}, "labels": [c]} for n, (t, c) in enumerate(ROWS)],
        FRAME.to_dict("list"),
        *(json.loads(FRAME.to_json(orient=way)) for way in ("columns", "index", "split", "table")),
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_json_layouts(document, indent):
    assert sorted(pairs(read_corpus(json.dumps(document, indent=indent).encode()))) == sorted(ROWS)


def test_json_lines_report_a_broken_line():
    lines = [json.dumps(record) for record in RECORDS]
    lines += ["", '{"text": "cut', '{"Text": "half \\ud83d", "LABEL": "pos"}', '{"text": "x"}']
    reading = reading_of("\r\n".join(lines))
    assert pairs(reading.corpus) == [*ROWS, ("half \ufffd", "pos")]
    assert left_out(reading) == [("line 8", "not valid JSON"), ("line 10", "no label")]


def test_fasttext_labels_may_come_last_or_be_missing():
    reading = reading_of("Nice tea __label__pos\n__label__neg\tCold soup\nNo idea\n")
    assert pairs(reading.corpus) == [("Nice tea", "pos"), ("Cold soup", "neg")]
    assert left_out(reading) == [("line 3", "no label")]


def test_one_column_of_a_multi_label_file_can_be_chosen():
    data = b"comment_text,toxic,insult,threat\nyou fool,1,1,0\nhello,0,0,0\nor else,1,0,1\n"
    with pytest.raises(InputError, match="multi-label"):
        read_corpus(data)
    assert read_corpus(data, label_column="threat").labels == ("0", "0", "1")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.json", json.dumps(RECORDS, indent=1)[:-30].encode(), "broken at line"),
        ("a.json", b'{"text": ["a", "b", "c"], "label": [1, 0]}', "differ in length"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("", b"__label__a __label__b one\n__label__a two\n", "multi-label"),
        ("", b'{"text": "x", "labels": ["a", "b"]}\n{"text": "y", "labels": ["a"]}', "multi-label"),
        ("", b"text,tags\none,a|b\ntwo,a\nthree,b\nfour,b|c\nfive,c\n", "multi-label"),
        ("", b"Positive,Negative\nloved it,awful food\ngreat staff,never again\n", "each class"),
        ("", b"% Reviews\n\n@RELATION reviews\n@attribute text string\n", "ARFF"),
        ("renamed.csv", b"%PDF-1.7\n", "PDF"),
        ("", as_zip({"word/document.xml": "<w/>"}), "word-processor"),
        ("a.parquet", b"PAR1", "Parquet"),
        ("a.xls", b"<html><table>", "web page"),
        ("a.csv.gz", b"\x1f\x8b\x08", "Unpack it"),
        ("", bytes(range(256)) * 9, "not a text file"),
        ("a.xlsx", (INPUTS / "workbook.xlsx").read_bytes()[:2000], "damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_by_name(name, data, message):
    with pytest.raises(InputError, match=message):
        read_corpus(data, name=name)


def test_the_sheet_with_labelled_texts_is_found_and_another_can_be_chosen():
    data = as_workbook(About=[["Read me"], ["Made in March"]], Spring=TABLE, Autumn=TABLE[:3])
    table = read_table(data)
    assert (table.sheet, table.sheets) == ("Spring", ("About", "Spring", "Autumn"))
    assert pairs(read_corpus(data, sheet="Autumn")) == ROWS[:2]
    with pytest.raises(InputError, match="no sheet 'Winter'"):
        read_corpus(data, sheet="Winter")


def test_rows_have_the_numbers_that_the_spreadsheet_shows():
    cells = {"C4": "text", "D4": "label", "C5": "Hot", "D5": True, "C7": "Cold", "D7": False}
    reading = reading_of(as_workbook(Sheet=cells | {"C9": "Hm"}))
    assert pairs(reading.corpus) == [("Hot", "TRUE"), ("Cold", "FALSE")]
    assert (reading.header_row, left_out(reading)) == (4, [("row 9", "no label")])


def test_a_label_merged_down_its_column_belongs_to_each_row():
    rows = [[], ["", "label", "text"], ["", "pos", "Hot"], ["", None, "Nice"], ["", "neg", "Cold"]]
    book = openpyxl.load_workbook(io.BytesIO(as_workbook(Sheet=[*rows, ["", None, "Hm"]])))
    book.active.merge_cells("B3:B4")
    book.save(data := io.BytesIO())
    assert pairs(read_corpus(data)) == [("Hot", "pos"), ("Nice", "pos"), ("Cold", "neg")]


@pytest.mark.parametrize("name", ["workbook.xls", "workbook.ods"])
def test_other_workbooks(name):
    assert pairs(read_corpus(INPUTS / "more" / name)) == ROWS


def files_in(folder):
    return {f"{folder}{label}/{n}.txt": text.encode() for n, (text, label) in enumerate(ROWS)}


@pytest.mark.parametrize("folder", ["", "reviews/", "reviews/train/"])
def test_a_folder_for_each_class(folder, tmp_path):
    files = files_in(folder)
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    for source in (tmp_path, as_zip(files), list(files.items())):
        assert sorted(pairs(read_corpus(source))) == sorted(ROWS)


def test_a_zip_with_splits_and_clutter():
    clutter = ["__MACOSX/imdb/._README", "imdb/train/pos/.DS_Store", "imdb/README"]
    clutter += ["imdb/imdb.vocab", "imdb/train/urls_pos.txt", "imdb/train/unsup/0.txt"]
    files = files_in("imdb/train/") | files_in("imdb/test/") | dict.fromkeys(clutter, b"words")
    reading = reading_of(as_zip(files | {"imdb/test/neg/9.pdf": b"%PDF-"}))
    assert sorted(pairs(reading.corpus)) == sorted(ROWS * 2)
    assert {place for place, _ in left_out(reading)} == {*clutter[2:], "imdb/test/neg/9.pdf"}


def test_files_of_a_folder_may_differ_in_encoding():
    files = {"a/1.txt": ROWS[2][0].encode(), "b/1.txt": ROWS[2][0].encode("cp1252")}
    files |= {"b/2.txt": ROWS[2][0].encode("utf-16"), "b/3.txt": "Ça va".encode("utf-8-sig")}
    assert read_corpus(as_zip(files)).texts == (*[ROWS[2][0]] * 3, "Ça va")


@pytest.mark.parametrize("pattern", ["{}.txt", "reviews.{}"])
def test_a_file_for_each_class(pattern, tmp_path):
    paths = [tmp_path / pattern.format(name) for name in BY_CLASS]
    for path, texts in zip(paths, BY_CLASS.values(), strict=True):
        path.write_text("\n".join(texts), encoding="utf-8")
    for source in (paths, tmp_path, as_zip({path.name: path.read_bytes() for path in paths})):
        assert sorted(pairs(read_corpus(source))) == sorted(ROWS)


def test_a_table_for_each_class():
    rows = {name: [(text, "food") for text in texts] for name, texts in BY_CLASS.items()}
    files = [(f"{name}.csv", as_csv([("text", "subject"), *rows[name]]).encode()) for name in rows]
    assert sorted(pairs(read_corpus(files))) == sorted(ROWS)


def test_labelled_tables_are_put_end_to_end():
    files = {
        "readme.txt": "About",
        "more.txt": as_csv(ROWS, delimiter="\t"),
        "test.csv": "id,text\n1,Who knows\n",
        "sample_submission.csv": "id,label\n1,0\n",
        "train.csv": as_csv([*TABLE, ("", "pos"), ("Hm", "")]),
    }
    reading = reading_of(as_zip(files))
    assert pairs(reading.corpus) == ROWS * 2
    assert {place for place, _ in left_out(reading)} == {
        *("readme.txt", "test.csv", "sample_submission.csv"),
        *("train.csv, line 8", "train.csv, line 9"),
    }


def test_a_zip_of_one_table():
    files = {"SMSCollection": as_csv((row[::-1] for row in ROWS), delimiter="\t"), "readme": "Hi"}
    assert pairs(read_corpus(as_zip(files))) == ROWS
