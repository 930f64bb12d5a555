"""The lesson file: what is saved opens whole, and a fault is refused with its place."""

import random
from dataclasses import replace

import pytest

from nbcore import Corpus, InputError, Recipe
from nbcore.lessons.file import READY, read_lesson, write_lesson
from nbcore.lessons.lesson import Lesson, OwnCorpus, Step
from nbcore.lessons.question import Question
from pages.common.lessons.views import NAMES
from tests.support.servers import ROOT

STORED = (ROOT / "tests" / "inputs" / "lesson_v1.toml").read_text(encoding="utf-8")


def read(text):
    return read_lesson(text.encode(), NAMES)


def test_a_stored_file_of_version_1_opens_whole():
    lesson = read(STORED)
    first, second = lesson.steps
    assert (lesson.title, lesson.minutes) == ("Soups & “scores”", 8)
    assert (first.page, first.corpus, first.text) == ("predict", "canteen.csv", "cold soup")
    assert first.hold and first.settings == Recipe(alpha=0.5, ngram_range=(1, 2))
    assert first.question == Question(
        "Which class is it?", ("yum", "yuck"), 1, "“Cold” was never praise."
    )
    assert (second.view, second.selected, second.question) == ("One likelihood", "word:fun", None)
    own = lesson.corpora["canteen.csv"]
    assert own.corpus.texts[1:3] == ("很好吃 😀", "cold soup\nagain")
    assert (own.corpus.labels, own.positive) == (("yum", "yum", "yuck", "yuck"), "yum")
    assert write_lesson(lesson).decode() == STORED


def test_a_file_that_notepad_saved_opens():
    assert read("\ufeff" + STORED.replace("\n", "\r\n")) == read(STORED)


@pytest.mark.parametrize("file", sorted(READY.glob("*.toml")), ids=lambda file: file.stem)
def test_the_ready_lessons_are_in_the_same_format(file):
    lesson = read_lesson(file.read_bytes(), NAMES)
    assert read_lesson(write_lesson(lesson), NAMES) == lesson
    assert file.stem == f"{lesson.minutes}-minute"


@pytest.mark.parametrize(
    "awkward", ['"""', "\\", "a\r\nb", "\0\x1b\x7f", "]]\n[[steps]]", " x = 1 ", "𝔞.b", "007"]
)
def test_any_text_comes_back(awkward):
    text = f"<{awkward}>"
    step = Step(
        **dict.fromkeys(["title", "corpus", "text", "point", "selected"], text),
        page="predict",
        settings=Recipe(dropped=(text,), prior_class=text, prior=0.0),
        question=Question(text, ("no", text), 1, text),
    )
    own = OwnCorpus(Corpus([awkward, ""], [text, "b"], unscored=[1]))
    lesson = Lesson(text, (step, Step(title="x", page="data")), {text: own})
    assert read_lesson(write_lesson(lesson), NAMES) == lesson


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "newer version"),
        ("version = 1", 'version = "1"', "“version” must be a whole number"),
        ('format = "nblab-lesson"', "", "not a lesson"),
        ('"training"', '"trainig"', "Step 2: There is no page called 'trainig'. Is it 'training'"),
        ('"One likelihood"', '".opened > b"', "Step 2: There is no view of training"),
        ("hold = true", "run = 'ls'", "Step 1: There is no field called 'run'"),
        ("hold = true", "hold = 1", "Step 1: “hold” must be true or false"),
        ("minutes = 3", "minutes = -3", "Step 2: “minutes” must be from 1"),
        ('title = "One fraction"', "", "Step 2: “title” is missing"),
        ("alpha = 0.5", "alpha = nan", "Step 1: alpha must be a number"),
        ("settings.alpha", "settings.__class__", "Step 1: There is no setting"),
        ('right = "yuck"', 'right = "meh"', "Step 1: The right answer, 'meh', is not"),
        ('    "yum",\n', "", "Step 1: Give from 2 to 8 choices"),
        ('    "yum",\n', "    1,\n", "Step 1: Each choice must be text"),
        ('    "yum",\n', '    "yuck",\n', "Step 1: Two choices are the same"),
        ('"slp3"', '"../../secrets"', "Step 2: There is no corpus called"),
        ('"no fun"', f'"{"x" * 5001}"', "Step 2: The text has 5,001 characters"),
        ('"no fun"', '"no fun', "Step 2, line 34"),
        ('"yum", "很', '"很', "The corpus 'canteen.csv': Row 2 must be"),
        ('positive = "yum"', 'positive = "good"', "'canteen.csv': There is no class"),
        ('positive = "yum"', "unscored = [4]", "'canteen.csv': “unscored” must list rows"),
        ('corpora."canteen.csv"', "corpora.tiny", "name of its own"),
        ("hold = true", "a." * 200_000 + "a = 1", "not a lesson"),
        ("hold = true", "a = " + "[" * 200_000, "not a lesson"),
        (
            "[corpora",
            '[[steps]]\ntitle = "x"\npage = "data"\n' * 99 + "[corpora",
            "up to 100 steps",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_file_is_refused_with_the_step_and_the_cause(old, new, message):
    assert old in STORED
    with pytest.raises(InputError, match=message):
        read(STORED.replace(old, new))


def test_no_damage_gives_any_other_error():
    chance, refused = random.Random(0), 0
    values = ["1", "1.5", "true", '""', "[]", "[1]", "[[]]", "{}", "{a = 1}", "2020-01-01"]
    for _ in range(1500):
        lines = STORED.splitlines()
        at = chance.randrange(len(lines))
        name = lines[at].partition("=")[0]
        lines[at] = chance.choice([f"{name}= {chance.choice(values)}", "", chance.choice(lines)])
        try:
            read("\n".join(lines))
        except InputError:
            refused += 1
    assert 500 < refused < 1500
    for other in (b"", b"\xff\xfe", b"text,label\na,b", b'{"format": "nblab-hand-in"}'):
        with pytest.raises(InputError, match="not a lesson"):
            read_lesson(other, NAMES)


def test_a_corpus_goes_with_its_last_step_and_keeps_one_name():
    lesson = read(STORED)
    own = lesson.corpora["canteen.csv"]
    assert lesson.with_change(0, lesson.steps[0], 1).corpora == lesson.without(1).corpora != {}
    assert lesson.without(0).corpora == {}
    assert lesson.name_for(own, "renamed") == "canteen.csv"
    assert lesson.name_for(replace(own, positive="yuck"), "canteen.csv") == "canteen.csv 2"
    assert lesson.name_for(replace(own, positive=None), "tiny") == "tiny 2"
