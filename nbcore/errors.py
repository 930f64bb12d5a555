"""The one error that the core raises on purpose, and the checks of what a program gives it."""

import math
from collections.abc import Collection, Hashable, Iterable, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

OUT_OF_MEMORY = "This job ran out of memory. Try fewer texts or simpler settings."
# How Python, NumPy and pandas print an empty cell. As strings, these are labels like any other.
MISSING = frozenset({"None", "nan", "NaN", "<NA>", "NaT"})


class InputError(ValueError):
    """Something is wrong with the data or the settings. The message says what to do about it."""


def check_rows(texts: Sequence[object], labels: Sequence[object], names: Collection[str]) -> None:
    """Each row needs a text and a label. `names` are the distinct labels, as printed."""
    if len(texts) != len(labels):
        raise InputError(
            f"There are {len(texts):,} texts but {len(labels):,} labels: "
            "each text needs exactly one."
        )
    for number, text in enumerate(texts, start=1):
        if not isinstance(text, str):
            what = f"missing ({text})" if is_missing(text) else f"a {type(text).__name__}"
            raise InputError(f"The text in row {number} is {what}, not a string.")
    if not MISSING.isdisjoint(names):
        for number, label in enumerate(labels, start=1):
            if is_missing(label):
                raise InputError(
                    f"The label in row {number} is missing ({label}): "
                    "fill it in, or leave the row out."
                )


def checked_setting(
    name: str, value: Any, default: Any, choices: tuple[str, ...] | None, limits: tuple | None
) -> Any:
    """The value in its one canonical form, so that equal settings make equal cache keys."""
    if choices:
        wanted, fits = "one of " + ", ".join(choices), value in choices
    elif limits:
        kind, least, most = limits
        wanted = f"a {'whole ' * (kind is int)}number from {least:,} to {most:,}"
        fits = isinstance(value, Integral if kind is int else Real)
        fits = fits and least <= value <= most and math.isfinite(value)
        value = kind(value) if fits else value
    elif name == "ngram_range":
        wanted = "two whole numbers, such as (1, 2)"
        fits = _is_list_of(value, Integral) and len(value) == 2
        value = tuple(map(int, value)) if fits else value
    elif isinstance(default, tuple):
        wanted, fits = "a list of words", _is_list_of(value, str)
        value = tuple(dict.fromkeys(value)) if fits else value
    elif isinstance(default, bool):
        wanted, fits = "true or false", isinstance(value, bool | np.bool_)
        value = bool(value) if fits else value
    else:
        wanted, fits = "the name of a class", isinstance(value, str)
    if not fits:
        raise InputError(f"{name} must be {wanted}, not {value!r:.60}.")
    return value


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, kind) for item in value)


def is_missing(value: object) -> bool:
    return not isinstance(value, str) and str(value) in MISSING


def one_column(values: Any, what: str) -> tuple[Any, ...]:
    """A table of one column is taken as that column. Iterating it would give its header."""
    if isinstance(values, str):
        raise InputError(f"Give a list of {what}, not a single string.")
    if getattr(values, "ndim", 1) == 2 and values.shape[1] == 1:
        values = np.asarray(values)[:, 0]
    if getattr(values, "ndim", 1) != 1 or not isinstance(values, Iterable):
        raise InputError(f"Give a list or one column of {what}.")
    return tuple(values)


def spelt_alike(labels: Iterable[Any]) -> list[Any]:
    """Equal labels, such as 1 and 1.0, in one form: a corpus tells classes apart as printed."""
    first: dict[Hashable, Hashable] = {}
    return [first.setdefault(each, each) if isinstance(each, Hashable) else each for each in labels]
