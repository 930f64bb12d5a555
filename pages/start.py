"""Start: a finished prediction that moves as you type."""

import streamlit as st

from nbcore import Recipe
from nbcore.ui import holding, state, teaching
from nbcore.ui.controls import live_box
from nbcore.ui.display import heading, live, picked, picture, show
from nbcore.ui.lab import Lab, current
from nbcore.ui.markup import b, p, quote, small
from nbcore.ui.numbers import plural
from nbcore.ui.views.arithmetic import opened
from nbcore.ui.views.prediction import verdict, word_bars


@live
def prediction(lab: Lab) -> None:
    why, pick = lab.explain(live_box()), picked("start")
    if holding.is_held():
        holding.word_by_word("start", why, lab.palette)
        return
    bars = word_bars(why, lab.palette, chosen=pick)
    picture("start", verdict(why, lab.palette), bars, opened(why, lab.palette, pick))


def start_lesson() -> None:
    state.set_scene(state.sample("tiny"), Recipe())
    state.go_to("data")


lab = current()
heading(
    "Naive Bayes Lab",
    "A computer can tell what a text is about by counting its words. "
    "Type, and watch each word pull the verdict one way or the other.",
)
main, aside = st.columns([5, 2], gap="large")
with main:
    prediction(lab)
with aside:
    st.space("small")
    if holding.is_on():
        holding.switch()
    if not teaching.position():
        st.button("Start the lesson", type="primary", on_click=start_lesson, width="stretch")
        show(small("Build this model from eight sentences, few enough to check by hand."))
    learnt = plural(len(lab.split.train), "text")
    show(
        p("What you see", css="label"),
        p(f"The model has counted the words in {learnt} of ", b(quote(lab.source.name, 60)), "."),
        p("Select any bar to see its arithmetic, and the texts that taught it."),
    )
