"""Homework is a link that names exercises. It holds no seed: each student's browser draws one."""

from collections.abc import Iterable

from nbcore.errors import InputError
from nbcore.exercises.catalogue import KINDS

PARAMETER = "homework"


def homework_url(address: str, kinds: Iterable[str]) -> str:
    return f"{address}/practice?{PARAMETER}={'+'.join(kinds)}"


def read_homework(written: str) -> list[str]:
    kinds = list(dict.fromkeys(written.replace(",", " ").split()))
    if unknown := [kind for kind in kinds or [""] if kind not in KINDS]:
        raise InputError(f"There is no exercise named {unknown[0]!r:.60}. Ask for the link again.")
    return kinds
