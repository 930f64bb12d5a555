"""The project's model, retrained in the background while the last one stays in use."""

from collections.abc import Callable
from typing import Any, NamedTuple

import streamlit as st

from nbcore import InputError
from nbcore.coding.study import Study, study
from nbcore.coding.work import Work
from nbcore.corpus import Corpus
from nbcore.counting.footprint import footprint
from nbcore.jobs import Job
from nbcore.recipe import Recipe
from pages.common import background
from pages.common.inputs import projects, state

JOBS = ("study", "other study")  # one may run while the other holds its result
SCORE_BYTES = 50  # for each text and class, in the several tables of a study


class Asked(NamedTuple):
    sheet: str
    work: Work
    recipe: Recipe
    teacher: Corpus | None


class Latest(NamedTuple):
    study: Study | None = None
    is_fresh: bool = True  # nothing more is to come for the labels as they are
    problem: str | None = None  # why there is no study, unless one is on its way


def asked() -> Asked:
    project, lender = state.project(), projects.teacher()
    return Asked(
        project.sheet.digest, project.work, projects.recipe(), lender.corpus if lender else None
    )


def start(name: str, key: Asked, work: Callable[..., Any], *arguments: Any, **options: Any) -> Job:
    """A job on the sheet, once there is memory for it."""
    sheet, borrowed = state.project().sheet, key.teacher.characters if key.teacher else 0
    scores = SCORE_BYTES * len(sheet) * len(projects.classes())
    needs = background.WORKER_BYTES + scores + footprint(sheet.characters + borrowed, 0, key.recipe)
    return background.start(name, key, work, *arguments, needs=needs, **options)


def watch(name: str, job: Job, words: str) -> background.Updates | None:
    """For a job that yields the share done, and then its result."""

    def progress(updates: background.Updates) -> tuple[float, str]:
        return max((each for each in updates if isinstance(each, float)), default=0), words

    return background.watch(name, job, None, progress)


def why_no_model() -> str | None:
    project, lender = state.project(), projects.teacher()
    used = {name for name, size in project.class_sizes.items() if size}
    if len(used.union(lender.corpus.classes if lender else ())) > 1:
        return None
    if used:
        return "Only one class has labels so far. The model needs examples of two."
    return "No text has a label yet. The model needs examples of two classes."


def latest(every: int = 1, patience: float = background.QUICK_SECONDS) -> Latest:
    """The newest finished study. Another starts once there are `every` more labels, or any other
    change, and the page is drawn again when it ends."""
    if problem := why_no_model():
        return Latest(problem=problem)
    now, jobs = asked(), _jobs()
    if not jobs or not (jobs[-1][2].busy or _will_do(jobs[-1][1], now, every)):
        _start(next(name for name in JOBS if not jobs or name != jobs[-1][0]), now, patience)
        jobs = _jobs()
    if jobs and jobs[-1][2].busy:
        _redraw_after(*jobs.pop()[:2])
    if not jobs:
        return Latest(is_fresh=False)
    _, key, job = jobs[-1]
    return Latest(job.updates[-1] if job.updates else None, key == now, job.error)


def fresh() -> Study | None:
    """For results, which must be of the labels as they are. None while it is being worked out."""
    found = latest()
    if not found.is_fresh:
        st.progress(0.5, "Training on your labels…")
        return None
    if found.study is None:
        raise InputError(found.problem)
    return found.study


def _jobs() -> list[tuple[str, Asked, Job]]:
    """Those for this sheet, the newest last."""
    keys, sheet = st.session_state.setdefault("studies", {}), state.project().sheet.digest
    for name in [name for name, key in keys.items() if key.sheet != sheet]:
        background.forget(name)
        del keys[name]
    return [(name, key, job) for name, key in keys.items() if (job := background.find(name, key))]


def _will_do(then: Asked, now: Asked, every: int) -> bool:
    before, after = then.work.labels, now.work.labels
    only_added = (
        then._replace(work=now.work) == now
        and vars(then.work) | {"labels": after} == vars(now.work)
        and before.items() <= after.items()
    )
    is_last = not state.project().next_drawn(1)
    return only_added and len(after) - len(before) < (1 if is_last else every)


def _start(name: str, key: Asked, patience: float) -> None:
    labelling, keys = state.project().labelling(key.teacher), st.session_state.studies
    keys.pop(name, None)
    keys[name] = key
    start(name, key, study, labelling, key.recipe, patience=patience)


def _redraw_after(name: str, key: Asked) -> None:
    looks = iter([False])

    @st.fragment(run_every=background.POLL_SECONDS)
    def look() -> None:
        job = background.find(name, key)
        if next(looks, True) and not (job and job.busy):  # never in the run that drew it
            st.rerun()

    look()
