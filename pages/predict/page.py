"""Predict: the prior and each word, added up to a verdict."""

import streamlit as st

from nbcore import vader
from pages.common import asking, controls, held_answer, tabs
from pages.common.changes import score_line, what_changed
from pages.common.display import heading, live, picked, picture, plain_errors, show
from pages.common.experiments import try_this
from pages.common.inputs import state
from pages.common.markup import Html, card, div, opens, p, quote, small
from pages.common.pipeline import Pipeline, current, previous
from pages.common.server import internals
from pages.common.views.arithmetic import opened
from pages.common.views.prediction import (
    leading_pair,
    said,
    sentence,
    vader_score,
    verdict,
    word_bars,
)
from pages.common.views.three_ways import three_ways
from pages.predict.experiments import EXPERIMENTS

ONWARD = {"What would flip it?": "naive", "Who taught it that?": "naive", "Take it home": "teach"}
kept = state.inputs().kept


def pinned(pipeline: Pipeline, text: str) -> Html:
    why = pipeline.explain(text)
    title = p("Pinned: “", quote(text), "” ", said(why, pipeline.palette))
    return card(title, word_bars(why, pipeline.palette, waterfall=True, pickable=False))


@live
def prediction(
    pipeline: Pipeline, old: Pipeline | None, moved: str, long: bool, pin: Html | None
) -> None:
    text, pick, palette = controls.live_box(long), picked("predict"), pipeline.palette
    why, before = pipeline.explain(text), old.explain(text) if old else None
    asking.offer_sentence(why, palette, answered=True)
    sides = pipeline.polarity
    by_vader = vader_score(vader.score(text), sides, palette) if sides.applies else None
    picture(
        "predict",
        verdict(why, palette, beside=by_vader),
        sentence(why, palette, pick),
        word_bars(why, palette, waterfall=True, chosen=pick, before=before),
        small("Before your last change (dashed): ", said(before, palette)) if before else None,
        opened(why, palette, pick),
        pin,
        three_ways(why, palette),
    )
    pair = [why.model.classes[place] for place in leading_pair(why, palette)]
    if internals.is_partial() and not pipeline.recipe.prior_class and moved not in pair:
        st.rerun()  # the prior's slider is of a class that has left the bars


def go_on(tab: str) -> None:
    tabs.turn_to(ONWARD[tab], tab)
    state.go_to(ONWARD[tab])


def toggle_pin() -> None:
    kept["pinned"] = None if kept.get("pinned") else state.inputs().text


pipeline, old = current(), previous()
kind = pipeline.recipe.kind
start = "the prior" if kind.has_prior else "a bias" if kind.solved else "zero"
heading(
    "Predict",
    f"The total starts at {start}, and each word moves it. "
    + (
        "The bars set the two likeliest classes against each other."
        if len(pipeline.corpus.classes) > 2
        else "The side of zero on which it ends is the verdict."
    ),
)
main, aside = st.columns([5, 2], gap="large")
moved = ""
with aside, plain_errors():
    with st.container(horizontal=True, vertical_alignment="center"):
        pin_label = "Unpin" if kept.get("pinned") else "Pin to compare"
        st.button(pin_label, on_click=toggle_pin, icon=":material/keep:", size="small")
        long = st.toggle("Long text", key="long", persist_state="session")
    held_answer.switch()
    controls.variant_picker()
    moved = controls.moved_class(pipeline, state.inputs().text)
    controls.prior_slider(pipeline, moved)
    onward = (div(opens(tab, tab, " →", css="onward")) for tab in ONWARD)
    picture("onward", score_line(pipeline), onward, on_pick=go_on)
    try_this(*EXPERIMENTS)
    show(what_changed(old, pipeline))
with main:
    pin = pinned(pipeline, kept["pinned"]) if kept.get("pinned") else None
    prediction(pipeline, old, moved, long, pin)
