"""The control of each stage of the text pipeline."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nbcore.questions.stages import STAGES
from nbcore.recipe import CHOICES, Recipe
from pages.common.controls import choice, control, setting
from pages.common.inputs import state
from pages.common.markup import div

CLEANING = dict(zip(STAGES["clean"], ["HTML", "URLs", "@handles", "Numbers"], strict=True))
BARE = {"label_visibility": "collapsed"}


def _cleaning(recipe: Recipe) -> None:
    control(
        st.pills,
        "clean",
        [name for name in CLEANING if getattr(recipe, name)],
        lambda chosen: state.change(**{name: name in chosen for name in CLEANING}),
        label="What to remove",
        options=CLEANING,
        format_func=CLEANING.get,
        selection_mode="multi",
        size="small",
        **BARE,
    )


def _stop_words(recipe: Recipe) -> None:
    choice("stop_words", **BARE)
    if recipe.stop_words == "custom":
        control(
            st.text_area,
            "custom_stop_words",
            " ".join(recipe.custom_stop_words),
            lambda typed: state.change(custom_stop_words=typed.replace(",", " ").split()),
            max_chars=50_000,
        )


def _punctuation(recipe: Recipe) -> None:
    def write(remove: bool) -> None:
        habit = recipe.but(punctuation="auto").removes_punctuation
        state.change(punctuation="auto" if remove == habit else "remove" if remove else "keep")

    control(st.toggle, "punctuation", recipe.removes_punctuation, write, label="Remove punctuation")


def _stemming(recipe: Recipe) -> None:
    kinds = [k for k in CHOICES["stemming"] if recipe.language in Recipe(stemming=k).languages]
    choice("stemming", kinds, **BARE)


def _ngram_range(recipe: Recipe) -> None:
    lengths = range(1, recipe.longest_ngram + 1)
    ranges = [(low, high) for low in lengths for high in lengths if low <= high]
    choice("ngram_range", ranges, **BARE)


CONTROLS: dict[str, Callable[[Recipe], None]] = {
    "Language": lambda recipe: choice("language", recipe.languages, **BARE),
    "Clean": _cleaning,
    "Case": lambda _: setting(st.toggle, "lowercase"),
    "Cut": lambda _: choice("tokenizer", **BARE),
    "Stop words": _stop_words,
    "Negation": lambda _: setting(st.toggle, "negation"),
    "Punctuation": _punctuation,
    "Stems": _stemming,
    "N-grams": _ngram_range,
}


def stage_slots(recipe: Recipe) -> dict[str, DeltaGenerator]:
    """Draw each stage's control once, and leave a slot beside it for the keystrokes to fill."""
    slots = {}
    for stage, (name, draw_control) in zip(STAGES, CONTROLS.items(), strict=True):
        row = st.container(key=f"stage-{stage}")
        title, left, right = row.columns([2, 6, 14], vertical_alignment="center")
        title.html(div(name, css="nb stage-name"))
        with left:
            draw_control(recipe)
        slots[stage] = right.empty()
    return slots
