"""The lessons that can be given: the ready ones, and the lecturer's own, which the tab keeps."""

from functools import cache

from nbcore.errors import InputError
from nbcore.lessons.file import READY, TOLD, read_lesson
from nbcore.lessons.lesson import Lesson, OwnCorpus
from nbcore.lessons.steps import from_table, to_table
from nbcore.samples import SAMPLES
from nbcore.sources.public_corpora import PUBLIC_CORPORA
from pages.common.inputs import state
from pages.common.inputs.state import Source
from pages.common.lessons import views

READY_MADE, OWN = ("20-minute", "90-minute"), "Your"
UNTITLED = "My lesson"


def lesson(name: str) -> Lesson:
    return own() if name == OWN else _ready(name)


@cache
def _ready(name: str) -> Lesson:
    return read_lesson((READY / f"{name}.toml").read_bytes(), views.NAMES)


def own() -> Lesson:
    """Without any corpus that was too large for the tab, until that is opened again."""
    mine = state.inputs()
    kept = mine.kept.get("own_lesson") or {"title": UNTITLED, "steps": [], "corpora": {}}
    at_hand = {source.corpus.digest: source.corpus for source in (*mine.owned, *mine.taught)}
    corpora = {
        name: OwnCorpus(at_hand[digest], *told)
        for name, (digest, *told) in kept["corpora"].items()
        if digest in at_hand
    }
    steps = (from_table(table, views.NAMES) for table in kept["steps"])
    return Lesson(kept["title"], tuple(steps), corpora)


def keep(new: Lesson) -> None:
    """Make it the lecturer's own. Undo brings back the one before."""
    mine, used = state.inputs(), {step.corpus for step in new.steps}
    before = (mine.kept.get("own_lesson") or {}).get("corpora", {})
    corpora = {name: told for name, told in before.items() if name in used - {*SAMPLES}}
    for name, each in new.corpora.items():
        corpora[name] = [each.corpus.digest, *(getattr(each, key) for key in TOLD)]
    steps = list(map(to_table, new.steps))
    mine.kept["own_lesson"] = {"title": new.title, "steps": steps, "corpora": corpora}
    mine.taught = tuple(source_of(new, name) for name in new.corpora)


def source_of(whole: Lesson, name: str) -> Source:
    if name in SAMPLES:
        return state.sample(name)
    if name not in whole.corpora:
        raise InputError(not_kept(name))
    each = whole.corpora[name]
    origin = each.origin if each.origin in (*SAMPLES, *PUBLIC_CORPORA) else None
    return Source(each.corpus, name, "upload", each.positive, each.negative, origin)


def not_kept(name: str) -> str:
    return (
        f"This browser had no room to keep the lesson's corpus {name}. "
        "Open the lesson's file again, or that corpus on the Data page."
    )
