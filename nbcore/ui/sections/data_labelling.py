"""Labelling texts one by one, to make a corpus. The labels are typed work: a reload keeps them."""

import streamlit as st

from nbcore.errors import InputError
from nbcore.reading import Reading
from nbcore.sources.editing import from_rows
from nbcore.ui import edits, state
from nbcore.ui.controls import bound
from nbcore.ui.display import picture, show
from nbcore.ui.lab import Lab
from nbcore.ui.markup import b, card, div, notice, opens, p, quote, small
from nbcore.ui.numbers import plural
from nbcore.ui.palette import Palette

MOST_CHARACTERS = 600_000  # of labelled text; the browser has to keep them
MOST_SUGGESTED = 8
SHOWN_CHARACTERS = 5000
SKIP = ""
AS = "as:"  # what can be picked


def labelling(lab: Lab, reading: Reading | None) -> None:
    kept = state.inputs().kept
    done: list[list[str]] = kept.get("labelled", [])
    classes = kept.get("label_names", list(lab.palette.order[:MOST_SUGGESTED]))

    def name(new: list[str]) -> None:
        kept["label_names"] = [label.strip() for label in new if label.strip()]

    st.multiselect(
        "Classes to choose from (type to add your own)",
        list(dict.fromkeys([*classes, *lab.palette.order])),
        accept_new_options=True,
        select_all=False,
        **bound("label-names", classes, name),
    )
    texts = list(dict.fromkeys(reading.texts)) if reading else []
    seen = {text for text, _ in done}
    waiting = [text for text in texts if text not in seen]
    if sum(map(len, seen)) > MOST_CHARACTERS:
        show(notice("This is as much as the browser can keep. Use these labels, then start again."))
    elif waiting:
        _ask(waiting[0], f"Text {len(texts) - len(waiting) + 1:,} of {len(texts):,}", classes)
    else:
        show(notice("That was the last text.") if texts else small("Paste or drop texts to label."))
    if done:
        _so_far(done)


def _ask(text: str, place: str, classes: list[str]) -> None:
    def give(pick: str) -> None:
        kept, row = state.inputs().kept, [text, pick.removeprefix(AS)]
        kept.update(labelled=[*kept.get("labelled", []), row], label_names=classes)

    palette = Palette(tuple(sorted(classes)))
    buttons = [opens(AS + name, palette.chip(name)) for name in classes]
    picture(
        "labelling",
        card(small(place), p(quote(text, SHOWN_CHARACTERS), css="sentence")),
        div(buttons, opens(AS + SKIP, "Skip"), css="choices"),
        on_pick=give,
    )


def _so_far(done: list[list[str]]) -> None:
    kept, rows = state.inputs().kept, [row for row in done if row[1] != SKIP]

    def use(clear: bool) -> None:
        try:
            if rows:
                edits.start(from_rows(rows)[0], "my labels")
        except InputError as error:
            st.session_state.problem = str(error)
            return
        if clear:
            kept["labelled"] = []
        else:
            kept["data_tab"] = "Texts"

    def take_back() -> None:
        kept["labelled"] = kept["labelled"][:-1]

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show(b(plural(len(rows), "text")), " labelled")
        st.button("Take back", on_click=take_back, icon=":material/undo:", size="small")
        hint = "The labels so far become the corpus, so they are not lost."
        st.button("Start again", on_click=use, args=(True,), help=hint, size="small")
        two = len({label for _, label in rows}) > 1
        st.button(
            "Train on these",
            on_click=use,
            args=(False,),
            disabled=not two,
            help=None if two else "Training needs two classes.",
            type="primary",
            size="small",
        )
