"""Delimited files as people save them, the guesses, the corrections and the account of rows."""

import io
import json
from collections import Counter

import pytest

from nbcore import InputError
from nbcore.reading import (
    NO_HEADER,
    NO_LABEL,
    interpret,
    read_corpus,
    read_table,
)
from nbcore.reading.ratings import group_ratings
from tests.support.projects import opened
from tests.support.reading_cases import INPUTS, ROWS, TABLE, as_csv, left_out, pairs, reading_of

EXPECTED = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))
CLEAN = as_csv(TABLE)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "rows" in EXPECTED[name]])
def test_files_as_people_save_them(name):
    expected = [tuple(row) for row in EXPECTED[name]["rows"]]
    data = (INPUTS / name).read_bytes()
    for source in (INPUTS / name, str(INPUTS / name), data, io.BytesIO(data), (name, data)):
        assert pairs(read_corpus(source)) == expected


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("one_class.csv", r"only one class \(pos\)"),
        ("no_labels.txt", "No labels were found for the 5 texts"),
        ("empty.csv", "empty"),
        ("not_there.csv", "Cannot open"),
    ],
)
def test_files_with_nothing_to_train_on(name, message):
    with pytest.raises(InputError, match=message):
        read_corpus(INPUTS / name)


def test_no_labels_and_one_class_still_offer_their_texts():
    unlabelled, one = reading_of(INPUTS / "no_labels.txt"), reading_of(INPUTS / "one_class.csv")
    assert (unlabelled.problem.kind, one.problem.kind) == ("no labels", "one class")
    assert list(unlabelled.texts) == (INPUTS / "no_labels.txt").read_text().splitlines()
    assert list(one.texts) == [text for text, _ in ROWS]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("header", [[], [("TEXT", "Label")], [("Bemerkung", "Urteil")]])
@pytest.mark.parametrize("order", [1, -1])
def test_the_dialect_makes_no_difference(separator, ending, header, order):
    rows = [row[::order] for row in header + ROWS]
    plain = as_csv(rows, delimiter=separator, lineterminator=ending)
    for above in ("", f"sep={separator}{ending}", f"Spring survey{ending}{ending}", ending):
        assert pairs(read_corpus((above + plain + separator + ending).encode())) == ROWS


@pytest.mark.parametrize(
    "title", ["Survey, spring term\n", "Reviews\n", "Course:,NLP\nDate:,2026-03-01\n\n"]
)
def test_titles_are_left_out_and_reported(title):
    reading = reading_of(title + CLEAN)
    assert pairs(reading.corpus) == ROWS
    assert left_out(reading)[0] == ("line 1", "above the table")


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("cp1251", ["Очень хороший фильм, всем советую", "Скучно и слишком долго"]),
        ("gb18030", ["这部电影非常好看，推荐大家去看", "服务态度很差，以后不会再来了"]),
        ("cp932", ["とても面白い映画でした", "サービスが悪くて残念です"]),
        ("utf-32", ["Très bon", "Mauvais"]),
    ],
)
def test_encodings(encoding, texts):
    rows = list(zip(texts, ["pos", "neg"], strict=True)) * 3
    assert pairs(read_corpus(as_csv([("text", "label"), *rows]).encode(encoding))) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_last(encoding):
    data = "text,label\n" + "a plain line of text,pos\n" * 20_000 + "the café isn’t good,neg\n"
    assert read_corpus(data.encode(encoding)).texts[-1] == "the café isn’t good"


@pytest.mark.parametrize(
    "first", ["BMW is best", "ID3 tags", "MZ is short", '<meta charset="koi8-r"> é', "[1] see", "{"]
)
def test_a_first_text_is_not_taken_for_another_format(first):
    rows = [(first, "pos"), *ROWS]
    data = "".join(f"{text}\t{label}\n" for text, label in rows)
    assert pairs(read_corpus(data.encode())) == rows


@pytest.mark.parametrize("separator", "\t,")
@pytest.mark.parametrize("order", [1, -1])
def test_stray_quotes_swallow_no_rows(separator, order):
    texts = ['"Dull', "fine", 'a screen of 5"', "odd\x85line", '"Wow" she said', "ok", "bad", '"no']
    rows = [(text, str(number % 2)) for number, text in enumerate(texts)]
    data = "".join(separator.join(row[::order]) + "\n" for row in rows)
    assert pairs(read_corpus(data.encode())) == rows


def test_a_broken_row_does_not_break_a_text_of_two_lines():
    reading = reading_of(CLEAN + '"Meh,neg\n"Well, yes\nand no",pos\n,neg\n')
    assert pairs(reading.corpus) == [*ROWS, ('"Meh', "neg"), ("Well, yes\nand no", "pos")]
    assert left_out(reading) == [("row 10 on line 11", "no text")]


@pytest.mark.parametrize(("above", "first"), [("", 2), ("sep=,\n", 2), ("Survey\n\n", 4)])
def test_rows_of_a_csv_have_the_numbers_that_a_spreadsheet_shows(above, first):
    reading = reading_of(above + 'text,label\n"Hot\n\ntea",pos\n\nCold soup,neg\nNice,pos\n')
    assert list(map(reading.table.row_number, reading.lines)) == [first, first + 2, first + 3]


@pytest.mark.parametrize("first", [[], ["1"]])
def test_long_texts_of_many_lines_with_no_header(first):
    rows = [(f"{text}, too\n" * 70 + "The end", label) for text, label in ROWS]
    assert pairs(read_corpus(as_csv([*first, *row] for row in rows).encode())) == rows


def test_an_unquoted_comma_is_repaired_and_reported():
    reading = reading_of(INPUTS / "unquoted_comma.csv")
    assert pairs(reading.corpus)[-1] == ("good, cheap", "pos")
    assert [remark.line for remark in reading.account.repaired] == [8]


@pytest.mark.parametrize("header", ["text,label\n", ""])
@pytest.mark.parametrize("order", [1, -1])
def test_a_file_typed_with_no_quotes_at_all(header, order):
    rows = [*ROWS, ("Warm, dry", "pos"), ("Wet, cold", "neg"), ("Dark, damp", "neg")]
    lines = [header.split()[0].split(",")] if header else []
    data = "".join(",".join(row[::order]) + "\n" for row in lines + rows)
    assert pairs(read_corpus(data.encode())) == rows


def test_extra_fields_never_become_a_class():
    reading = reading_of(CLEAN + "good, cheap, quick\n")
    assert pairs(reading.corpus) == ROWS
    assert "has 3 fields" in left_out(reading)[0][1]


def test_text_that_spilled_into_nameless_columns_is_put_back():
    body = as_csv((label, text, "", "", "") for text, label in ROWS)
    data = f"v1,v2,,,\r\n{body}pos,Call now, it is free, really,\r\n".encode("cp1252")
    assert pairs(read_corpus(data)) == [*ROWS, ("Call now, it is free, really", "pos")]


def numbered(make_row, times=5):
    return [make_row(n, f"{text} {n}", label) for n, (text, label) in enumerate(ROWS * times)]


@pytest.mark.parametrize(
    ("header", "make_row", "text", "label"),
    [
        ("review,sentiment", lambda n, t, c: (t, c), "review", "sentiment"),
        (",text,label", lambda n, t, c: (n, t, c), "text", "label"),
        (",0,1", lambda n, t, c: (n, t, c), "0", "1"),
        ("Unnamed: 0,msg,kind", lambda n, t, c: (n, t, c), "msg", "kind"),
        (
            "",
            lambda n, t, c: (4 * (c == "pos"), 1467810369 + n, f"Mon Apr 06 22:19:{n:02} PDT 2009",
                             "NO_QUERY", f"user{n % 9}", t),
            "column 6",
            "column 1",
        ),
        (
            "tweet_id,airline_sentiment,airline_sentiment_confidence,negativereason,airline,"
            "airline_sentiment_gold,name,retweet_count,text,tweet_created,user_timezone",
            lambda n, t, c: (57030613367 + n, c, 1 - n % 2 / 3, "Late" * (c == "neg"), "AB"[n % 2],
                             c * (n < 4), f"u{n}", n % 2, t, "2015-02-24 11:35:52 -0800",
                             "Eastern Time (US & Canada)"),
            "text",
            "airline_sentiment",
        ),
        ("Class Index,Title,Description", lambda n, t, c: (n % 4 + 1, t[:9], t), "Description",
         "Class Index"),
        ("", lambda n, t, c: (n % 4 + 1, t[-9:], t), "column 3", "column 1"),
        (
            "Timestamp,Email Address,What did you think of the café?,Would you come again?",
            lambda n, t, c: (f"3/1/2026 10:{n:02}:00", f"student.number{n}@example.org", t,
                             "Yes" if c == "pos" else "No"),
            "What did you think of the café?",
            "Would you come again?",
        ),
        ("PhraseId,SentenceId,Phrase,Sentiment", lambda n, t, c: (n, n // 9, t, n % 5), "Phrase",
         "Sentiment"),
        ("Id,ProductId,HelpfulnessNumerator,Score,Summary,Text",
         lambda n, t, c: (n, f"B00{n % 3}", n % 2, n % 5 + 1, t[:9], t), "Text", "Score"),
        ("id,keyword,location,text,target", lambda n, t, c: (n, "ab"[n % 2], "", t, n % 2), "text",
         "target"),
        ("text,label,label_text", lambda n, t, c: (t, int(c == "pos"), c), "text", "label"),
        ("sentence_index,sentence,is_sarcastic", lambda n, t, c: (n, t, n % 2), "sentence",
         "is_sarcastic"),
        ("text,category_id", lambda n, t, c: (t, n % 3), "text", "category_id"),
        ("Review,Date,Stars", lambda n, t, c: (t, f"2026-03-0{n % 2 + 1}", n % 5 + 1), "Review",
         "Stars"),
    ],
)  # fmt: skip
def test_well_known_layouts(header, make_row, text, label):
    reading = reading_of(f"{header}\n{as_csv(numbered(make_row))}")
    assert (reading.text_columns, reading.label_column) == ((text,), label)
    assert len(reading.corpus) == 30


@pytest.mark.parametrize("line", ["{0}@{1}", "{0}: {1}", "{0}, {1}", "{1}, {0}", "{1} {0}"])
def test_lines_typed_by_hand(line):
    data = "\n".join(line.format(*row) for row in ROWS)
    assert pairs(read_corpus(data.encode(), name="mine.txt")) == ROWS


def test_spaces_after_the_separator():
    data = "label, text\n" + "".join(f'{label}, "{text}"\n' for text, label in ROWS)
    assert pairs(read_corpus(data.encode())) == ROWS


@pytest.mark.parametrize(
    "rows",
    [
        [("good", "pos"), ("bad", "neg")],
        [("So so", "neutral"), *ROWS],
        [("What a strange little place", "odd"), *ROWS],
        [("review", "pos"), *ROWS],
        [("这部电影非常好看我很喜欢它", "odd"), *ROWS],
        [("Why?", "question"), ("Nice one", "comment"), ("How so?", "question"), ("Ok", "comment")],
        [("Win cash", "spam"), ("See you", "ham"), ("At home", "ham")],
    ],
)
def test_a_first_row_of_data_is_not_taken_for_a_header(rows):
    assert pairs(read_corpus(as_csv(rows).encode())) == rows


def test_every_row_is_accounted_for():
    extra = ",neg\nNo label,\n\ntext,label\nCold soup,POS \nLovely view,pos\nHm,odd\n"
    reading = reading_of(CLEAN + extra)
    account = reading.account
    assert left_out(reading) == [
        ("line 8", "no text"),
        ("line 9", "no label"),
        ("line 11", "repeats the header"),
    ]
    assert (account.rows_read, account.duplicates) == (9, 2)
    assert account.merged == {"pos": ("POS ",)}
    assert account.conflicts == {"Cold soup": ("neg", "pos")}
    assert account.class_sizes == {"neg": 3, "odd": 1, "pos": 5}
    assert account.small_classes == ("odd",)


def test_read_corpus_loses_no_row_in_silence():
    with pytest.warns(UserWarning, match=r"2 left out: line 8 \(no text\); line 9 \(no label\)"):
        read_corpus(INPUTS / "blank_cells.csv")


def test_a_total_is_not_a_class_but_a_text_may_be_total():
    assert pairs(reading_of(CLEAN + "Total,6\n").corpus) == ROWS
    assert reading_of("text,label\ngood,1\nbad,0\nTotal,1\n").corpus.texts[-1] == "Total"


def test_corrections():
    data = "a:b:c\nHot:tea:x\nCold:soup:y\nWarm:pie:z\nOld:bun:w\n".encode("cp500")
    corpus = read_corpus(
        data,
        encoding="cp500",
        separator=":",
        header_row=1,
        text_columns=["A", 1],
        label_column="c",
        classes={"x": "good", "z": "good", "w": None},
    )
    assert pairs(corpus) == [("Hot tea", "good"), ("Cold soup", "y"), ("Warm pie", "good")]
    assert read_corpus(CLEAN.encode(), header_row=NO_HEADER).texts[0] == "text"
    assert len(read_corpus(INPUTS / "label_spellings.csv", merge_spellings=False).classes) > 2


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        ({"encoding": "ascii"}, "not in the encoding"),
        ({"encoding": "nonsense"}, "not in the encoding"),
        ({"separator": '"'}, "cannot hold a quote"),
        ({"header_row": 99}, "line 99"),
        ({"label_column": "stars"}, "no column 'stars'"),
        ({"text_columns": "text", "label_column": "text"}, "both"),
        ({"classes": {"meh": None}}, "no class 'meh'"),
        ({"group_ratings": True}, "not ratings"),
    ],
)
def test_corrections_that_do_not_fit(correction, message):
    with pytest.raises(InputError, match=message):
        read_corpus(CLEAN.encode(), **correction)


def test_star_ratings():
    data = "review,stars\n" + "".join(f"Visit {n},{n}.0\nTrip {n},{n}\n" for n in range(1, 6))
    groups = {"1": "negative", "2": "negative", "3": None, "4": "positive", "5": "positive"}
    assert reading_of(data).suggested_groups == groups
    grouped = reading_of(data, group_ratings=True)
    assert grouped.corpus.class_sizes == {"negative": 4, "positive": 4}
    assert left_out(grouped) == [("line 6", "class left out"), ("line 7", "class left out")]
    stars = group_ratings(Counter(["1 star", "★★★★☆"]))
    assert stars.groups == {"1 star": "negative", "★★★★☆": "positive"}
    for labels in ("0 1", "pos 5", "pos neg mixed 3 5"):
        assert group_ratings(Counter(labels.split())).groups == {}


def test_a_title_does_not_shift_the_labels_of_a_sheet_with_no_header():
    data = "Spring survey\n" + as_csv([*ROWS, ("", "neg")])
    sheet = opened(data).sheet
    assert list(zip(sheet.texts, sheet.given, strict=True)) == ROWS


def test_a_file_to_classify_keeps_its_other_columns_and_unlabelled_rows():
    data = "id,comment,label\n007,Nice tea,\n008,Cold soup,neg\n009,,\n"
    reading = reading_of(data, label_column=NO_LABEL)
    assert reading.texts == ("Nice tea", "Cold soup")
    assert reading.rows == (["007", "Nice tea", ""], ["008", "Cold soup", "neg"])
    assert left_out(reading) == [("line 4", "no text")]


@pytest.mark.parametrize(
    "lines",
    [
        ["Good, cheap", "Slow, rude", "Warm, dry"],
        ['"Meh', "Fine", 'It was 5"', '"Quoted"'],
        ["Just one text"],
        ["Great review", "Bad", "Bad", "Bad", "Good", "Good"],
        ["Good food, thanks", "Nice view, thanks", "Hm, no, never"],
    ],
)
def test_a_pasted_list_is_one_text_to_a_line(lines):
    assert list(reading_of("\n".join(lines)).texts) == lines


def test_a_column_of_texts_with_a_header():
    data = as_csv([("Review",), *((text,) for text, _ in ROWS)]).encode()
    assert list(interpret(read_table(data, name="a.csv")).texts) == [text for text, _ in ROWS]


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("review_sentences", 3000),
        ("sms_spam", 5574),
        ("news_headlines", 13356),
        ("rated_tweets", 4200),
        ("sentence_polarity", 10662),
        ("movie_reviews", 2000),
        ("topics_hindi", 1004),
        ("topics_chinese", 1004),
    ],
)
def test_real_corpora(real_data, name, rows):
    corpus = read_corpus(real_data / f"{name}.csv")
    assert len(corpus) == rows
    # The same texts as their publishers often ship them: no header, no quoting.
    flat = [(" ".join(text.split()), label) for text, label in pairs(corpus)]
    for order in (1, -1):
        data = "".join("\t".join(row[::order]) + "\n" for row in flat)
        assert pairs(read_corpus(data.encode())) == flat


@pytest.mark.parametrize("delimiter", [",", ";"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_csv_that_a_spreadsheet_saved_again_as_one_column(delimiter, order):
    original = as_csv(row[::order] for row in TABLE)
    saved = as_csv(zip(original.splitlines()), delimiter=delimiter)
    assert pairs(read_corpus(saved.encode(), name="saved.csv")) == ROWS


def test_a_quoted_text_with_no_label_is_not_cut_at_its_comma():
    reading = reading_of('text,label\ngood,pos\nbad,neg\n"Well, ""fine"", I said"\n')
    assert reading.corpus.classes == ("neg", "pos")
    assert left_out(reading) == [("line 4", "no label")]


@pytest.mark.parametrize("rule", ["|---|---|", "| :-- | --: |"])
def test_the_rule_of_a_markdown_table_is_no_class(rule):
    rows = "".join(f"| {text} | {label} |\n" for text, label in ROWS)
    reading = reading_of(f"| text | label |\n{rule}\n{rows}")
    assert reading.account.class_sizes == {"neg": 3, "pos": 3}
    assert left_out(reading) == [("line 2", "a rule under the header")]
