"""The hand-in file: a student's progress as JSON. docs/api.md describes the format."""

import json
from dataclasses import asdict, replace
from typing import Any, NoReturn

from nbcore.errors import InputError
from nbcore.exercises.answers import LONGEST
from nbcore.exercises.catalogue import KINDS
from nbcore.exercises.progress import (
    LONGEST_NAME,
    MAX_SEED,
    MOST_ROUNDS,
    MOST_TRIES,
    Progress,
    Round,
)

FORMAT, VERSION = "nblab-hand-in", 1
MAX_BYTES = 2_000_000


def write_hand_in(progress: Progress) -> bytes:
    return json.dumps(to_document(progress), ensure_ascii=False, indent=1).encode()


def read_hand_in(data: bytes) -> Progress:
    if len(data) > MAX_BYTES:
        raise InputError(f"This file is too large to be a hand-in: over {MAX_BYTES // 10**6} MB.")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError("This file is not a hand-in, or it was cut short or edited.") from None
    return from_document(document)


def to_document(progress: Progress) -> dict[str, Any]:
    begun = {kind: rounds for kind, rounds in progress.work.items() if rounds != [Round()]}
    return {"format": FORMAT, "version": VERSION} | asdict(replace(progress, work=begun))


def from_document(document: Any) -> Progress:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("This file is not a hand-in from the Practice page.")
    version, seed, name, work = map(document.get, ("version", "seed", "name", "work"))
    if type(version) is int and version > VERSION:
        raise InputError("This hand-in is from a newer version of the app. Update the app.")
    if version != VERSION:
        _damaged("its version")
    if type(seed) is not int or not 0 <= seed <= MAX_SEED:
        _damaged("its seed")
    if not isinstance(work, dict) or not work.keys() <= KINDS.keys():
        _damaged("its list of exercises")
    rounds = {kind: _rounds(kind, listed) for kind, listed in work.items()}
    return Progress(seed, _text(name, LONGEST_NAME, "its name"), rounds)


def _rounds(kind: str, listed: Any) -> list[Round]:
    part = f"the work on “{KINDS[kind].title}”"
    if not isinstance(listed, list) or not 1 <= len(listed) <= MOST_ROUNDS:
        _damaged(part)
    rounds = []
    for one in listed:
        match one:
            case {"answers": list(answers), "hint": bool(hint), "solution": bool(solution)} if (
                len(answers) <= MOST_TRIES
            ):
                rounds.append(Round([_text(a, LONGEST, part) for a in answers], hint, solution))
            case _:
                _damaged(part)
    return rounds


def _text(value: Any, longest: int, part: str) -> str:
    if not isinstance(value, str) or len(value) > longest:
        _damaged(part)
    return value.encode(errors="replace").decode()  # JSON allows half a character


def _damaged(part: str) -> NoReturn:
    raise InputError(f"This hand-in is damaged: {part} cannot be read.")
