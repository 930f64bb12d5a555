import csv
import io

import pytest

from nbcore import InputError
from nbcore.exercises import EXERCISES
from nbcore.lessons.question import Question
from nbcore.room import limits, steering
from nbcore.room.activities import Fooling, Problem, Vote, Writing
from nbcore.room.answering import answer, give_name, join, write
from nbcore.room.export import answers_csv
from tests.support.rooms import VOTE, Lecturer

LABELS = Writing(("good", "bad"))


@pytest.fixture
def lecturer(own_rooms):
    return Lecturer()


def test_a_browser_joins_once_and_its_last_answer_counts_once(lecturer):
    vote = lecturer.start()
    for choice in "0011":
        lecturer.student("the same browser")(answer, vote, 1, choice)
    assert (lecturer.room.members, lecturer.room.tallies) == (1, [{"1": 1}])


def test_the_tally_fixes_answers_but_lets_latecomers_in(lecturer):
    vote, early = lecturer.start(), lecturer.student()
    early(answer, vote, 1, "0")
    lecturer(steering.tally, vote, 1)
    early(answer, vote, 1, "0")  # sent again after a lost acknowledgement
    with pytest.raises(InputError, match="your first answer stands"):
        early(answer, vote, 1, "1")
    lecturer.student()(answer, vote, 1, "2")
    assert lecturer.room.tallies == [{"0": 1, "2": 1}]


def test_a_sleeping_phones_answer_goes_to_the_round_and_question_it_was_for(lecturer):
    vote, sleeper = lecturer.start(), lecturer.student()
    lecturer(steering.again, vote, 2)
    sleeper(answer, vote, 1, "0")
    assert lecturer.room.tallies == [{"0": 1}, {}]
    lecturer.start(LABELS)
    sleeper(answer, vote, 2, "1")
    assert [(row["round"], row["answer"]) for row in table(lecturer)] == [
        ("1", "spam"),
        ("2", "ham"),
    ]


def test_nothing_counts_after_the_reveal(lecturer):
    vote = lecturer.start()
    lecturer(steering.reveal, vote, 1)
    lecturer(steering.reveal, vote, 0)
    lecturer(steering.again, vote, 2)
    with pytest.raises(InputError, match="not counted"):
        lecturer.student()(answer, vote, 1, "1")
    assert lecturer.room.tallies == [{}]


def test_steering_twice_is_steering_once(lecturer):
    vote = lecturer.start()
    assert lecturer.start() == vote
    for _ in range(2):
        lecturer(steering.again, vote, 2)
        lecturer(steering.tally, vote, 1)  # a late press, meant for the first round
        lecturer(steering.press, "PageDown", 1)
    room = lecturer.room
    assert (room.activity.round, room.activity.tallied, room.presses) == (2, False, 1)
    assert lecturer.start(Problem("prior")) == lecturer.start(Problem("prior"))


def test_rooms_cannot_reach_into_each_other(lecturer):
    other, writing = Lecturer(), lecturer.start(LABELS)
    lecturer.student()(write, writing, "mine", "good")
    with pytest.raises(InputError, match="not asked"):
        other.student()(write, writing, "theirs", "good")
    with pytest.raises(InputError, match="no such activity"):
        other(steering.reveal, writing, 1)
    other(steering.decide, [lecturer.room.texts[0].id], steering.APPROVED)
    assert len(lecturer.room.corpus) == 0


@pytest.mark.parametrize("kind", EXERCISES)
def test_answers_are_counted_by_slip(lecturer, kind):
    def typed(value):
        return " ".join(value) if isinstance(value, list) else repr(value)

    problem = Problem(kind, seed=3)
    asked, task = lecturer.start(problem), problem.task
    for value in [task.answer, task.answer, *(value for _, value in task.slips)]:
        lecturer.student()(answer, asked, 1, typed(value if kind == "tokens" else float(value)))
    (tally,) = lecturer.room.tallies
    assert tally.pop("right") == 2
    assert sorted(tally.elements()) == sorted(slip.name for slip, _ in task.slips)


def test_what_cannot_be_read_is_no_answer(lecturer):
    with pytest.raises(InputError, match="one number"):
        lecturer.student()(answer, lecturer.start(Problem("prior")), 1, "dunno")
    for wrong in ("3", "-1", "one"):
        with pytest.raises(InputError, match="not one of the choices"):
            lecturer.student()(answer, lecturer.start(), 1, wrong)


def test_the_corpus_is_what_was_approved(lecturer):
    writing, student = lecturer.start(LABELS), lecturer.student()
    for text, label in [("fine", "bad"), (" fine ", "good"), ("dull", "bad")]:
        student(write, writing, text, label)
    assert len(lecturer.room.corpus) == 0
    lecturer.approve()
    student(write, writing, "fine", "bad")  # too late to change what was approved
    student(write, writing, "rude", "bad")
    lecturer.approve(steering.DECLINED)
    lecturer.start()
    assert lecturer.start(LABELS) == writing
    corpus = lecturer.room.corpus
    assert (corpus.texts, corpus.labels) == (("fine", "dull"), ("good", "bad"))


def test_a_sentence_fools_the_model_if_the_verdict_is_another_label(lecturer):
    fooling = lecturer.start(Fooling(("fine", "dull"), ("good", "bad")))
    student = lecturer.student()
    for text in ("not fine", "dull", "unheard of"):
        student(write, fooling, text, "bad")
    told = [(text.verdict, text.fools) for text in lecturer.room.texts]
    assert told == [("good", True), ("bad", False), (None, False)]


def table(lecturer):
    return list(csv.DictReader(io.StringIO(lecturer(answers_csv).decode("utf-8-sig"))))


def test_the_csv_has_every_answer_and_runs_nothing(lecturer):
    nameless, named, problem = lecturer.student(), lecturer.student(), Problem("prior", seed=1)
    named(give_name, "=cmd()")
    nameless(answer, lecturer.start(), 1, "1")
    slip, value = problem.task.slips[0]
    named(answer, lecturer.start(problem), 1, str(value))
    named(write, lecturer.start(LABELS), "@SUM(A1)", "good")
    columns = ("kind", "student", "name", "answer", "result", "slip", "label")
    assert [tuple(row[name] for name in columns) for row in table(lecturer)] == [
        ("vote", "1", "", "ham", "right", "", ""),
        ("exercise", "2", "'=cmd()", str(value), "wrong", slip.title, ""),
        ("corpus", "2", "'=cmd()", "'@SUM(A1)", "waiting", "", "good"),
    ]


def test_a_sentence_reads_the_same_to_the_lecturer_and_to_the_model(lecturer):
    writing, student = lecturer.start(LABELS), lecturer.student()
    for text in ("so \N{RIGHT-TO-LEFT OVERRIDE}rude", "فيلم رائع"):
        student(write, writing, text, "good")
    assert [each.text for each in lecturer.room.texts] == ["so rude", "فيلم رائع"]


def test_lengths_are_limited(lecturer):
    writing, student = lecturer.start(LABELS), lecturer.student()
    student(write, writing, "x" * limits.TEXT, "good")
    for act in (
        lambda: student(write, writing, "x" * (limits.TEXT + 1), "good"),
        lambda: student(give_name, "x" * (limits.NAME + 1)),
        lambda: Vote(VOTE.question, "x" * (limits.QUESTION + 1)),
        lambda: Vote(Question("?", ("a", "x" * (limits.TEXT + 1)))),
    ):
        with pytest.raises(InputError, match="the limit is"):
            act()


@pytest.mark.parametrize("labels", [(), ("a",), ("a", "a"), tuple("abcdefghi")])
def test_a_corpus_needs_a_few_different_labels(labels):
    with pytest.raises(InputError, match="2 to 8 different"):
        Writing(labels)


def test_numbers_are_limited(lecturer, monkeypatch):
    for name, most in {"ROOMS": 1, "MEMBERS": 2, "TEXTS_EACH": 2, "TEXTS": 3}.items():
        monkeypatch.setattr(limits, name, most)
    monkeypatch.setattr(limits, "ACTIVITIES", 1)
    writing, first, second = lecturer.start(LABELS), lecturer.student("a"), lecturer.student("b")
    for student, text in [(first, "1"), (first, "2"), (first, "2"), (second, "3")]:
        student(write, writing, text, "good")
    refusals = {
        "rooms open already": Lecturer,
        "is full": lecturer.student,
        "You have sent 2": lambda: first(write, writing, "4", "good"),
        "The room has 3": lambda: second(write, writing, "4", "good"),
        "Open another": lecturer.start,
    }
    for message, act in refusals.items():
        with pytest.raises(InputError, match=message):
            act()
    assert lecturer(join, "a") == (1, "")  # a full room still knows its own


def test_a_slow_page_learns_each_key_of_the_private_screen(lecturer):
    for count, key in enumerate(["PageDown"] * 30 + ["PageUp", "a"], start=1):
        lecturer(steering.press, key, count)
    assert lecturer.room.press.split()[-3:] == ["PageDown", "PageUp", "a"]
