"""Tokens: the sentence after each stage of the text pipeline."""

import re

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nbcore.questions.stages import Sizes, thinned, vocabulary_sizes
from nbcore.recipe import CHOICES
from nbcore.tokens import tokenize, trace
from pages.common import tabs
from pages.common.changes import what_changed
from pages.common.controls import live_box
from pages.common.display import heading, live, show
from pages.common.experiments import try_this
from pages.common.markup import div, small
from pages.common.pipeline import counted, current, previous
from pages.tokens.controls import stage_slots
from pages.tokens.experiments import EXPERIMENTS
from pages.tokens.stages_view import SKLEARN, stage_row, stage_views, tokenizers_side_by_side

SKLEARN_TOKEN = re.compile(r"\b\w\w+\b")
MOST_COMPARED = 20_000  # characters: NLTK's tokenizers cannot keep up with typing in more

pipeline = current()
recipe = pipeline.recipe


def sizes() -> tuple[Sizes, int]:
    """With the number of texts that were counted."""
    settings = recipe.up_to("ngram_range")

    def count() -> tuple[Sizes, int]:
        texts = thinned([pipeline.corpus.texts[row] for row in pipeline.split.train.tolist()])
        return counted(vocabulary_sizes, texts, settings), len(texts)

    return pipeline.cached("sizes", (settings.changes(), recipe.seed), count, keep=16)


@live
def stage_by_stage(slots: dict[str, DeltaGenerator], vocabulary: Sizes) -> None:
    for stage, view in stage_views(trace(live_box(), recipe), recipe).items():
        slots[stage].html(div(stage_row(stage, view, *vocabulary[stage]), css="nb"))


@live
def side_by_side(slot: DeltaGenerator) -> None:
    text, cutting = live_box(), recipe.up_to("lowercase").but(punctuation="keep")
    start = text[:MOST_COMPARED]
    cuts = {name: tokenize(start, cutting.but(tokenizer=name)) for name in CHOICES["tokenizer"]}
    cuts[SKLEARN] = SKLEARN_TOKEN.findall(start.lower())
    only = f"This table is of the first {len(start):,} of your {len(text):,} characters."
    slot.html(div(tokenizers_side_by_side(cuts), small(only) if start != text else None, css="nb"))


heading(
    "Tokens",
    "A model never sees your sentence, only the tokens that are left after these stages. "
    "Each stage decides which words count as the same.",
)
box, experiments = st.columns([1, 1], gap="large")
with experiments:
    try_this(*EXPERIMENTS)
if tabs.choice("Show", ["Stage by stage", "Tokenizers side by side"]) != "Stage by stage":
    slot = st.empty()
    with box:
        side_by_side(slot)
else:
    slots, (vocabulary, texts) = stage_slots(recipe), sizes()
    with box:
        stage_by_stage(slots, vocabulary)
    sampled = "a sample of " if texts < len(pipeline.split.train) else "the "
    size = f"Vocabulary size: the distinct terms in {sampled}{texts:,} training texts. "
    show(small(size, "Before the cut, a term is whatever stands between spaces."))
    show(what_changed(previous(), pipeline))
