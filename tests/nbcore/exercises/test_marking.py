import io
import json
import re
import zipfile

import pytest

from nbcore import InputError
from nbcore.exercises import EXERCISES, Progress, draw, read_hand_in, write_hand_in
from nbcore.exercises.marking import mark_columns, mark_files, marks_table, slips_table
from nbcore.exercises.slips import Slip
from pages.common.views.exercises import right_answer, written
from pages.practice.worksheets import booklet, variants
from tests.support.servers import ROOT

STORED = (ROOT / "tests" / "inputs" / "hand_in_v1.json").read_bytes()


def edited(**changes):
    return json.dumps(json.loads(STORED) | changes).encode()


def one_round(answers, kind="prior"):
    return {kind: [{"answers": answers, "hint": False, "solution": False}]}


def tried(progress, kind, *slips):
    """Each slip in turn; None gives the right answer."""
    task, now = progress.current(kind)
    for slip in slips:
        now.answer(task, written(dict(task.slips)[slip]) if slip else right_answer(task))
    return progress


def marked(*files):
    done = [one for one, _ in mark_files(files)]
    rows = [dict(zip(mark_columns(), row, strict=True)) for row in marks_table(done)]
    return {row["File"]: row for row in rows}, slips_table(done)


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return output.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stored_hand_in_gets_the_marks_that_it_always_got(encoding):
    rows, slips = marked(("a.json", STORED.decode().encode(encoding)))
    row = list(rows["a.json"].values())
    assert row[:10] == ["Student A", 15, 13, 2, 12, 2, "No smoothing", "", 4821907, "a.json"]
    assert row[10:] == [1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, None, 1, 0, 1]
    assert slips == [
        ["No smoothing", 1, 2, "A smoothed likelihood, A class's score"],
        ["The prior forgotten", 1, 1, "The posterior"],
        ["The wrong log base", 1, 1, "IDF"],
    ]
    assert json.loads(write_hand_in(read_hand_in(STORED))) == json.loads(STORED)


def test_marks_come_from_the_seed_and_the_answers_alone():
    rows, _ = marked(
        ("claims.json", edited(mark=18, work=one_round(["right", "1e99999"]))),
        ("borrowed.json", edited(name="Student B", seed=5)),
    )
    assert rows["claims.json"]["Mark out of 18"] == 0
    assert rows["borrowed.json"]["Mark out of 18"] <= 4


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (STORED[:300], "cut short"),
        (b"", "not a hand-in"),
        (b"%PDF-1.7 \xff\xfe", "not a hand-in"),
        (b"[" * 100_000, "not a hand-in"),
        (b"[1]", "not a hand-in"),
        (b" " * 3_000_000, "too large"),
        (edited(version=2), "newer version"),
        (edited(version="1"), "its version"),
        (edited(seed=-1), "its seed"),
        (edited(seed=1.5), "its seed"),
        (edited(name=None), "its name"),
        (edited(work={"essay": []}), "list of exercises"),
        (edited(work={"prior": []}), "The prior"),
        (edited(work={"prior": [3]}), "The prior"),
        (edited(work=one_round([0.5])), "The prior"),
        (edited(work=one_round(["1"] * 11)), "The prior"),
        (edited(work=one_round(["fun " * 99], "fool")), "Fool the model"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_named_and_the_rest_are_marked(data, message):
    rows, _ = marked(("bad.json", data), ("good.json", edited(work=one_round([]))))
    assert message in rows["bad.json"]["Note"]
    assert [row["Mark out of 18"] for row in rows.values()] == [0, None]


def test_copies_and_earlier_saves_count_once():
    progress = tried(Progress(1, "Student A"), "prior", Slip.ODDS)
    early, late = write_hand_in(progress), write_hand_in(tried(progress, "prior", None))
    rows, slips = marked(
        ("early", early),
        ("late", late),
        ("late (1)", late),
        ("friend", late.replace(b"Student A", b"Student B")),
        ("namesake", write_hand_in(Progress(2, "student  a"))),
    )
    assert {file: (row["Mark out of 18"], row["Note"]) for file, row in rows.items()} == {
        "late": (1, "Same seed as friend. Same name as namesake."),
        "friend": (1, "Same seed as late."),
        "namesake": (0, "Same name as late."),
        "early": (None, "An earlier save of late: not counted again."),
        "late (1)": (None, "A copy of late: not counted again."),
    }
    assert slips == [["Odds for a probability", 2, 2, "The prior"]]


def test_different_work_under_one_name_is_never_set_aside():
    files = [(k, write_hand_in(tried(Progress(1, "A"), k, None))) for k in ("prior", "idf")]
    assert [row["Mark out of 18"] for row in marked(*files)[0].values()] == [1, 1]


def test_a_hundred_hand_ins_in_a_zip():
    def student(n):
        slips = [Slip.NO_SMOOTHING] * (n < 60) + [Slip.ONE_VOCABULARY] * (n < 25) + [None] * (n % 2)
        return write_hand_in(tried(Progress(n, f"Student {n}"), "likelihood", *slips))

    files = {f"{n}/hand-in.json": student(n) for n in range(100)} | {"__MACOSX/._a": b"\0"}
    rows, slips = marked(("class.zip", zipped(files)), ("cut.zip", zipped(files)[:500]))
    assert "damaged" in rows.pop("cut.zip")["Note"]
    assert [rows[f"class.zip/{n}/hand-in.json"]["Exercises"] for n in range(100)] == [0, 1] * 50
    assert len(rows) == 100
    assert [row[:2] for row in slips] == [["No smoothing", 60], ["One class's vocabulary", 25]]
    with pytest.raises(InputError, match="over 1,000 files"):
        marked(*[("a", b"")] * 1001)


def test_a_question_closes_after_ten_tries_and_another_can_earn_the_mark():
    progress = Progress(1)
    task, now = progress.current("prior")
    for guess in range(200, 220):
        now.answer(task, str(guess))
    assert (len(now.answers), now.solution) == (10, True)
    assert tried(progress, "prior", None).mark("prior") == 0
    progress.another("prior")
    assert tried(progress, "prior", None).mark("prior") == 1


def test_carrying_on_loses_no_mark():
    here = tried(tried(Progress(1), "prior", None), "idf", Slip.NO_LOG, Slip.UPSIDE_DOWN)
    here.take_in(tried(tried(Progress(1, "A"), "idf", None), "prior", Slip.ODDS, Slip.OTHER_CLASS))
    assert (here.name, here.mark("prior"), here.mark("idf")) == ("A", 1, 1)


def test_worksheets_are_one_file_with_the_keys_last():
    page = booklet(list(variants(range(5, 8), list(EXERCISES)))).decode()
    titles = [
        f"{what}, seed {n}" for what in ("Naive Bayes worksheet", "Answer key") for n in "567"
    ]
    assert re.findall("<h1>(.*?)</h1>", page) == titles
    assert not re.search(r"<script|<link|src=|url\(|@import|https?:", page)
    sheet, key = (page.split("<h1>")[place] for place in (2, 5))
    assert all(draw(kind, 6).question in sheet for kind in EXERCISES)
    assert all(f"<b>{right_answer(draw(kind, 6))}</b>" in key for kind in EXERCISES)
    assert right_answer(draw("likelihood", 6)) not in sheet
