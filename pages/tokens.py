"""Tokens: the sentence after each stage of the text pipeline."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nbcore.questions.stages import STAGES, Sizes, thinned, vocabulary_sizes
from nbcore.tokens import trace
from nbcore.ui import state
from nbcore.ui.controls import choice, control, live_box, setting
from nbcore.ui.display import heading, live, show
from nbcore.ui.experiments import try_this
from nbcore.ui.lab import counted, current, previous
from nbcore.ui.markup import div, small, span
from nbcore.ui.trials import TOKENS
from nbcore.ui.views.changes import what_changed
from nbcore.ui.views.stages import stage_row, stage_views, tokenizers_side_by_side

lab = current()
recipe = lab.recipe
CLEANING = dict(zip(STAGES["clean"], ["HTML", "URLs", "@handles", "Numbers"], strict=True))
NAMES = ["Clean", "Case", "Cut", "Stop words", "Negation", "Punctuation", "Stems", "N-grams"]
bare = {"label_visibility": "collapsed"}


def cleaning() -> None:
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
        **bare,
    )


def stop_words() -> None:
    choice("stop_words", st.selectbox, None, **bare)
    if recipe.stop_words == "custom":
        control(
            st.text_area,
            "custom_stop_words",
            " ".join(recipe.custom_stop_words),
            lambda typed: state.change(custom_stop_words=typed.replace(",", " ").split()),
            max_chars=50_000,
        )


def punctuation() -> None:
    def write(remove: bool) -> None:
        habit = recipe.but(punctuation="auto").removes_punctuation
        state.change(punctuation="auto" if remove == habit else "remove" if remove else "keep")

    control(st.toggle, "punctuation", recipe.removes_punctuation, write, label="Remove punctuation")


def stemming() -> None:
    choice("stemming", st.selectbox, None, **bare)
    if recipe.stemming in ("snowball", "lemma"):
        choice("language", st.selectbox, recipe.languages, **bare)


def ngram_range() -> None:
    lengths = range(1, recipe.longest_ngram + 1)
    ranges = [(low, high) for low in lengths for high in lengths if low <= high]
    choice("ngram_range", st.selectbox, ranges, **bare)


CONTROLS: list[Callable[[], None]] = [
    cleaning,
    partial(setting, st.toggle, "lowercase"),
    partial(choice, "tokenizer", st.selectbox, None, **bare),
    stop_words,
    partial(setting, st.toggle, "negation"),
    punctuation,
    stemming,
    ngram_range,
]


def stage_slots() -> dict[str, DeltaGenerator]:
    """Draw each stage's control once, and leave a slot beside it for the keystrokes to fill."""
    show(div(span(), span("Vocabulary size", css="label"), css="stage"))
    slots = {}
    for stage, name, draw_control in zip(STAGES, NAMES, CONTROLS, strict=True):
        row = st.container(key=f"stage-{stage}")
        title, left, right = row.columns([2, 6, 14], vertical_alignment="center")
        title.html(div(name, css="nb stage-name"))
        with left:
            draw_control()
        slots[stage] = right.empty()
    return slots


def sizes() -> Sizes:
    settings = recipe.up_to("ngram_range")

    def count() -> Sizes:
        texts = thinned([lab.corpus.texts[row] for row in lab.split.train.tolist()])
        return counted(vocabulary_sizes, texts, settings)

    return lab.cached("sizes", (settings.changes(), recipe.seed), count, keep=16)


@live
def stage_by_stage(slots: dict[str, DeltaGenerator], vocabulary: Sizes) -> None:
    for stage, view in stage_views(trace(live_box(), recipe), recipe).items():
        slots[stage].html(div(stage_row(view, *vocabulary.steps[stage]), css="nb"))


@live
def side_by_side(slot: DeltaGenerator) -> None:
    slot.html(div(tokenizers_side_by_side(live_box()[:2000], recipe), css="nb"))


heading(
    "Tokens",
    "A model never sees your sentence, only the tokens that are left after these stages. "
    "Each stage decides which words count as the same.",
)
box, experiments = st.columns([1, 1], gap="large")
with experiments:
    try_this(*TOKENS)
stages, tokenizers = st.tabs(
    ["Stage by stage", "Tokenizers side by side"], key="tokens-tab", on_change="rerun"
)
if tokenizers.open:
    slot = tokenizers.empty()
    with box:
        side_by_side(slot)
else:
    with stages:
        slots, vocabulary = stage_slots(), sizes()
    with box:
        stage_by_stage(slots, vocabulary)
    sampled = "a sample of " if vocabulary.texts < len(lab.split.train) else "the "
    show(
        small(
            [
                "Vocabulary size: the distinct terms in ",
                sampled,
                vocabulary.texts,
                " training texts. ",
            ],
            "Before the cut, a term is whatever stands between spaces.",
        )
    )
    show(what_changed(previous(), lab))
