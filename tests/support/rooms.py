"""Rooms without the lecturer's page, and screens without a browser."""

import html
import json
import re
import secrets

from websockets.sync.client import connect

from nbcore.lessons.question import Question
from nbcore.room import answering, database, rooms, steering
from nbcore.room.activities import Vote
from nbcore.room.snapshot import snapshot

PATIENCE = 60
VOTE = Vote(Question("Spam or not?", ("spam", "ham", "neither"), 1, "Because of the prior."))


class Lecturer:
    """Opens a room in the database that NBLAB_ROOMS names, unless it is given one's secret."""

    def __init__(self, secret=None):
        with database.opened() as db:
            self.secret = secret or rooms.open_room(db)

    def __call__(self, act, *arguments):
        with database.opened() as db:
            return act(db, rooms.by_secret(db, self.secret), *arguments)

    @property
    def room(self):
        return self(snapshot)

    def student(self, token=None):
        """`student(act, *arguments)` does one of `answering`'s acts."""
        member, _ = self(answering.join, token or secrets.token_hex(16))
        return lambda act, *arguments: self(act, member, *arguments)

    def approve(self, status=steering.APPROVED):
        waiting = [text.id for text in self.room.texts if text.status == steering.WAITING]
        self(steering.decide, waiting, status)

    def start(self, content=VOTE):
        self(steering.start, content)
        return self.room.activity.id


class Screen:
    """`heard` is all that the server has ever sent it."""

    def __init__(self, server, role="phone", /, token=None, **hello):
        self.token = token or secrets.token_hex(16)
        url = f"{server.replace('http', 'ws', 1)}/room-socket"
        self.socket = connect(url, proxy=None, open_timeout=PATIENCE, max_queue=None).__enter__()
        self.heard, self.view, self.ended, self.sent = "", {}, None, 0
        self.socket.send(json.dumps({"as": role, "token": self.token, **hello}))
        self.first = self.receive()

    def receive(self):
        frame = self.socket.recv(PATIENCE)
        self.heard += frame
        said = json.loads(frame)
        self.view, self.ended = said.get("view", self.view), said.get("ended")
        return said

    @property
    def words(self):
        markup = " ".join(part for part in self.view.values() if isinstance(part, str))
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())

    def until(self, words):
        while words not in self.words:
            assert not self.ended, self.ended
            self.receive()
        return self

    def until_ended(self):
        while not self.ended:
            self.receive()
        return self.ended

    def send(self, do, **fields):
        """Waits for the acknowledgement, and gives its error if it has one."""
        self.sent += 1
        self.socket.send(json.dumps({"do": do, "id": self.sent, **fields}))
        while True:
            for done in self.receive().get("done", []):
                if done["id"] == self.sent:
                    return done.get("error")

    def answer(self, activity, answer, round=1):
        return self.send("answer", activity=activity, round=round, answer=str(answer))


def stored_bytes(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())
