"""Adding, renaming and merging classes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from pages.common.display import reporting, show
from pages.common.inputs import projects, state
from pages.common.inputs.binding import bind
from pages.common.markup import Html, p, small, some_tokens
from pages.common.palette import Palette


def palette() -> Palette:
    return Palette(tuple(sorted(projects.classes())))


def lone_note() -> Html | None:
    lone = [name for name, size in state.project().class_sizes.items() if size == 1]
    if not lone or projects.teacher():
        return None
    advice = ". The model needs several to learn a class: search the table for more."
    return small("Only one label so far for ", some_tokens(lone), advice)


def adder(example: str, action: str, primary: bool = False) -> None:
    def add(typed: str) -> None:
        state.set_work(state.project().work.with_typed_classes(typed))

    _one_line("add", "Names, with commas between them", example, action, add, primary)


def editor() -> None:
    names, session = projects.classes(), st.session_state
    old = session.chosen_class if session.get("chosen_class") in names else names[0]

    def rename(new: str) -> None:
        work = state.project().work.with_classes(old)
        state.set_work(work.with_name(old, new))
        choose(work.new_name(old, new))  # stay on it, or the next change would hit another class

    def choose(name: str) -> None:
        session.chosen_class = name

    adder("A new class", "Add")
    show(p("Change a class", css="label"))
    select = partial(bind, st.selectbox, label_visibility="collapsed")
    select("class", old, choose, label="Class to change", options=names)
    _one_line("rename", "Its new name", "Its new name", "Rename", rename)
    if others := [name for name in names if name != old]:
        hint = "Merge it into"
        select("merge", None, rename, label=hint, options=others, placeholder=f"{hint}…")
    show(small("Undo takes any of this back."))


def _one_line(
    name: str, label: str, hint: str, action: str, act: Callable[[str], None], primary: bool = False
) -> None:
    """A box with its button. Enter presses it too."""
    key = f"class-{name}"
    with (
        st.form(f"form-{name}", clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"),
    ):
        seen: Any = "visible" if primary else "collapsed"
        st.text_input(label, key=key, placeholder=hint, label_visibility=seen)
        st.form_submit_button(
            action,
            on_click=reporting(lambda: act(st.session_state[key])),
            type="primary" if primary else "secondary",
        )
