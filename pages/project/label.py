"""Label: one text at a time, and how many more are needed.

The browser holds the next texts and turns to them by itself (labelling.js), so neither the server
nor the connection can hold it up. Each press names its row.
"""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import streamlit as st

from nbcore.coding.project import Card, Project
from nbcore.coding.study import Study
from pages.common.display import component, live, show
from pages.common.inputs import projects, state
from pages.common.inputs.binding import bind
from pages.common.markup import small
from pages.common.numbers import plural
from pages.project import classes, studies, table
from pages.project.progress_view import how_many_more, quality
from pages.project.widgets import MIXED, RANDOM, SKIPPED, way_to, way_to_label

AHEAD, BEHIND = 100, 20  # texts that the browser holds, to go on to and to take back
SHOWN_CHARACTERS, SENT_CHARACTERS, LEAST_SENT = 20_000, 60_000, 12
LONG_TEXTS = 700  # characters in the average row
RETRAIN_EVERY = 5


@live
def part() -> None:
    project, kept = state.project(), state.inputs().kept
    if kept.get("project_queue") == SKIPPED and not project.skipped:
        kept["project_queue"] = MIXED
    queue = kept.get("project_queue", MIXED)
    main, aside = st.columns([5, 2], gap="medium")
    with aside:
        found = studies.latest(RETRAIN_EVERY, patience=0) if _has_a_model() else studies.Latest()
    with main:
        _desk(project, found.study, queue)
    with aside:
        has_model = not studies.why_no_model()
        outlook, is_enough = how_many_more(project, found.study, queue == MIXED, has_model)
        show(outlook)
        if is_enough:
            way_to("Answer", "See the answer", type="primary")
        if found.problem:
            show(small(found.problem))
        if found.study and found.study.curve:
            show(quality(found.study.metrics.right, found.study.curve), classes.lone_note())
        _other_ways(project, found.study, queue)


def _has_a_model() -> bool:
    """One of a handful of labels has nothing to say."""
    return len(state.project().labelled) >= 2 * RETRAIN_EVERY or bool(projects.teacher())


def _desk(project: Project, study: Study | None, queue: str) -> None:
    def pressed() -> None:
        projects.take_presses(st.session_state.labelling.presses)

    doubtful = study.doubtful if study and queue == MIXED else []
    labels, palette = project.work.labels, classes.palette()
    ahead = project.queue(doubtful, AHEAD)
    if queue == SKIPPED:
        ahead = [(row, labels[row].how) for row in project.skipped[:AHEAD]]
    answered = ((row, labels[row]) for row in reversed(list(labels)))
    behind = ((row, was.how) for row, was in answered if was.how != "search" and not was.checked)
    data = {
        "sheet": project.work.texts_digest[:12],
        "queue": queue,
        "classes": [[name, palette.colour(name)] for name in projects.classes()],
        "ahead": _cards(project, ahead, study),
        "behind": _cards(project, islice(behind, BEHIND), None)[::-1],
        "labelled": len(project.labelled),
        "left": len(project.skipped) if queue == SKIPPED else project.unasked,
        "pressed": projects.last_press(),
        "tall": project.sheet.characters > LONG_TEXTS * len(project.sheet),
        "undoes": projects.last_step_was_a_label(),
    }
    mount = component("labelling", html='<div class="nb desk"></div>', folder=Path(__file__).parent)
    mount(key="labelling", data=data, on_presses_change=pressed)


def _cards(project: Project, cards: Iterable[Card], study: Study | None) -> list[dict[str, Any]]:
    sent: list[dict[str, Any]] = []
    room = SENT_CHARACTERS
    for row, how in cards:
        text, label = project.sheet.texts[row], project.label(row)
        if len(text) > SHOWN_CHARACTERS:
            text = text[:SHOWN_CHARACTERS] + f"… (the first {SHOWN_CHARACTERS:,} characters)"
        if (room := room - len(text)) < 0 and len(sent) >= LEAST_SENT:
            break
        guess = study.verdict(row) if study else None
        sent.append(
            {"row": row, "how": how, "text": text, "name": label and label.name, "guess": guess}
        )
    return sent


def _other_ways(project: Project, study: Study | None, queue: str) -> None:
    def only_random(on: bool) -> None:
        state.inputs().kept["project_queue"] = RANDOM if on else MIXED

    if study and study.curve and next(table.to_check(project, study), None) is not None:
        way_to("Table", "Check these: disputed labels", {"project_rows": table.CHECK}, size="small")
    if queue == SKIPPED:
        way_to_label("Back to new texts", MIXED, size="small")
    elif project.skipped:
        again = f"Go back to {plural(len(project.skipped), 'skipped text')}"
        way_to_label(again, SKIPPED, size="small", key="skipped")
    if study and study.curve and project.unasked and queue != SKIPPED:
        hint = (
            "Otherwise every second text is one that the model doubts. "
            "Those teach it most, but only random ones measure the shares."
        )
        bind(
            st.toggle, "random", queue == RANDOM, only_random, label="Only random texts", help=hint
        )
