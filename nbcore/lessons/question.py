"""A question in the one form that the story, a lesson, the stage and a room all take."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    """All of it is plain text, and may be a user's."""

    text: str
    choices: tuple[str, ...] = ()
    right: int | None = None  # a place in `choices`; None where it is a matter of opinion
    answer: str = ""  # what is said at the reveal
