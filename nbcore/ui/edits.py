"""Changing the corpus in hand, in steps that can be undone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

import streamlit as st

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.samples import SAMPLES
from nbcore.sources.editing import Row, from_rows
from nbcore.ui import memory, state
from nbcore.ui.state import Source

MOST_STEPS = 100
TOO_LARGE = (
    f"A corpus can be edited here up to {memory.KEPT_TEXTS:,} texts and "
    f"{memory.KEPT_CHARACTERS:,} characters, which is what a browser keeps through a reload. "
    "Edit a larger one in a spreadsheet."
)


@dataclass(frozen=True, eq=False)
class Step:
    before: Source
    unfinished: list[Row]  # as they were before
    after: Source


def unfinished(source: Source | None = None) -> list[Row]:
    """The rows that lack their text or their label; by default, those of the corpus in hand."""
    source, by_name = source or state.inputs().source, state.inputs().kept.get("unfinished", {})
    return list(map(tuple, by_name.get(source.name, []))) if source.kind == "typed" else []


def edit(rows: Iterable[Row]) -> None:
    """Make these rows the corpus. A sample or a file stays as it is: the edits go to a copy."""
    source = state.inputs().source
    corpus, waiting = from_rows(rows, source.corpus.classes)
    if not memory.fits(corpus):
        raise InputError(f"That edit was not made. {TOO_LARGE}")
    if corpus == source.corpus and waiting == unfinished():
        return
    edited = replace(source, corpus=corpus)
    if not {source.positive, source.negative} <= {None, *corpus.classes}:
        edited = replace(edited, positive=None, negative=None)
    if source.kind != "typed":
        origin = source.name if source.kind == "sample" else source.origin
        edited = replace(
            edited, name=_unused(f"{source.name}, edited"), kind="typed", origin=origin
        )
        st.session_state.setdefault("originals", {})[edited.name] = source
    _step(edited, waiting)


def start(corpus: Corpus, name: str) -> None:
    """Begin another typed corpus, unless the user has this very one already."""
    same = (each for each in state.inputs().owned if each.kind == "typed" and each.corpus == corpus)
    _step(next(same, None) or Source(corpus, _unused(name), "typed"), None, edited=False)


def original() -> Source | None:
    """What the corpus in hand is an edited copy of."""
    source = state.inputs().source
    if source.kind != "typed":
        return None
    sample = state.sample(source.origin) if source.origin in SAMPLES else None
    return sample or st.session_state.get("originals", {}).get(source.name)


def reset() -> None:
    if source := original():
        _step(source, None)


def last_step() -> Step | None:
    """The step that led to the corpus in hand."""
    source, steps = state.inputs().source, st.session_state.get("steps", [])
    now = (source.name, source.corpus)
    return next((s for s in reversed(steps) if (s.after.name, s.after.corpus) == now), None)


def undo() -> None:
    if not (step := last_step()):
        return
    mine = state.inputs()
    undone = mine.source
    st.session_state.steps.remove(step)
    began_a_copy = step.before == original()
    _use(step.before, step.unfinished, edited=began_a_copy or step.before.name == step.after.name)
    if began_a_copy:
        mine.owned = [source for source in mine.owned if source is not undone]


def _step(source: Source, waiting: list[Row] | None, edited: bool = True) -> None:
    step = Step(state.inputs().source, unfinished(), source)
    st.session_state.steps = [*st.session_state.get("steps", [])[-MOST_STEPS:], step]
    _use(source, waiting, edited)


def _use(source: Source, waiting: list[Row] | None, edited: bool) -> None:
    state.use(source, edited)
    if source.kind == "typed" and waiting is not None:
        state.inputs().kept.setdefault("unfinished", {})[source.name] = waiting


def _unused(name: str) -> str:
    taken = {source.name for source in state.inputs().owned}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in names if candidate not in taken)
