"""What each screen is sent over its socket, on a server that has only the room's routes."""

import json
import re
import sqlite3
import threading
import time
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import pytest
import uvicorn
from starlette.applications import Starlette
from websockets.exceptions import ConnectionClosed

from nbcore import load_sample, train
from nbcore.exercises import KINDS
from nbcore.lessons.question import Question
from nbcore.room import answering, limits, pairing, rooms, steering
from nbcore.room.activities import Fooling, Problem, Vote, Writing
from pages.common.palette import Palette
from pages.common.views.exercises import right_answer
from pages.common.views.reveal import sentence_vote
from pages.room.live.connection import BUSY
from pages.room.live.routes import routes, serving
from tests.support.rooms import VOTE, Lecturer, Screen
from tests.support.servers import free_port

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def address():
    app, port = Starlette(routes=routes(), lifespan=lambda _: serving()), free_port()
    server = uvicorn.Server(
        uvicorn.Config(app, port=port, log_config=None, log_level="error", loop="asyncio")
    )
    thread = threading.Thread(target=server.run)
    thread.start()
    while not server.started:
        assert thread.is_alive()
        time.sleep(0.01)
    yield f"http://127.0.0.1:{port}"
    server.should_exit = True
    thread.join()


class Hall(Lecturer):
    def __init__(self, address):
        super().__init__()
        self.address, self.screens = address, []
        self.wall = self.screen("wall", token=self.secret, address="http://192.0.2.1:8501")
        self.desk = self.screen("desk", token=self.secret)

    def screen(self, role, **hello):
        self.screens.append(Screen(self.address, role, **hello))
        return self.screens[-1]

    def phone(self, **hello):
        return self.screen("phone", **hello or {"ticket": self.room.ticket})

    def settle(self):
        """Until each screen has been sent the room as it is now."""
        self.desk.send("show", wall=self.room.wall)
        for screen in self.screens:
            screen.send("ping")

    def close(self):
        for screen in self.screens:
            screen.socket.close()
        rooms.close(self.secret)


@pytest.fixture
def hall(address):
    with closing(Hall(address)) as hall:
        yield hall


@pytest.mark.parametrize("path", ["join", "desk", "lab/join", "join/"])
def test_a_page_is_one_small_request(address, path):
    with build_opener(ProxyHandler({})).open(f"{address}/{path}") as response:
        page, policy = response.read(), response.headers["Content-Security-Policy"]
    assert 5_000 < len(page) < 25_000
    assert re.findall(rb'(?:src|href)="(?!data:)|url\(|@import', page) == []
    assert policy.startswith("default-src 'none'")
    assert ("frame-ancestors 'none'" in policy) == ("desk" in path)
    assert (b"goes to the lecturer" in page) == ("join" in path)


def test_a_code_is_taken_as_people_type_it(hall):
    code = hall.room.code
    phone = hall.phone(code=f" {code[:3].lower()} - {code[3:]}")
    assert phone.first["ticket"] == hall.room.ticket
    assert f"{code[:3]} {code[3:]}" in hall.wall.until("1 student joined").words
    assert "No room has that code" in hall.phone(code="AAAAAA").ended


def test_the_qr_code_goes_round_the_line_of_typed_codes(hall, monkeypatch):
    monkeypatch.setattr(limits, "CODES_WAITING", 0)
    right, wrong = (hall.phone(code=code).first for code in (hall.room.code, "AAAAAA"))
    assert right == wrong == {"busy": BUSY}
    assert "You are in" in hall.phone().words


def test_the_tally_is_hidden_until_it_is_shown_and_rounds_stand_side_by_side(hall):
    vote, phones = hall.start(), [hall.phone() for _ in range(3)]
    for phone, choice in zip(phones, "001", strict=True):
        phone.answer(vote, choice)
    hall.desk.until("spam 2 67% B ham ✓ 1 33%").until("The class is divided")
    hall.desk.send("again", activity=vote, to=2)
    for phone in phones:
        phone.until("Answer again").answer(vote, 1, round=2)
    hall.wall.until("Talk it over").until("3 of 3 answered")
    assert "tally" not in re.findall(r'class=\\"(\w+)', hall.wall.heard)
    hall.wall.send("tally", activity=vote, to=2)
    assert "First round Second round A spam 2 67% 0 0% B ham 1 33% 3 100%" in hall.wall.words
    hall.wall.send("reveal", activity=vote, to=1)
    phones[0].until("✓ Right. Because of the prior.")


def test_a_question_without_choices_shows_numbers_and_keeps_words_for_the_lecturer(hall):
    asked = hall.start(Vote(Question("What chance?")))
    for answer in ["1/4", "25%", "0,25", "Rude", "rude", *range(2, 8)]:
        assert hall.phone().answer(asked, answer) is None
    hall.desk.until("25% 3 27% rude 2 18%")
    hall.wall.send("tally", activity=asked, to=1)
    assert "25% 3 27% In words, for the lecturer 2 18%" in hall.wall.words
    assert "Other answers 2 18%" in hall.wall.words
    assert "rude" not in hall.wall.heard.lower()


def test_which_choice_is_right_makes_no_difference_until_the_reveal(hall):
    phone, seen = hall.phone(), []
    for right in (0, 1):
        question = Question("Which?", ("a", "b"), right, f"It is {right}.")
        vote = hall.start(Vote(question))
        hall(steering.set_cue, steering.Cue("A step", f"Note {right}", question, True))
        phone.answer(vote, 0)
        hall.wall.send("tally", activity=vote, to=1)
        hall.settle()
        views = json.dumps([phone.view, hall.wall.view])
        seen.append(re.sub(rf"(activity\D+){vote}", r"\1", views))
        assert f"Note {right}" in hall.desk.words
        assert f"It is {right}." in hall.desk.words
    assert seen[0] == seen[1]


def test_the_models_answer_comes_word_by_word(hall):
    why = train(load_sample("slp3")).explain("predictable with no fun")
    phone, vote = hall.phone(), hall.start(sentence_vote(why, Palette(why.classes)))
    for step, bar in enumerate(["prior −0.405", "predictable −0.534", "with", "no −0.534"], 1):
        hall.wall.send("reveal", activity=vote, to=step)
        assert bar in hall.wall.words
    hall.settle()
    assert not any(part in phone.heard + hall.wall.heard for part in ("0.852", "65.1"))
    hall.wall.send("reveal", activity=vote, to=6)
    assert "fun +0.852 total −0.621 65.1% negative" in hall.wall.words
    phone.until("The model says negative, at 65.1%.")


QUICK = ("tokens", "likelihood", "fool")  # one of each type


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=[pytest.mark.long] * (kind not in QUICK)) for kind in KINDS]
)
def test_an_exercise_keeps_its_seed_and_solution_until_the_reveal(hall, kind):
    problem = Problem(kind, seed=918273645)
    phone, asked, task = hall.phone(), hall.start(problem), problem.task
    slip, value = getattr(task, "slips", [(None, "no")])[0]
    typed = " ".join(value) if isinstance(value, list) else str(value)
    assert phone.answer(asked, typed) is None
    hall.wall.send("tally", activity=asked, to=1)
    title = slip.title if slip else "A condition missed"
    assert f"Right 0 0% {title} 1 100%" in hall.wall.words
    hall.settle()
    assert not any(word in phone.heard + hall.wall.heard for word in ("answer is", "of many"))
    assert title not in phone.heard
    hall.wall.send("open", activity=asked, opened=slip.name if slip else "wrong")
    for screen in (hall.wall, phone.until(slip.lesson if slip else "Not yet")):
        assert right_answer(task) in screen.words
        assert not slip or slip.lesson in screen.words
        assert "918273645" not in screen.heard


@pytest.mark.parametrize("content", [Writing(("a", "b")), Fooling(("x", "y"), ("a", "b"))])
def test_only_the_desk_sees_a_sentence_before_it_is_approved(hall, content):
    asked, author, other = hall.start(content), hall.phone(), hall.phone()
    author.send("name", name="Nickname")
    for text, label in [("zebra", "a"), ("quagga", "b"), ("rude", "b")]:
        author.send("write", activity=asked, text=text, label=label)
    zebra, quagga, rude = (text.id for text in hall.room.texts)
    hall.desk.until("rude b · Nickname").send("decide", texts=[rude], status="declined")
    hall.settle()
    assert "zebra" not in hall.wall.heard
    hall.desk.send("decide", texts=[zebra, quagga], status="approved")
    assert 'class="bar' in hall.wall.until("quagga").view["wall"]
    hall.desk.send("decide", texts=[zebra], status="declined")
    hall.settle()
    assert "zebra" not in hall.wall.words
    assert not any(word in hall.wall.heard + other.heard for word in ("rude", "Nickname"))


def test_text_stays_text_on_every_screen(hall):
    phone, label = hall.phone(), "<img src=y>"
    phone.send("name", name=MARKUP)
    hall(steering.set_cue, steering.Cue(MARKUP, MARKUP, Question(MARKUP)))
    for content in (Writing((label, "b")), Fooling((MARKUP, "y"), (label, "b"))):
        asked = hall.start(content)
        for text, name in [(MARKUP, label), ("other", "b")]:
            phone.send("write", activity=asked, text=text, label=name)
        hall.approve()
        hall.settle()
    why = train(hall.room.corpus).explain(MARKUP)
    for vote in (
        sentence_vote(why, Palette(why.classes)),
        Vote(Question(*[MARKUP, (MARKUP, "b")])),
    ):
        hall.wall.send("reveal", activity=hall.start(vote), to=99)
        hall.settle()
    for screen in hall.screens:
        assert "&lt;img src=x" in screen.heard
        assert "<img src=" not in screen.heard


def test_only_the_secret_steers(hall):
    vote, phone, room = hall.start(), hall.phone(), hall.room
    for message in ({"do": "reveal", "activity": vote, "to": 1}, {"do": "show", "wall": ""}):
        assert "did not understand" in phone.send(**message)
    assert not hall.room.activity.revealed
    assert not any(hall.secret in screen.heard for screen in hall.screens)
    for token in (phone.token, room.ticket, rooms.hashed(hall.secret)):
        assert hall.screen("wall", token=token, address="").ended
        assert hall.screen("desk", token=token, code=room.code).ended


def test_a_phone_pairs_once_and_only_when_the_laptop_confirms(hall):
    vote = hall.start()
    hall(pairing.begin)
    code = hall.room.pairing.code
    student = hall.screen("desk", code=code)  # quicker than the lecturer
    assert "used" in hall.screen("desk", code=code).ended
    assert student.send("reveal", activity=vote, to=1)
    hall(pairing.begin)
    assert "not paired" in student.until_ended()
    assert VOTE.question.answer not in student.heard

    own = hall.screen("desk", code=hall.room.pairing.code)
    hall(pairing.confirm, own.words[-4:])
    assert own.until(VOTE.question.answer).send("tally", activity=vote, to=1) is None
    assert VOTE.question.answer in hall.screen("desk", token=own.token).words  # after a reload
    hall(pairing.unpair)
    assert "not paired" in own.until_ended()
    assert hall.secret not in own.heard


def test_a_pairing_code_runs_out(hall, monkeypatch):
    monkeypatch.setattr(limits, "PAIRING_MINUTES", 0)
    monkeypatch.setattr(rooms, "new_code", lambda length: "B" * length)
    hall(pairing.begin)
    assert "too old" in hall.screen("desk", code="BBBBBBBB").ended


@pytest.mark.parametrize(
    "frame",
    [
        "",
        "[]",
        "{",
        b"\x00",
        "[" * 3000,
        '{"id": NaN}',
        '{"id": 1%s}' % ("0" * 30),
        "{}" + " " * 4000,
    ],
    ids=range(8),
)
def test_nonsense_ends_that_connection_alone_and_is_not_logged(hall, caplog, frame):
    phone, other = hall.phone(), hall.phone()
    phone.socket.send(frame)
    assert "did not understand" in phone.until_ended()
    assert other.answer(hall.start(), 0) is None
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def test_a_failed_commit_is_not_acknowledged(hall, monkeypatch, caplog):
    def fail(db, *_):
        db.execute("UPDATE members SET name = 'half done'")
        raise sqlite3.OperationalError("disk full")

    phone = hall.phone()
    monkeypatch.setattr(answering, "answer", fail)
    with pytest.raises(ConnectionClosed):
        phone.answer(hall.start(), 0)
    assert "OperationalError" in caplog.text
    assert hall.phone(token=phone.token, ticket=hall.room.ticket).first["name"] == ""


def test_a_fault_is_reported_without_the_text_that_met_it(hall, monkeypatch, caplog):
    monkeypatch.setattr(answering, "give_name", lambda *given: int(given[-1]))
    phone = hall.phone()
    assert "a fault in the app" in phone.send("name", name=MARKUP)
    assert "ValueError" in caplog.text and MARKUP not in caplog.text
    assert phone.answer(hall.start(), 0) is None


def test_half_an_emoji_costs_only_itself(hall):
    asked = hall.start(Writing(("a", "b")))
    assert hall.phone().send("write", activity=asked, text="fun\x00 \ud83d", label="a") is None
    assert hall.room.texts[0].text == "fun ?"


def test_a_hasty_phone_is_slowed_but_loses_nothing(hall, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 1)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 10)
    phone, start = hall.phone(), time.monotonic()
    assert [phone.send("ping") for _ in range(5)] == [None] * 5
    assert time.monotonic() - start >= 0.39  # a busy machine can only make it longer


def test_a_vote_is_not_told_to_the_other_phones(hall):
    vote, voter, other = hall.start(), hall.phone(), hall.phone()
    voter.answer(vote, 0)
    other.send("ping")
    assert other.heard.count('"view"') == 1


def test_closing_tells_every_screen(address):
    hall = Hall(address)
    hall.phone()
    rooms.close(hall.secret)
    assert [screen.until_ended() for screen in hall.screens] == [rooms.CLOSED] * 3
