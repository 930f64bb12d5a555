"""Opening and changing the user's project (the page My data)."""

import json
import zlib
from dataclasses import replace
from typing import Any

from nbcore.coding.project_file import Saved
from nbcore.coding.sheet import Sheet
from nbcore.coding.work import Work
from nbcore.recipe import Recipe
from pages.common import tabs
from pages.common.inputs import edits, held_once, history, saving, state
from pages.common.inputs.state import Inputs, Source


def open_sheet(sheet: Sheet) -> None:
    """Labels stay if they were given to these very texts."""
    work, was = state.inputs().work, state.inputs().sheet
    if work and work.texts_digest == sheet.texts_digest:
        if not (was and tuple(was.given) == tuple(sheet.given)):  # it was said of other labels
            work = replace(work, file_is_random=None)
        _open(sheet, work.moved_to(sheet))
    else:
        _put_away()
        _open(sheet, Work.on(sheet))


def open_saved(saved: Saved) -> None:
    mine, (project, recipe, borrowed) = state.inputs(), saved
    if is_awaited(project.sheet):  # the browser's labels are the later ones
        open_sheet(project.sheet)
        return
    _put_away()
    if borrowed and (mine.lost or borrowed[1] != mine.source.corpus):
        edits.start(borrowed[1], borrowed[0])
    state.set_recipe(recipe)
    _open(project.sheet, project.work)
    note_saved()


def is_awaited(sheet: Sheet) -> bool:
    mine = state.inputs()
    return bool(mine.work and not mine.sheet and mine.work.texts_digest == sheet.texts_digest)


def _open(sheet: Sheet, work: Work) -> None:
    mine = state.inputs()
    if mine.chosen.kind == "project" and not mine.kept.get("awaited"):
        mine.lost = None
    mine.sheet = held_once.sheet(sheet)
    state.set_work(work)
    for name in ("project_queue", "project_rows", "project_class"):
        mine.kept.pop(name, None)
    tabs.turn_to("project", "Label" if state.project().unasked else "Table")


def _put_away() -> None:
    """The labels of the project in hand stay, as a corpus that can classify the next sheet."""
    mine = state.inputs()
    project, was_in_hand = mine.project, mine.chosen.kind == "project"
    if project and project.can_teach:
        kept = Source(project.corpus, project.sheet.name, "upload")
        if project.work.labels and saving.fits(project.corpus):  # typed work is never displaced
            kept = edits.as_own(project.corpus, f"{project.sheet.name}, labelled")
        (state.use if was_in_hand else state.own)(kept)
    elif was_in_hand:
        state.use(state.sample("reviews"))


def change(**fields: Any) -> None:
    state.set_work(replace(state.project().work, **fields))


def lender(mine: Inputs | None = None) -> Source | None:
    """The corpus in hand, if it is not the project's own and could classify the sheet."""
    mine = mine or state.inputs()
    is_other = not mine.lost and mine.chosen.kind != "project"
    return mine.source if is_other and len(mine.source.corpus.classes) > 1 else None


def teacher(mine: Inputs | None = None) -> Source | None:
    mine = mine or state.inputs()
    return lender(mine) if mine.work and mine.work.borrows else None


def classes() -> tuple[str, ...]:
    source = teacher()
    return state.project().classes_with(source.corpus if source else None)


def recipe() -> Recipe:
    """The settings in hand, without a prior that was set for another corpus's class."""
    mine = state.inputs()
    taught = mine.chosen.kind == "project" or teacher()
    return mine.recipe if taught else mine.recipe.but(prior=None, prior_class=None)


def last_press() -> int:
    return state.inputs().kept.get("project_press", 0)


def take_presses(presses: list[dict[str, Any]]) -> None:
    """From the browser's journal, which sends each until it hears its number back."""
    mine = state.inputs()
    for press in presses:
        if press["number"] <= last_press():
            continue
        mine.kept["project_press"], work = press["number"], mine.work
        if work and work.texts_digest.startswith(press["sheet"]):
            row, undone = int(press["row"]), press.get("undo")
            state.set_work(
                work.with_label(row, None)
                if undone
                else work.with_answer(row, press["name"], press["how"])
            )
            history.note_changes()


def last_step_was_a_label() -> bool:
    mine = state.inputs()
    then, now = mine.undoable[-1].get("work") if mine.undoable else None, state.project().work
    return bool(then and then.texts_digest == now.texts_digest and then.classes == now.classes)


def note_saved() -> None:
    state.inputs().kept["project_saved"] = _mark()


def is_unsaved() -> bool:
    mine = state.inputs()
    return bool(mine.work and mine.work.labels) and mine.kept.get("project_saved") != _mark()


def _mark() -> int:
    work = state.inputs().work
    return zlib.crc32(json.dumps(work and vars(work), sort_keys=True).encode())
