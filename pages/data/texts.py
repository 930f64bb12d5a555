"""The corpus's classes and texts, and experiments on them."""

import random

import numpy as np
import streamlit as st

from nbcore.questions.inspection import telling_words
from nbcore.sources.editing import rows_of
from pages.common import tabs
from pages.common.display import live, picked, picture, plain_errors, show
from pages.common.downloads import corpus_downloads
from pages.common.experiments import Experiment, Moment, try_this
from pages.common.inputs import edits, saving
from pages.common.markup import Content, join, small, span, token
from pages.common.notes import change, held_out_accuracy, moved
from pages.common.numbers import percent, plural
from pages.common.pipeline import Pipeline
from pages.common.text_browser import browse
from pages.data.corpus_view import about, class_share, class_sizes, split_note


def summary(pipeline: Pipeline) -> None:
    def choose(name: str) -> None:
        st.session_state["picked-class"] = None if name == picked("class") else name
        tabs.turn_to("data", "Texts")

    sizes = class_sizes(pipeline, _chosen_class(pipeline))
    picture("class", about(pipeline.source), sizes, on_pick=choose)


def texts(pipeline: Pipeline) -> None:
    main, aside = st.columns([5, 2], gap="large")
    with main:
        if name := _chosen_class(pipeline):
            show(class_share(pipeline, name))
        _search(pipeline, name)
    with aside, plain_errors():
        show(split_note(pipeline))
        with st.container(horizontal=True, gap="xsmall"):
            corpus_downloads(pipeline.corpus)
        if saving.fits(pipeline.corpus) and len(pipeline.corpus.classes) > 1:
            try_this(*EXPERIMENTS)


def _chosen_class(pipeline: Pipeline) -> str | None:
    return picked("class") if picked("class") in pipeline.corpus.classes else None


@live
def _search(pipeline: Pipeline, name: str | None) -> None:
    corpus = pipeline.corpus
    query = st.text_input(
        "Search the texts",
        placeholder="Search the texts",
        live="200ms",
        autocomplete="off",
        icon=":material/search:",
        label_visibility="collapsed",
    )
    rows = np.arange(len(corpus))
    if name is not None:
        rows = rows[corpus.class_ids == corpus.classes.index(name)]
    if wanted := query.strip().casefold():
        rows = rows[np.array([wanted in corpus.texts[row].casefold() for row in rows], bool)]
        show(small("Found in ", plural(len(rows), "text"), "."))

    def beside(row: int) -> Content:
        held = span("held out ", css="quiet") if row in pipeline.split.test else None
        return [held, pipeline.palette.chip(corpus.labels[row])]

    browse("texts", pipeline, rows, beside)


def _largest(pipeline: Pipeline) -> str:
    return max(pipeline.palette.order, key=pipeline.corpus.class_sizes.__getitem__)


def _has_a_counted_prior(now: Moment) -> bool:
    return now.pipeline.recipe.prior is None and max(now.pipeline.corpus.class_sizes.values()) > 1


def _halve(pipeline: Pipeline) -> None:
    corpus = pipeline.corpus
    rows = np.flatnonzero(corpus.class_ids == corpus.classes.index(_largest(pipeline)))
    gone = set(rows[1::2].tolist())
    kept = [row for place, row in enumerate(rows_of(corpus)) if place not in gone]
    edits.edit(kept + edits.unfinished())


def _halved(before: Moment, after: Moment) -> Content:
    name = _largest(before.pipeline)
    priors = (percent(moment.pipeline.model.priors[name]) for moment in (before, after))
    chip = after.pipeline.palette.chip(name)
    return [change(["The prior of ", chip], *priors), moved(before, after)]


def _shuffle(pipeline: Pipeline) -> None:
    corpus = pipeline.corpus
    labels = random.Random(corpus.digest).sample(corpus.labels, len(corpus))
    edits.edit([*zip(corpus.texts, labels, strict=True), *edits.unfinished()])


def _shuffled(before: Moment, after: Moment) -> Content:
    name = _largest(before.pipeline)

    def telling(pipeline: Pipeline) -> Content:
        columns, _ = telling_words(pipeline.model, pipeline.model.classes.index(name), 3)
        return join(map(token, pipeline.features.names(columns)), between=" ") or "none"

    note: list[Content] = ["The words that most mark ", after.pipeline.palette.chip(name), " were "]
    note += [telling(before.pipeline), " and are now ", telling(after.pipeline), ". "]
    return [note, held_out_accuracy(before, after), "The model knows only what the labels tell it."]


EXPERIMENTS = (
    Experiment("Halve the largest class", _halved, edit=_halve, needs=_has_a_counted_prior),
    Experiment("Shuffle the labels", _shuffled, edit=_shuffle),
)
