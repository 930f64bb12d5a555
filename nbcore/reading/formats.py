"""The kinds of file that are read, and what to do with each kind that is not."""

import re

WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
TABLE_SUFFIXES = {".csv", ".tsv"} | JSON_SUFFIXES | WORKBOOK_SUFFIXES

COPY = "Copy the texts into a spreadsheet, one to a row, with each label beside its text."
EXPORT = "Export the table as CSV or .xlsx."
# What it is, its suffixes, how its bytes start, and what to do.
REFUSED = (
    ("an ARFF file", "arff", rb"(?i)(?:%[^\n]*+\n|\s)*+@relation\s", "Save it as CSV in Weka."),
    ("a PDF", "pdf", rb"%PDF-", COPY),
    ("a word-processor document", "doc docx odt rtf pages", rb"\{\\rtf", COPY),
    ("a slide show", "ppt pptx odp", None, COPY),
    ("an Apple Numbers file", "numbers", None, EXPORT),
    ("a web page", "html htm", rb"(?i)\s*+<(!doctype html|html|table)\b", COPY),
    ("an XML file", "xml", rb"\s*+<\?xml\s", EXPORT),
    ("a YAML file", "yaml yml", None, EXPORT),
    ("a Parquet or Arrow file", "parquet arrow feather", rb"PAR1\x15|ARROW1\0", EXPORT),
    ("a database", "db sqlite sqlite3 mdb accdb", rb"SQLite format 3\0", EXPORT),
    ("a statistics package's file", "sav dta rds rda rdata sas7bdat mat", None, EXPORT),
    ("a file of Python objects", "pkl pickle joblib npy npz", rb"\x93NUMPY", EXPORT),
    ("spaCy's binary file", "spacy", None, "Save each text and its cats as JSON Lines."),
    ("a notebook", "ipynb", None, EXPORT),
    (
        "a gzip, tar, 7z or RAR archive",
        "gz tgz bz2 xz zst tar 7z rar",
        rb"\x1f\x8b\x08|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ",
        "Unpack it first, or pack it as a zip.",
    ),
    ("a picture", "png jpg jpeg gif webp heic bmp tiff svg", rb"\x89PNG|\xff\xd8\xff", COPY),
    ("a recording", "mp3 wav m4a mp4 mov", None, COPY),
)


def suffix_of(name: str) -> str:
    _, dot, suffix = name.rpartition("/")[2].rpartition(".")
    return (dot and dot + suffix).lower()


def refusal(name: str, data: bytes) -> str | None:
    """Why this file cannot be read, if its name or its first bytes give it away."""
    suffix = suffix_of(name)[1:]
    for kind, suffixes, start, advice in REFUSED:
        if suffix in suffixes.split() or (start and re.match(start, data[:20_000])):
            return f"This is {kind}, which cannot be read. {advice}"
    return None
