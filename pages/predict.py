"""Predict: the prior and each word, added up to a verdict."""

import streamlit as st

from nbcore.ui import controls, holding, links, state
from nbcore.ui.display import heading, live, picked, picture, plain_errors, show
from nbcore.ui.experiments import try_this
from nbcore.ui.lab import Lab, current, previous
from nbcore.ui.markup import Html, card, div, opens, p, quote, small
from nbcore.ui.sections import what_if
from nbcore.ui.sections.take_home import TAKE_HOME
from nbcore.ui.trials import PREDICT
from nbcore.ui.views.arithmetic import opened
from nbcore.ui.views.changes import score_line, what_changed
from nbcore.ui.views.prediction import said, sentence, vader_score, verdict, word_bars
from nbcore.ui.views.three_ways import three_ways

ONWARD = {what_if.FLIP: "naive", what_if.TEACHERS: "naive", TAKE_HOME: "teach"}
STARTS = dict.fromkeys(["complement", "tfidf_vote"], "zero")
STARTS |= dict.fromkeys(["logistic", "svm", "nbsvm"], "a bias")
kept = state.inputs().kept


def pinned(lab: Lab, text: str) -> Html:
    why = lab.explain(text)
    title = p("Pinned: “", quote(text), "” ", said(why, lab.palette))
    return card(title, word_bars(why, lab.palette, waterfall=True, pickable=False))


@live
def prediction(lab: Lab, old: Lab | None, long: bool, pin: Html | None) -> None:
    text, pick, palette = controls.live_box(long), picked("predict"), lab.palette
    why, before = lab.explain(text), old.explain(text) if old else None
    if holding.is_held():
        holding.word_by_word("predict", why, palette)
        return
    picture(
        "predict",
        verdict(why, palette, beside=vader_score(text, lab.polarity, palette)),
        sentence(why, palette, pick),
        word_bars(why, palette, waterfall=True, chosen=pick, before=before),
        small("Before your last change (dashed): ", said(before, palette)) if before else None,
        opened(why, palette, pick),
        pin,
        three_ways(why, palette),
    )


def go_on(tab: str) -> None:
    links.turn_to_tab(ONWARD[tab], tab)
    state.go_to(ONWARD[tab])


def toggle_pin() -> None:
    kept["pinned"] = None if kept.get("pinned") else state.inputs().text


lab, old = current(), previous()
start = STARTS.get(lab.recipe.classifier, "the prior")
heading(
    "Predict",
    f"The score starts at {start}, and each word moves it. "
    + (
        "The bars set the two likeliest classes against each other."
        if len(lab.corpus.classes) > 2
        else "The side of zero on which it ends is the verdict."
    ),
)
main, aside = st.columns([5, 2], gap="large")
with aside, plain_errors():
    with st.container(horizontal=True, vertical_alignment="center"):
        pin_label = "Unpin" if kept.get("pinned") else "Pin to compare"
        st.button(pin_label, on_click=toggle_pin, icon=":material/keep:", size="small")
        long = st.toggle("Long text", key="long", persist_state="session")
    holding.switch()
    controls.variant_picker()
    controls.prior_slider(lab)
    onward = (div(opens(tab, tab, " →", css="onward")) for tab in ONWARD)
    picture("onward", score_line(lab), onward, on_pick=go_on)
    if not holding.is_held():  # their notes name verdicts
        try_this(*PREDICT)
        show(what_changed(old, lab))
with main:
    prediction(lab, old, long, pinned(lab, kept["pinned"]) if kept.get("pinned") else None)
