"""A reading is checked for sense, and where two are fair the reader asks."""

import json

import pytest

from nbcore import InputError
from nbcore.reading import read_corpus
from tests.support.reading_cases import (
    EXPORTS,
    INPUTS,
    ROWS,
    TABLE,
    as_csv,
    as_zip,
    left_out,
    pairs,
    reading_of,
)

SHOP = "Thank you for writing to us, and please do come again soon, dear customer"
# What a column of each name holds in row n, whose text is t and whose class is c.
CELLS = {
    "id": lambda n, t, c: n,
    "text review content Tweet Comment": lambda n, t, c: t,
    "label sentiment Stance verdict gold_label": lambda n, t, c: c,
    "label_text category_name": lambda n, t, c: c.upper(),
    "target is_spam category_id": lambda n, t, c: int(c == "pos"),
    "category city Target topic source predicted_label class": lambda n, t, c: "abc"[n % 3] * 4,
    "stars score": lambda n, t, c: n % 5 + 1,
    "thumbsUpCount age": lambda n, t, c: 20 + n % 4,
    "appVersion": lambda n, t, c: f"3.{n % 3}.0",
    "part": lambda n, t, c: "train" if n % 5 else "test",
    "image": lambda n, t, c: f"pictures/{n % 4}.png",
    "meta": lambda n, t, c: json.dumps({"page": n % 2}),
    "canned": lambda n, t, c: f"{SHOP} {c}.",
    "replyContent response blurb": lambda n, t, c: f"{SHOP} number {n}.",
    "title": lambda n, t, c: f"On visit {n}",
    "handle": lambda n, t, c: f"somebody_with_a_long_name_{'abcdefghij'[n % 10] * (n // 10 + 1)}",
    "Label": lambda n, t, c: "",
}
CELL = {name: cell for group, cell in CELLS.items() for name in group.split()}


def table(header, **other):
    cells = [(CELL | other)[name] for name in header.split(",")]
    rows = ([cell(n, f"{t} on day {n}", c) for cell in cells] for n, (t, c) in enumerate(ROWS * 5))
    return f"{header}\n{as_csv(rows)}"


def offered(reading):
    assert (reading.corpus, reading.problem.kind) == (None, "question")
    return {candidate.title for candidate in reading.problem.candidates}


@pytest.mark.parametrize(
    ("header", "text", "label"),
    [
        ("text,city,label", "text", "label"),
        ("category,stars,label,text", "text", "label"),
        ("text,topic,sentiment", "text", "sentiment"),
        ("text,city,category", "text", "category"),
        ("text,predicted_label,gold_label", "text", "gold_label"),
        ("text,category_id,category_name", "text", "category_name"),
        ("id,city,text,target", "text", "target"),
        ("content,score,thumbsUpCount,appVersion,replyContent", "content", "score"),
        ("Comment,canned,part,image,meta,age,is_spam", "Comment", "is_spam"),
        ("title,review,stars", "review", "stars"),
        ("handle,blurb,verdict", "blurb", "verdict"),
    ],
)
def test_one_fair_reading_is_never_asked_about(header, text, label):
    reading = reading_of(table(header))
    assert (reading.problem, reading.text_columns, reading.label_column) == (None, (text,), label)


@pytest.mark.parametrize(
    ("header", "argument", "fair"),
    [
        ("text,city,is_spam", "label_column", "city is_spam"),
        ("review,stars,category", "label_column", "stars category"),
        ("text,sentiment,category,city", "label_column", "sentiment category"),
        ("text,label,class", "label_column", "label class"),
        ("id,Target,Tweet,Stance", "label_column", "Target Stance"),
        ("review,response,label", "text_columns", "review response"),
        ("review,blurb,label", "text_columns", "review blurb"),
    ],
)
def test_each_fair_column_is_offered_and_settles_it(header, argument, fair):
    data = table(header, blurb=lambda n, t, c: f"{SHOP} {n} " * 3)
    reading = reading_of(data)
    assert offered(reading) == set(fair.split())
    for candidate in reading.problem.candidates:
        with pytest.raises(InputError, match=f"{argument}='{candidate.title}'"):
            read_corpus(data.encode())
        corpus = read_corpus(data.encode(), **candidate.settings)
        assert corpus.class_sizes == candidate.class_sizes
        assert tuple(pairs(corpus)[:4]) == candidate.rows


def test_a_reply_is_not_the_text_however_dull_the_reviews_are():
    data = table("content,score,replyContent", content=lambda n, t, c: c)
    assert reading_of(data).text_columns == ("content",)


def test_a_flag_for_each_class_is_not_taken_for_the_class():
    data = table("text,pos,neg", pos=CELL["target"], neg=lambda n, t, c: int(c == "neg"))
    assert offered(reading_of(data)) == {"pos", "neg"}


def test_grouping_ratings_says_which_column_is_meant():
    assert reading_of(table("review,stars,category"), group_ratings=True).label_column == "stars"


def test_a_column_named_text_that_holds_single_words():
    data = table("text,blurb,label", text=lambda n, t, c: f"word{n}")
    assert offered(reading_of(data)) == {"text", "blurb"}


@pytest.mark.parametrize(
    ("header", "what"),
    [
        ("text,part", "names of splits"),
        ("text,image", "file names"),
        ("text,meta", "JSON"),
        ("text,age", "counts or measurements"),
        ("text,label", "sentences"),
    ],
)
def test_nonsense_is_not_a_label_unless_it_is_chosen(header, what):
    data = table(header, label=CELL["canned"]).encode()
    name = header.split(",")[1]
    with pytest.raises(InputError, match=f"No labels.*{what}.*label_column='{name}'"):
        read_corpus(data)
    assert len(read_corpus(data, label_column=name)) == 30


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (table("text,city,Label"), "No labels were found for the 30 texts"),
        (table("text,city,label", label=lambda n, t, c: "pos"), "only one class"),
        (table("text,label", label=lambda n, t, c: f"c{max(n, 9)}"), "classes of one text each"),
        (table("text,label", label=lambda n, t, c: f"c{n}"), "looks like an id"),
        (table("tweet_id,label", tweet_id=lambda n, t, c: 10**17 + n), "No texts.*ids"),
        (table("text,topic", topic=lambda n, t, c: ["a", "b", "a b", "b a"][n % 4]), "multi-label"),
        (table("image,label"), "No texts.*file names"),
        (table("age,city,label"), "No texts.*the same few words"),
    ],
)
def test_no_other_column_stands_in_for_a_missing_one(data, message):
    with pytest.raises(InputError, match=message):
        read_corpus(data.encode())


def test_a_second_header_row_is_asked_about():
    header, body = table("Comment,stars").split("\n", 1)
    data = f"{header}\nOpen-Ended Response,Response\n{body}"
    header, text = reading_of(data).problem.candidates
    assert (header.settings, text.settings) == ({"header_row": 2}, {"header_row": 1})
    assert len(reading_of(data, **header.settings).corpus) == 30
    assert len(reading_of(data, **text.settings).corpus) == 31


def test_na_is_asked_about_only_where_the_other_labels_make_it_odd():
    data = as_csv([*TABLE, ("Hm", "NA")])
    missing, kept = reading_of(data).problem.candidates
    assert pairs(reading_of(data, **missing.settings).corpus) == ROWS
    assert reading_of(data, **kept.settings).corpus.classes == ("NA", "neg", "pos")
    assert reading_of(data.replace(",pos", ",EU")).corpus.classes == ("EU", "NA", "neg")


def test_what_cannot_be_seen_makes_no_class():
    data = as_csv([*TABLE, ("Hot", "Pos\u200b"), ("Hm", "\u200b")])
    reading = reading_of(data)
    assert pairs(reading.corpus) == [*ROWS, ("Hot", "pos")]
    assert left_out(reading) == [("line 9", "no label")]


def test_an_unclear_encoding_shows_one_line_in_each():
    path = EXPORTS / "utf8_with_a_stray_byte.csv"
    first, *others = reading_of(path, label_column="label").problem.candidates
    assert first.settings == {"encoding": "utf-8"}
    assert first.rows[0][0].startswith("चाय बहुत")
    assert others and all(other.rows[0][0] != first.rows[0][0] for other in others)
    with pytest.warns(UserWarning, match="1 damaged: line 14"):
        corpus = read_corpus(path, encoding="utf-8")
    assert (corpus.texts[0][:3], corpus.texts[-1]) == ("चाय", "\ufffd9 for tea")
    with pytest.raises(InputError, match="encoding='utf-8'"):
        read_corpus([path, INPUTS / "blank_cells.csv"])


@pytest.mark.parametrize(
    ("stars", "negative", "positive", "stray"),
    [
        ("1 2 3 4 5 N/A", "1 2", "4 5", "not a rating"),
        ("1 2 3 4 5 10", "1 2", "4 5", "not a rating out of 5"),
        ("1 2 3 4 5 55", "1 2", "4 5", "not a rating out of 5"),
        ("1 2 3 4 5 0", "1 2", "4 5", "0 among ratings from 1 to 5, so taken as unrated"),
        ("0 1 2 3 4", "0 1", "3 4", None),
        ("0 1 4 5 6 7 10", "0 1 4", "7 10", None),
        ("1 2 3 4 10 10 10", "1 2 3 4", "10 10 10", None),
        ("1/10 2/10 3/10 4/10 9/10", "1/10 2/10 3/10 4/10", "9/10", None),
    ],
)
def test_the_scale_of_ratings(stars, negative, positive, stray):
    data = "review,stars\n" + "".join(f"Got {one},{one}\n" for one in stars.split())
    reading = reading_of(data, group_ratings=True)
    for name, expected in (("negative", negative), ("positive", positive)):
        assert [t[4:] for t, label in pairs(reading.corpus) if label == name] == expected.split()
    reasons = {reason for _, reason in left_out(reading)} - {"class left out"}
    assert reasons == {stray} - {None}


def test_an_unrated_zero_is_reported_and_can_be_kept():
    data = b"review,stars\n" + b"".join(b"Got %d,%d\n" % (n, n) for n in range(6))
    with pytest.warns(UserWarning, match="line 2 .*unrated"):
        read_corpus(data, group_ratings=True)
    assert read_corpus(data, group_ratings=True, classes={"0": "negative"}).texts[0] == "Got 0"


LINES = "\n".join(text for text, _ in ROWS)


def test_a_question_about_several_files_is_asked_once():
    data = as_zip(dict.fromkeys(["train.csv", "test.csv"], table("review,city,is_spam")))
    assert offered(reading_of(data)) == {"city", "is_spam"}
    assert len(read_corpus(data, text_columns="review", label_column="is_spam")) == 60
    by_topic = as_zip(dict.fromkeys(["cafes.csv", "hotels.csv"], table("id,review,stars")))
    assert offered(reading_of(by_topic)) == {"stars", "name of the file"}
    by_year = as_zip(dict.fromkeys(["2025.csv", "2026.csv"], table("id,review,stars")))
    assert reading_of(by_year).corpus.classes == tuple("12345")


def test_a_test_file_without_the_label_lends_no_other_column():
    files = {"train.csv": table("id,city,text,target"), "test.csv": table("id,city,text")}
    reading = reading_of(as_zip(files))
    assert reading.corpus.classes == ("0", "1")
    assert left_out(reading) == [("test.csv", "has no labels")]


def test_folders_within_folders():
    def texts(tops, inner):
        return as_zip({f"{a}/{b}/{n}.txt": "Tea" for a in tops for b in inner for n in range(3)})

    assert read_corpus(texts(["box1", "box2"], ["ham", "spam"])).classes == ("ham", "spam")
    assert read_corpus(texts(["x", "y"], ["fold1", "fold2"])).classes == ("x", "y")
    assert offered(reading_of(texts("ab", "xy"))) == {"folder 1", "folder 2"}


@pytest.mark.parametrize(
    "paths",
    [
        "train_pos.txt train_neg.txt test_pos.txt test_neg.txt",
        "train.pos train.neg test.pos test.neg",
        "books/pos.txt books/neg.txt films/pos.txt films/neg.txt",
        "train/pos/all.txt train/neg/all.txt test/pos/all.txt test/neg/all.txt",
    ],
)
def test_files_of_lines_are_classes_whatever_their_split(paths):
    corpus = read_corpus(as_zip(dict.fromkeys(paths.split(), LINES)))
    assert corpus.class_sizes == {"neg": 12, "pos": 12}


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        ("train.txt test.txt", "No labels"),
        ("doc1.txt doc2.txt doc3.txt", "No labels"),
        ("pos/cv001_5.txt pos/cv002_7.txt", r"one class \(pos\)"),
    ],
)
def test_names_of_files_that_are_no_classes(paths, message):
    with pytest.raises(InputError, match=message):
        read_corpus(as_zip(dict.fromkeys(paths.split(), LINES)))
