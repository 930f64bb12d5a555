"""Labelling texts one by one, to make a corpus. The labels are typed work: a reload keeps them."""

import streamlit as st

from nbcore.reading import Reading
from nbcore.sources.editing import from_rows
from pages.common.display import picture, reporting, show
from pages.common.inputs import edits, state
from pages.common.inputs.binding import bind
from pages.common.inputs.state import Source
from pages.common.markup import b, card, div, notice, opens, p, quote, small
from pages.common.numbers import plural
from pages.common.palette import Palette
from pages.common.pipeline import Pipeline

MOST_CHARACTERS = 600_000  # of labelled text; the browser has to keep them
MOST_SUGGESTED = 8
SHOWN_CHARACTERS = 5000
SKIP = ""


def labelling(pipeline: Pipeline, reading: Reading | None) -> None:
    kept = state.inputs().kept
    done: list[list[str]] = kept.get("labelled", [])
    classes = kept.get("label_names", list(pipeline.palette.order[:MOST_SUGGESTED]))

    def name(new: list[str]) -> None:
        kept["label_names"] = [label.strip() for label in new if label.strip()]

    bind(
        st.multiselect,
        "label-names",
        classes,
        name,
        label="Classes to choose from (type to add your own)",
        options=list(dict.fromkeys([*classes, *pipeline.palette.order])),
        accept_new_options=True,
        select_all=False,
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
        kept, (about, _, label) = state.inputs().kept, pick.partition(":")
        done = kept.get("labelled", [])
        # A second tap can arrive after the next text has been sent, but before it was seen.
        if about == place and not (done and done[-1][0] == text):
            kept.update(labelled=[*done, [text, label]], label_names=classes)

    palette = Palette(tuple(sorted(classes)))
    buttons = [opens(f"{place}:{name}", palette.chip(name)) for name in classes]
    picture(
        "labelling",
        card(small(place), p(quote(text, SHOWN_CHARACTERS), css="sentence")),
        div(buttons, opens(f"{place}:{SKIP}", "Skip"), css="choices"),
        on_pick=give,
    )


def _so_far(done: list[list[str]]) -> None:
    kept, rows = state.inputs().kept, [row for row in done if row[1] != SKIP]

    def labelled() -> Source:
        return edits.as_own(from_rows(rows)[0], "my labels")

    def train() -> None:
        state.use(labelled())
        kept["data_tab"] = "Texts"

    def start_again() -> None:
        if rows:
            state.own(labelled())
        kept["labelled"] = []

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show(b(plural(len(rows), "text")), " labelled")
        hint = "The labels so far are kept as a corpus of yours, to go back to."
        st.button("Start again", on_click=reporting(start_again), help=hint, size="small")
        two = len({label for _, label in rows}) > 1
        st.button(
            "Train on these",
            on_click=reporting(train),
            disabled=not two,
            help=None if two else "Training needs two classes.",
            type="primary",
            size="small",
        )
