"""The corpus's classes and texts, and experiments on them."""

import random

import numpy as np
import streamlit as st

from nbcore.questions.inspection import telling_words
from nbcore.sources.editing import rows_of
from nbcore.ui import edits, saving, state
from nbcore.ui.display import live, picked, picture, plain_errors, show
from nbcore.ui.experiments import Experiment, Moment, try_this
from nbcore.ui.lab import Lab, previous
from nbcore.ui.markup import Content, b, join, small, span, token
from nbcore.ui.numbers import percent, plural
from nbcore.ui.sections.downloads import table_downloads
from nbcore.ui.sections.texts import browse
from nbcore.ui.views.data import about, class_share, class_sizes, split_note
from nbcore.ui.views.prediction import said


def summary(lab: Lab) -> None:
    def choose(name: str) -> None:
        st.session_state["picked-class"] = None if name == picked("class") else name
        state.inputs().kept["data_tab"] = "Texts"

    picture("class", about(lab.source), class_sizes(lab, _chosen_class(lab)), on_pick=choose)


def texts(lab: Lab) -> None:
    main, aside = st.columns([5, 2], gap="large")
    with main:
        if name := _chosen_class(lab):
            show(class_share(lab, name))
        _search(lab, name)
    with aside, plain_errors():
        show(split_note(lab))
        with st.container(horizontal=True, gap="xsmall"):
            corpus_downloads(lab)
        if saving.fits(lab.corpus) and len(lab.corpus.classes) > 1:
            try_this(*EXPERIMENTS)


def corpus_downloads(lab: Lab) -> None:
    corpus = lab.corpus
    table_downloads("corpus", lambda: (["text", "label"], rows_of(corpus)), corpus.texts)


def _chosen_class(lab: Lab) -> str | None:
    return picked("class") if picked("class") in lab.corpus.classes else None


@live
def _search(lab: Lab, name: str | None) -> None:
    corpus = lab.corpus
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
        held = span("held out ", css="quiet") if row in lab.split.test else None
        return [held, lab.palette.chip(corpus.labels[row])]

    browse("texts", lab, rows, beside)


def _largest(lab: Lab) -> str:
    return max(lab.palette.order, key=lab.corpus.class_sizes.__getitem__)


def _has_a_counted_prior(now: Moment) -> bool:
    return now.lab.recipe.prior is None and max(now.lab.corpus.class_sizes.values()) > 1


def _halve(lab: Lab) -> None:
    rows = np.flatnonzero(lab.corpus.class_ids == lab.corpus.classes.index(_largest(lab)))
    gone = set(rows[1::2].tolist())
    kept = [row for place, row in enumerate(rows_of(lab.corpus)) if place not in gone]
    edits.edit(kept + edits.unfinished())


def _same_deal(before: Moment) -> Moment:
    """So that a new deal of the held-out texts does not pass for the experiment's effect."""
    return Moment(previous() or before.lab, before.text)


def _halved(before: Moment, after: Moment) -> Content:
    before = _same_deal(before)
    name = _largest(before.lab)
    was, now = (percent(moment.lab.model.priors[name]) for moment in (before, after))
    old, new = (said(m.lab.explain(m.text), m.lab.palette) for m in (before, after))
    chip = after.lab.palette.chip(name)
    text = ["Your text goes from ", old, " to ", new, "."]
    return ["The prior of ", chip, f" goes from {was} to ", b(now), ". ", text]


def _shuffle(lab: Lab) -> None:
    corpus = lab.corpus
    labels = random.Random(corpus.digest).sample(corpus.labels, len(corpus))
    edits.edit([*zip(corpus.texts, labels, strict=True), *edits.unfinished()])


def _shuffled(before: Moment, after: Moment) -> Content:
    before = _same_deal(before)
    name = _largest(before.lab)

    def telling(lab: Lab) -> Content:
        columns, _ = telling_words(lab.model, lab.model.classes.index(name), 3)
        return join(map(token, lab.features.names(columns)), between=" ") or "none"

    note: list[Content] = ["The words that most mark ", after.lab.palette.chip(name), " were "]
    note += [telling(before.lab), " and are now ", telling(after.lab), ". "]
    if len(after.lab.split.test):
        was, now = percent(before.lab.accuracy), percent(after.lab.accuracy)
        note += [f"Held-out accuracy goes from {was} to ", b(now), ". "]
    return [note, "The model knows only what the labels tell it."]


EXPERIMENTS = (
    Experiment("Halve the largest class", _halved, edit=_halve, needs=_has_a_counted_prior),
    Experiment("Shuffle the labels", _shuffled, edit=_shuffle),
)
