"""How much a room takes. docs/hosting.md lists the same figures."""

import re

from nbcore.errors import InputError

LIFE_HOURS = 24  # after the lecturer last started something
PAIRING_MINUTES = 5
ROOMS = 50
MEMBERS = 2_000
ACTIVITIES = 500
ROUNDS = 3
CHOICES = 8  # of a vote, and labels of the class's corpus
TEXTS_EACH, TEXTS = 20, 5_000  # from one student in one activity; in a room
NAME, TEXT, QUESTION = 40, 200, 1_000  # characters
MESSAGE = 4_000  # characters of JSON
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 20, 2  # from one student
MISSES_AT_ONCE, MISSES_A_SECOND, CODES_WAITING = 200, 20, 300  # typed codes, in one process

# Control characters; changes of direction, with which a word could be approved backwards and
# then be drawn forwards; and halves of surrogate pairs, which no file can hold.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str, most: int, what: str) -> str:
    """What someone typed, tidied."""
    line = " ".join(UNPRINTABLE.sub(" ", text).split())
    if len(line) > most:
        raise InputError(f"{what} has {len(line):,} characters; the limit is {most:,}.")
    return line
