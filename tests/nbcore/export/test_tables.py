import csv
import io

import numpy as np
import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nbcore import InputError
from nbcore.export.tables import to_csv, to_xlsx
from nbcore.reading import read_corpus
from tests.support.reading_cases import INPUTS, pairs

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "{=1+1}", "http://127.0.0.1:9/"]
AWKWARD = [*"'\"=-+@,;\t\r\n \0\x1b\x85é😀", "<r>", "</r>", "_x0041_", "007", "pos", "neg", "text"]
MARKUP = pairs(read_corpus(INPUTS / "markup.csv"))

texts = (st.text() | st.lists(st.sampled_from(AWKWARD)).map("".join)).filter(str.strip)
labels = st.sampled_from(["pos", "neg", "-1", "007", "=A1", "'@x", "None", "a, b", "TRUE"])
corpora = st.lists(st.tuples(texts, labels), max_size=8).map(
    lambda rows: [*rows, ("good", "pos"), ("bad", "neg")]
)


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    rows = [(text, np.float32(0.25), np.int64(7), "007", float("nan")) for text in FORMULAS]
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(["=a", "b", "c", "d", "e"], rows))).active
    assert list(sheet.values)[1:] == [(text, 0.25, 7, "007", None) for text in FORMULAS]
    assert {(cell.data_type, cell.hyperlink) for cell in sheet["A"]} == {("s", None)}


def test_csv_starts_no_text_as_a_formula():
    data = to_csv(["=a", "b"], [(text, -0.5) for text in FORMULAS[:6]]).decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(data), quoting=csv.QUOTE_NONNUMERIC))
    assert rows == [["'=a", "b"], *([f"'{text}", -0.5] for text in FORMULAS[:6])]


def test_other_files_keep_their_apostrophes():
    assert read_corpus(b"text,label\n'@home' he said,a\nno,b\n").texts[0] == "'@home' he said"


@settings(max_examples=300)
@given(corpora)
@example(MARKUP)
@example([("a,pos\nb", "pos"), ("text", "neg"), ("__label__x y", "neg")])
def test_a_csv_opens_again_unchanged(rows):
    assert pairs(read_corpus(to_csv(["text", "label"], rows))) == rows


@settings(max_examples=15)
@given(corpora)
@example(MARKUP)
@example([(text, "pos") for text in AWKWARD if text.strip()] + [("<r>&</r>", "neg")])
@example([("".join(AWKWARD), "pos"), (" a\r\nb ", "neg"), ("_x005F_x0041_x0042_", "neg")])
def test_a_workbook_opens_again_unchanged(rows):
    assert pairs(read_corpus(to_xlsx(["text", "label"], rows))) == rows


def test_a_text_too_long_for_excel_is_refused_not_cut():
    rows = [("a" * 32_767, "pos"), ("b", "neg")]
    assert pairs(read_corpus(to_xlsx(["text", "label"], rows))) == rows
    rows.append(("😀" * 16_384, "neg"))
    with pytest.raises(InputError, match=r"row 4 .* Download the CSV"):
        to_xlsx(["text", "label"], rows)
    assert pairs(read_corpus(to_csv(["text", "label"], rows))) == rows
