"""Small files for the tests of reading."""

import csv
import io
import zipfile

import openpyxl

from nbcore.reading import Choices, interpret, read_table
from tests.support.servers import ROOT

INPUTS = ROOT / "tests" / "inputs"
EXPORTS = INPUTS / "exports"
ROWS = [
    ("Nice café, good tea", "pos"),
    ("Cold soup", "neg"),
    ("I don’t like the crème brûlée", "neg"),
    ("Great, cheap, quick", "pos"),
    ("Slow service and a £9 coffee", "neg"),
    ("Lovely view", "pos"),
]
TABLE = [("text", "label"), *ROWS]


def pairs(corpus):
    return list(zip(corpus.texts, corpus.labels, strict=True))


def reading_of(source, name=None, **choices):
    source = source.encode() if isinstance(source, str) else source
    return interpret(read_table(source, name=name), Choices(**choices))


def left_out(reading):
    return [(remark.place, remark.reason) for remark in reading.account.left_out]


def as_csv(rows, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return output.getvalue()


def as_zip(files, compression=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def as_workbook(**sheets):
    """A sheet is a list of rows, or a dict of cells such as {"A1": "text"}."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, content in sheets.items():
        sheet = book.create_sheet(title)
        if isinstance(content, dict):
            for cell, value in content.items():
                sheet[cell] = value
        else:
            for row in content:
                sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
