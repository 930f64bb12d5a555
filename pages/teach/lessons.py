"""A lesson on the Teach page: giving it, and making one's own."""

import re
import zlib
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from nbcore.errors import InputError
from nbcore.lessons.file import MAX_BYTES, read_lesson, write_lesson
from nbcore.lessons.lesson import Lesson, Step
from nbcore.lessons.steps import LONGEST
from nbcore.sources.loading import READING_GROWTH, Upload
from nbcore.story import script as story
from pages.common import held_answer, hosting, tabs
from pages.common.display import picture, reporting, show
from pages.common.downloads import download
from pages.common.files.box import upload_box
from pages.common.inputs import held_once, state
from pages.common.inputs.binding import bind
from pages.common.lessons import giving, library, step_form, views
from pages.common.markup import b, notice, p, small
from pages.common.numbers import plural
from pages.common.server import classroom, workers
from pages.teach.lesson_view import plan

QUICK_BYTES = 200_000  # a larger file is read and written in a worker, so that no other user waits
KEYS = "A clicker or the arrow keys lead through them, and Esc leaves the stage."


def show_lesson(name: str) -> None:
    lesson = library.lesson(name)
    if name == library.OWN:
        _name_and_file(lesson)
    if not lesson.steps:
        add = b("Add this as a step")
        show(p("Set any page as students should see it, and press ", add, " in the sidebar."))
        show(p("Or open a ready lesson above, and press ", b("Make it your own"), "."))
    else:
        _steps(name, lesson)
    if name == library.OWN:
        _add_from_learn()


def _steps(name: str, lesson: Lesson) -> None:
    now, is_own = giving.position(), name == library.OWN
    with st.container(horizontal=True, vertical_alignment="center"):
        start = "Start your lesson" if is_own else f"Start the {name} lesson"
        st.button(start, on_click=reporting(giving.go), args=(name, 0), type="primary")
        _private_screen()
        if not is_own:
            st.button("Make it your own", on_click=_take, args=(lesson,))
        # Off at each visit: a lesson is started from here, in front of the class.
        notes = st.toggle("Show notes and answers")
    size = f"{plural(len(lesson.steps), 'step')}, {plural(lesson.minutes, 'minute')}. "
    show(small(size, "Select one to start there. ", KEYS))
    here = now.number if now and now.name == name else None
    drawn = plan(list(map(_as_planned, lesson.steps)), here, is_own, _edition(lesson), notes)
    picture("plan", drawn, on_pick=reporting(partial(_act, name)))


def _private_screen() -> None:
    """The lecturer's own screen is served by a room."""
    if st.button("Your notes on another screen", icon=":material/devices:"):
        if classroom.is_at_the_server():
            reporting(hosting.open_room)()
        state.go_to("room")


def _as_planned(step: Step) -> Step:
    """With its question; but without its notes, if they would give a held answer away."""
    if not (held_answer.is_held() and step.corpus and step.text == state.inputs().text):
        return replace(step, question=views.question_of(step))
    point = "Hidden until the answer is shown, or the lesson is ended."
    return Step(title="Answer held", minutes=step.minutes, page=step.page, point=point)


def _edition(lesson: Lesson) -> str:
    return f"{zlib.crc32(ascii(lesson.steps).encode()):x}"


def _act(name: str, pick: str) -> None:
    (action, number, edition), lesson = pick.split(), library.lesson(name)
    place = int(number)
    if edition != _edition(lesson):  # a second press on a slow line would hit another step
        return
    if action == "give":
        giving.go(name, place)
    elif action == "edit":
        step_form.edit(place)
    elif action == "delete":
        library.keep(lesson.without(place))
    else:
        new_place = max(0, place - 1) if action == "up" else place + 1
        library.keep(lesson.with_change(place, lesson.steps[place], new_place))


def _add_from_learn() -> None:
    titles = {f"{told.number}. {told.title}": told for told in story.steps()}

    def add(title: str) -> None:
        told = titles[title]
        step_form.add(Step(title=told.title, page="learn", view=str(told.number)))

    keywords: dict[str, Any] = {"options": titles, "width": 400}
    bind(st.selectbox, "from-learn", None, add, label="Add a step of Learn", **keywords)


def _take(lesson: Lesson) -> None:
    if library.own().steps:
        st.toast("It has taken the place of your lesson. Undo brings that back.")
    corpora = {
        name: replace(own, corpus=held_once.corpus(own.corpus))
        for name, own in lesson.corpora.items()
    }
    library.keep(replace(lesson, corpora=corpora))
    tabs.turn_to("teach", f"{library.OWN} lesson")


def _name_and_file(lesson: Lesson) -> None:
    def rename(title: str) -> None:
        library.keep(replace(library.own(), title=title.strip() or library.UNTITLED))

    missing = lesson.missing_corpora
    size = sum(own.corpus.characters for own in lesson.corpora.values())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        box: dict[str, Any] = {"label": "Title", "max_chars": LONGEST["title"], "width": 320}
        bind(st.text_input, "lesson-title", lesson.title, rename, **box)
        file = "-".join(re.findall(r"\w+", lesson.title.lower()))[:40] or "lesson"
        download(
            "Save as a file",
            partial(workers.call, write_lesson, lesson, slow=size > QUICK_BYTES),
            f"{file}.toml",
            key="download-lesson",
            disabled=bool(missing) or not lesson.steps,
        )
        upload_box("Open a lesson file", reporting(_open), one_up_to=MAX_BYTES)
    show(
        [notice(library.not_kept(name), kind="warning") for name in missing],
        small("A reload keeps your lesson, but closing the tab does not: save it first."),
    )


def _open(upload: Upload) -> None:
    ((name, data),) = upload.files
    try:
        workers.wait_for_room(READING_GROWTH * len(data))
        _take(workers.call(read_lesson, data, views.NAMES, slow=len(data) > QUICK_BYTES))
    except InputError as error:
        raise InputError(f"{name:.60} was not opened. {error}") from None
