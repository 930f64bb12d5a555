"""What labelling, survey and data tools export."""

import csv
import json

import pytest

from nbcore import InputError
from nbcore.export.tables import to_csv, to_xlsx
from nbcore.reading import read_corpus
from tests.support.reading_cases import (
    EXPORTS,
    ROWS,
    as_csv,
    as_workbook,
    as_zip,
    left_out,
    pairs,
    reading_of,
)

EXPECTED = json.loads((EXPORTS / "expected.json").read_text(encoding="utf-8"))
TEXTS, LABELS = zip(*ROWS, strict=True)


def as_lines(records):
    return "\n".join(map(json.dumps, records))


def read(data, name=None, **choices):
    data = data if isinstance(data, str | bytes) else json.dumps(data)
    return pairs(reading_of(data, name, **choices).require_corpus())


@pytest.mark.parametrize("name", EXPECTED)
def test_exports_as_tools_write_them(name):
    if "error" in EXPECTED[name]:
        with pytest.raises(InputError) as refusal:
            read_corpus(EXPORTS / name)
        assert EXPECTED[name]["error"] in str(refusal.value)
    else:
        expected = sorted(map(tuple, EXPECTED[name]["rows"]))
        assert sorted(pairs(read_corpus(EXPORTS / name))) == expected


def choice(*labels, control="verdict", **annotation):
    result = {"from_name": control, "type": "choices", "value": {"choices": list(labels)}}
    return {"id": 1, "completed_by": 2, "result": [result], **annotation}


def task(text, *annotations):
    guess = [choice("wrong")]
    data = {"body": text, "label": "imported"}
    return {"id": 7, "data": data, "annotations": list(annotations), "predictions": guess}


TASKS = [task(text, choice(label)) for text, label in ROWS]


def test_label_studio_takes_what_annotators_submitted():
    more = [
        task("Skipped", choice("pos", was_cancelled=True)),
        task("Not seen"),
        task("Agreed", choice("pos"), choice("pos")),
        task("Settled", choice("pos"), choice("neg", ground_truth=True)),
        task("Disputed", choice("pos"), choice("neg")),
    ]
    reading = reading_of(json.dumps(TASKS + more))
    settled = [("Agreed", "pos"), ("Settled", "neg"), ("Disputed", "pos"), ("Disputed", "neg")]
    assert pairs(reading.corpus) == ROWS + settled
    assert left_out(reading) == [("record 7", "no label"), ("record 8", "no label")]
    assert list(reading.account.conflicts) == ["Disputed"]


def test_label_studio_with_two_controls_asks():
    tasks = [task(text, choice(label)) for text, label in ROWS]
    for number, one in enumerate(tasks):
        one["annotations"][0]["result"] += choice("ab"[number % 2], control="dish")["result"]
    with pytest.raises(InputError, match="label_column='verdict' or label_column='dish'"):
        read(tasks)
    assert read(tasks, label_column="verdict") == ROWS


def flat(verdicts):
    return [
        {"annotation_id": n, "annotator": n % 2 + 1, "created_at": "2026-03-01T10:00:00Z", "id": n}
        | {"lead_time": n % 3, "judged": verdict, "text": text}
        for n, (text, verdict) in enumerate(zip(TEXTS, verdicts, strict=True))
    ]


def flat_csv(records):
    cells = (
        [v if isinstance(v, str | int) else json.dumps(v) for v in r.values()] for r in records
    )
    return as_csv([list(records[0]), *cells], quoting=csv.QUOTE_NONNUMERIC)


@pytest.mark.parametrize("write", [json.dumps, flat_csv])
def test_label_studio_flat_exports(write):
    assert read(write(flat(LABELS))) == ROWS
    stars = read(write(flat([{"rating": 5 if label == "pos" else 1}] for label in LABELS)))
    assert [label for _, label in stars] == list("511515")
    with pytest.raises(InputError, match="multi-label"):
        read(write(flat([*LABELS[1:], {"choices": ["pos", "neg"]}])))


SPAN = {"from_name": "label", "type": "labels", "value": {"start": 0, "end": 4, "labels": ["X"]}}


@pytest.mark.parametrize(
    "record",
    [
        task("Nice tea", {"result": [SPAN]}),
        {"id": 1, "text": "Nice tea", "label": [[0, 4, "X"]], "Comments": []},
        {"id": 1, "text": "Nice tea", "labels": [[0, 4, "X"]]},  # an older doccano
        {"text": "Nice tea", "spans": [{"start": 0, "end": 4, "label": "X"}], "answer": "accept"},
    ],
)
def test_exports_of_spans_are_refused_by_name(record):
    with pytest.raises(InputError, match="parts of texts"):
        read(as_lines([record, record]))


@pytest.mark.parametrize("key", ["text", "data"])
def test_doccano(key):
    rows = [*ROWS, ("Not judged", "")]
    records = [
        {"id": n, key: text, "label": [label] * bool(label), "Comments": [], "class": n % 2}
        for n, (text, label) in enumerate(rows)
    ]
    assert read(as_lines(records)) == ROWS
    table = [("id", key, "label", "Comments"), *((n, *row, "") for n, row in enumerate(rows))]
    assert read(as_csv(table)) == ROWS
    with pytest.raises(InputError, match="multi-label"):
        read(as_csv([*table, (9, "Both", "neg#pos", "")]))


def test_doccano_before_version_1_3():
    records = [
        {"id": n, "text": text, "annotation_approver": None, "meta": {}}
        | {"annotations": [{"label": 3 + (label == "pos"), "user": user} for user in (1, 2)]}
        for n, (text, label) in enumerate(ROWS)
    ]
    assert read(as_lines(records)) == list(zip(TEXTS, "433434", strict=True))


@pytest.mark.parametrize("labels", [("C#", "F#"), ("FOOD#PRICE", "FOOD#QUALITY")])
def test_a_hash_may_be_part_of_a_label(labels):
    rows = [(text, labels[label == "pos"]) for text, label in ROWS]
    assert read(as_csv([("id", "text", "label"), *((n, *r) for n, r in enumerate(rows))])) == rows


@pytest.mark.parametrize("kind", [int, float, bool])
def test_spacy(kind):
    cats = [{name: kind(name == label) for name in ("neg", "pos")} for label in LABELS]
    docs = [{"text": text, "cats": one} for text, one in zip(TEXTS, cats, strict=True)]
    assert read(as_lines([*docs, {"text": "None", "cats": {"neg": 0, "pos": 0}}])) == ROWS
    assert read([[doc["text"], {"cats": doc["cats"]}] for doc in docs]) == ROWS
    paragraphs = [
        {"raw": doc["text"], "cats": [{"label": k, "value": v} for k, v in doc["cats"].items()]}
        for doc in docs
    ]
    assert read([{"id": 0, "paragraphs": paragraphs}]) == ROWS
    for paragraph in paragraphs:  # a text may be given as its tokens
        tokens = [{"orth": word} for word in paragraph.pop("raw").split()]
        paragraph["sentences"] = [{"tokens": tokens}]
    assert read([{"id": 0, "paragraphs": paragraphs}]) == ROWS
    assert read([{"words": doc["text"].split(), "cats": doc["cats"]} for doc in docs]) == ROWS
    one_class = [{"text": doc["text"], "cats": {"pos": doc["cats"]["pos"]}} for doc in docs]
    assert [label for _, label in read(one_class)[:2]] == ["pos", "not pos"]
    with pytest.raises(InputError, match="multi-label"):
        read([*docs, {"text": "Both", "cats": {"neg": 1, "pos": 1}}])


def test_prodigy_counts_only_what_was_accepted():
    options = [{"id": 0, "text": "neg"}, {"id": 1, "text": "pos"}]
    chosen = [
        {"text": text, "options": options, "accept": [int(label == "pos")], "answer": "accept"}
        for text, label in ROWS
    ]
    assert read(as_lines([*chosen, chosen[0] | {"answer": "ignore"}])) == ROWS
    offered = [{"text": text, "label": label, "answer": "accept"} for text, label in ROWS]
    assert read(as_lines([*offered, offered[0] | {"label": "neg", "answer": "reject"}])) == ROWS
    answers = {"pos": "accept", "neg": "reject"}
    one_label = [{"text": text, "label": "GOOD", "answer": answers[c]} for text, c in ROWS]
    assert [label for _, label in read(as_lines(one_label))[:2]] == ["GOOD", "not GOOD"]


CODES = ["StartDate", "Status", "Finished", "ResponseId", "UserLanguage", "Q1", "Q2"]
QUESTIONS = ["Start Date", "Response Type", "Finished", "Response ID", "User Language"]
QUESTIONS += ["Tell us about your visit today.", "Overall?"]
IDS = [json.dumps({"ImportId": code}, separators=",:") for code in CODES]
ANSWERS = [
    ["2026-03-01 12:00:00", ("IP Address", "Spam")[n % 2], n > 1, f"R_{n}aB3dE5f", "ED"[n % 2], *r]
    for n, r in enumerate([*ROWS, ("Seen, not answered", "-99")])
]


@pytest.mark.parametrize(
    "data",
    [
        as_csv([CODES, QUESTIONS, IDS, *ANSWERS]).encode(),
        as_csv([CODES, QUESTIONS, IDS, *ANSWERS], delimiter="\t").encode("utf-16"),
        as_csv([["Spring term"], [], CODES, QUESTIONS, IDS, *ANSWERS]).encode(),
        as_workbook(Sheet0=[CODES, QUESTIONS, *ANSWERS]),
        as_zip({"survey.csv": as_csv([CODES, QUESTIONS, IDS, *ANSWERS])}),
    ],
    ids=["csv", "tsv", "title", "xlsx", "zip"],
)
def test_qualtrics(data):
    assert read(data) == read(data, text_columns="Q1", label_column="Overall?") == ROWS
    assert reading_of(data).label_column == "Q2: Overall?"


@pytest.mark.parametrize(
    ("titles", "own"),
    [
        (["Timestamp", "Total score"], lambda n: [f"3/1/2026 10:0{n}:00", f"{n % 2}.00 / 1"]),
        (["Horodateur"], lambda n: [f"01/03/2026 10:0{n}:00"]),
        (
            ["ID", "Start time", "Completion time", "Email", "Name", "Language"],
            lambda n: [n, *["3/1/26 10:00:00"] * 2, "anonymous", "AB"[n % 2], "ED"[n % 2]],
        ),
    ],
)
def test_forms(titles, own):
    questions = ["Describe your visit in a few words.", "Pick the answer that fits you best."]
    answers = {"pos": "I liked it a lot", "neg": "It was not for me"}
    rows = [(text, answers[label]) for text, label in ROWS]
    table = [titles + questions, *([*own(n), *row] for n, row in enumerate(rows))]
    assert read(as_csv(table)) == rows


@pytest.mark.parametrize(
    "header",
    [
        "Source\tMood\tStory\nd\td\tstring\n\tclass\tmeta include=True\n",
        "Source\tMood\tStory\napp web\tneg pos\ts\nm\tc\tm\n",
        "Source\tMood\tStory\nstring\tdiscrete\tstring\nignore\t\t\n",
        "D#Source\tcD#Mood\tmS#Story\n",
    ],
)
def test_orange(header):
    rows = enumerate([*ROWS, ("Not judged", "?")])
    data = header + "".join(f"{('app', 'web')[n % 2]}\t{c}\t{text}\n" for n, (text, c) in rows)
    reading = reading_of(data, "corpus.tab")
    assert pairs(reading.corpus) == ROWS
    assert (reading.label_column, reading.texts[-1]) == ("Mood", "Not judged")


@pytest.mark.parametrize("separator", ",; \t")
def test_only_a_bare_na_is_missing_in_r(separator):
    rows = [*ROWS, ("Made in, NA, they say\nNA", "NA"), ("Also", "NA")]
    table = [("text", "label"), *rows]
    data = as_csv(table, delimiter=separator, quoting=csv.QUOTE_ALL)
    reading = reading_of(f'{data}"Not judged"{separator}NA\nNA{separator}"pos"\n')
    assert pairs(reading.corpus) == rows
    assert [reason for _, reason in left_out(reading)] == ["no label", "no text"]
    assert reading.texts[-1] == "Not judged"


def test_weka():
    data = (
        "text,class\n'It\\'s 100\\% \\\"good\\\",\\nreally',pos\n'Cold soup',neg\nMeh,?\nOk,'?'\n"
    )
    reading = reading_of(data)
    first = ('It\'s 100% "good",\nreally', "pos")
    assert pairs(reading.corpus) == [first, ("Cold soup", "neg"), ("Ok", "?")]
    assert left_out(reading) == [("line 4", "no label")]


def test_backslashes_that_escape_nothing_stay():
    rows = [*ROWS, ("Saved, in C:\\", "pos"), ('A \\"real\\" \\\\ treat', "pos")]
    assert read(as_csv([("text", "label"), *rows])) == rows


@pytest.mark.parametrize(
    "line",
    ["__label__{1},{0}", "__label__{1}, {0}", "__label__{1} , {0}", '__label__{1},"{0}"',
     "__label__{1};{0}", '"{0}",__label__{1}', "{0}\t__label__{1}", "\"{0}\",['{1}']"],
)  # fmt: skip
@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_labels_lose_their_wrapping(line, name):
    assert read("\n".join(line.format(*row) for row in ROWS), name) == ROWS


def test_the_prefix_marks_the_label_even_if_none_repeats():
    rows = read("__label__a,nice tea\n__label__b,cold soup")
    assert rows == [("nice tea", "a"), ("cold soup", "b")]


def test_two_levels_of_labels():
    trec = (EXPORTS / "trec_questions.label").read_bytes()
    assert read(trec, label_column=1)[0][1] == "NUM"
    fine = reading_of(EXPORTS / "trec_questions.label", label_column="fine label")
    assert fine.labels[:2] == ("NUM:count", "LOC:city")
    rows = [("nice tea here", "pos"), ("cold soup there", "neg")] * 3
    assert read("".join(f"{label}:{text}\n" for text, label in rows), "a.txt") == rows


TEXT_LINES = "\n".join(TEXTS) + "\n"
NUMBERS = "".join(f"{int(label == 'pos')}\n" for label in LABELS)
LABEL_LINES = "\n".join(LABELS)
FROM_ONE = as_csv((1 + (label == "pos"), text) for text, label in ROWS)


@pytest.mark.parametrize(
    ("files", "times"),
    [
        ({"reviews.txt": TEXT_LINES, "labels.txt": LABEL_LINES}, 1),
        ({"a.txt": TEXT_LINES, "b.txt": LABEL_LINES}, 1),
        ({"train.text": TEXT_LINES, "train.labels": NUMBERS, "classes.txt": "neg\npos\n"}, 1),
        ({"x.txt": TEXT_LINES, "y.txt": NUMBERS, "id2label.json": '{"0": "neg", "1": "pos"}'}, 1),
        (
            {f"set/{split}_text.txt": TEXT_LINES for split in ("train", "val", "test")}
            | {f"set/{split}_labels.txt": NUMBERS for split in ("train", "val")}
            | {"set/mapping.txt": "0\tneg\n1\tpos"},
            2,
        ),
        (
            {f"{split}/seq.in": TEXT_LINES for split in ("train", "test")}
            | {f"{split}/seq.out": "O O O\n" * 6 for split in ("train", "test")}
            | {f"{split}/label": LABEL_LINES for split in ("train", "test")},
            2,
        ),
        ({"texts/train.txt": TEXT_LINES, "labels/train.txt": LABEL_LINES}, 1),
        ({"X_train.csv": as_csv(zip(["review", *TEXTS])), "y_train.csv": "0\n" + LABEL_LINES}, 1),
        (
            {
                "test.tsv": as_csv([("id", "tweet"), *enumerate(TEXTS, 10)], delimiter="\t"),
                "test_labels.csv": as_csv(list(enumerate(LABELS, 10))[::-1]),
            },
            1,
        ),
        ({"train.csv": FROM_ONE, "classes.txt": "neg\npos\n"}, 1),
    ],
)
def test_parallel_files(files, times):
    assert read(as_zip(files)) == ROWS * times


def test_parallel_files_keep_in_step_or_are_refused():
    assert read(as_zip({"x.txt": "\n" + TEXT_LINES, "y.txt": "neg\n" + LABEL_LINES})) == ROWS
    with pytest.raises(InputError, match=r"has 6 texts but y\.txt has 7 labels"):
        read(as_zip({"x.txt": TEXT_LINES, "y.txt": "neg\n" + LABEL_LINES}))
    files = {"a/mapping.txt": "0\tneg\n1\tpos", "b/mapping.txt": "0\tham\n1\tspam"}
    for task in "ab":
        files |= {f"{task}/train_text.txt": TEXT_LINES, f"{task}/train_labels.txt": NUMBERS}
    with pytest.raises(InputError, match="several data sets"):
        read(as_zip(files))


@pytest.mark.parametrize("name", ["{}", "{}.txt", "docs/{}.txt"])
def test_a_table_that_lists_the_files(name):
    files = {f"set/docs/{n}.txt": text for n, text in enumerate([*TEXTS, "Not listed"])}
    index = as_csv([("file", "mood"), *((name.format(n), c) for n, c in enumerate(LABELS))])
    reading = reading_of(as_zip(files | {"set/about.csv": index}))
    assert pairs(reading.corpus) == ROWS
    assert left_out(reading) == [("set/docs/6.txt", "not listed in set/about.csv")]


SIGNED = [(text, "1" if label == "pos" else "-1") for text, label in ROWS]
SPLITS = {"train": SIGNED, "test": [("Who knows", "-1"), ("Nobody does", "-1")]}


@pytest.mark.parametrize(
    "data",
    [
        as_zip({f"{split}.tsv": as_csv(rows, delimiter="\t") for split, rows in SPLITS.items()}),
        json.dumps(SPLITS),
        as_csv([("text", "y", "part"), *((*r, split) for split in SPLITS for r in SPLITS[split])]),
    ],
    ids=["files", "JSON", "column"],
)
def test_minus_one_is_no_label_only_where_it_fills_a_split(data):
    reading = reading_of(data)
    assert pairs(reading.corpus) == SIGNED
    assert [reason for _, reason in left_out(reading)] == ["no label"] * 2
    assert "Who knows" in reading.texts


@pytest.mark.parametrize("write", [to_csv, to_xlsx])
@pytest.mark.parametrize(
    "labels",
    [
        ["NA", "pos", "neg", "pos", "neg", "?"],
        ["-1", "1", "1.0", "N/A", "1", "0"],
        ["a#b", "a", "b", "b#a", "[a, b]", "A"],
        ["train", "test"] * 3,
        ["__label__a", "['b']"] * 3,
        [f"This label is a whole sentence, number {n}." for n in range(6)],
    ],
)
def test_our_own_downloads_open_unchanged(write, labels):
    rows = [("--", labels[0]), *zip(TEXTS, labels, strict=True), ("text", "label"), ("Total", "7")]
    assert read(write(["text", "label"], rows)) == rows
