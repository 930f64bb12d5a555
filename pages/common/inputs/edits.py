"""Changing the corpus in hand."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.samples import SAMPLES
from nbcore.sources.editing import Row, from_rows
from nbcore.text.copies import find_originals
from pages.common.inputs import saving, state
from pages.common.inputs.state import Source
from pages.common.server import tuning, workers

COMPARED_IN_A_SECOND = 300_000  # texts, in the search for copies
TOO_LARGE = (
    f"A corpus can be edited here up to {saving.KEPT_TEXTS:,} texts and "
    f"{state.KEPT_CHARACTERS:,} characters, which is what a browser keeps through a reload. "
    "Edit a larger one in a spreadsheet."
)


def unfinished(source: Source | None = None) -> list[Row]:
    """The rows that lack their text or their label; by default, those of the corpus in hand."""
    source, by_name = source or state.inputs().source, state.inputs().kept.get("unfinished", {})
    return list(map(tuple, by_name.get(source.name, []))) if source.kind == "typed" else []


def edit(rows: Iterable[Row]) -> None:
    """Make these rows the corpus. A sample or a file stays as it is: the edits go to a copy."""
    source = state.inputs().source
    corpus, waiting = from_rows(rows, source.corpus.classes)
    if not saving.fits(corpus):
        raise InputError(f"That edit was not made. {TOO_LARGE}")
    if corpus == source.corpus and waiting == unfinished():
        return
    slow = tuning.is_felt(len(corpus) / COMPARED_IN_A_SECOND)
    corpus.originals = workers.call(find_originals, corpus.texts, slow=slow)
    edited = replace(source, corpus=corpus)
    if not {source.positive, source.negative} <= {None, *corpus.classes}:
        edited = replace(edited, positive=None, negative=None)
    if source.kind != "typed":
        origin = source.name if source.kind == "sample" else source.origin
        name = _unused(f"{source.title}, edited")
        edited = replace(edited, name=name, kind="typed", origin=origin, original=source)
    state.use(edited, edited=True)
    kept = state.inputs().kept  # a new dictionary, since Undo holds the old one
    by_name = kept.get("unfinished", {}) | {edited.name: list(map(list, waiting))}
    kept["unfinished"] = {name: rows for name, rows in by_name.items() if rows}


def as_own(corpus: Corpus, name: str) -> Source:
    """Another typed corpus, unless the user has this very one already."""
    same = (each for each in state.inputs().owned if each.kind == "typed" and each.corpus == corpus)
    return next(same, None) or Source(corpus, _unused(name), "typed")


def start(corpus: Corpus, name: str) -> None:
    state.use(as_own(corpus, name))


def original() -> Source | None:
    """What the corpus in hand is an edited copy of. One from a link knows only its sample."""
    source = state.inputs().source
    if source.kind != "typed":
        return None
    return source.original or (state.sample(source.origin) if source.origin in SAMPLES else None)


def reset() -> None:
    if source := original():
        state.use(source, edited=True)


def _unused(name: str) -> str:
    taken = {source.name for source in state.inputs().owned}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in names if candidate not in taken)
