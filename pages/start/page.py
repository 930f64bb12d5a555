"""Start: a finished prediction that moves as you type."""

import streamlit as st

from nbcore import Recipe
from pages.common import held_answer
from pages.common.controls import live_box
from pages.common.display import heading, live, picked, picture, show
from pages.common.inputs import state
from pages.common.lessons import giving
from pages.common.markup import b, p, quote, small
from pages.common.numbers import plural
from pages.common.pipeline import Pipeline, current
from pages.common.views.arithmetic import opened
from pages.common.views.prediction import verdict, word_bars


@live
def prediction(pipeline: Pipeline) -> None:
    why, pick = pipeline.explain(live_box()), picked("start")
    bars = word_bars(why, pipeline.palette, chosen=pick)
    picture("start", verdict(why, pipeline.palette), bars, opened(why, pipeline.palette, pick))


def start_lesson() -> None:
    state.set_scene(state.sample("tiny"), Recipe())
    state.go_to("data")


pipeline = current()
heading(
    "Naive Bayes Lab",
    "A computer can tell what a text is about by counting its words. "
    "Type, and watch each word pull the verdict one way or the other.",
)
main, aside = st.columns([5, 2], gap="large")
with main:
    prediction(pipeline)
with aside:
    st.space("small")
    if held_answer.is_on():
        held_answer.switch()
    if not giving.position():
        st.button("Start the lesson", type="primary", on_click=start_lesson, width="stretch")
        show(small("Build this model from eight sentences, few enough to check by hand."))
    learnt, title = plural(len(pipeline.split.train), "text"), quote(pipeline.source.title, 60)
    show(
        p("What you see", css="label"),
        p(f"The model has counted the words in {learnt} of ", b(title), "."),
        p("Select any bar to see its arithmetic, and the texts that taught it."),
    )
