"""Probes: sentences built to trip up a classifier, and who gets which one right."""

from collections.abc import Mapping, Sequence

import streamlit as st

from nbcore import neural
from nbcore.neural.probes import MAX_PROBE_CHARACTERS, Answer, Probe
from nbcore.neural.scorers import NO_OPINION
from nbcore.neural.work import Update, in_turn, latest
from pages.common import background, networks, tabs
from pages.common.display import picture, show
from pages.common.inputs import state
from pages.common.markup import Content, Html, b, join, notice, opens, quote, small, span, table
from pages.common.model_names import SHORT_NAMES
from pages.common.numbers import percent, plural
from pages.common.palette import Palette
from pages.common.pipeline import Pipeline

MOST_OWN_PROBES = 50
HOW = (
    "A percentage is the probability given to the right class. Only Naive Bayes follows your "
    "settings. Select a sentence to see its bars on Compare. The built-in probes are "
    "model-written and model-labelled, and too few to rank models."
)


def probes(pipeline: Pipeline) -> None:
    kept = state.inputs().kept.get("probes", [])  # [text, label], for any corpus
    own = [Probe(text, label) for text, label in kept if label in pipeline.corpus.classes]
    built_in = neural.sentiment_probes(pipeline.polarity) if pipeline.polarity.applies else ()
    every = [*own, *built_in]
    _probe_editor(pipeline, kept)
    if resting := [Probe(*pair) for pair in kept if Probe(*pair) not in own]:
        show(_resting(resting))
    if not every:
        show(notice("Our probes are about sentiment, so they do not suit this corpus. Add yours."))
        return
    scorers = networks.baselines(pipeline, networks.timed_split(pipeline))
    ours = {key: neural.answer_probes(*scorer, every) for key, scorer in scorers.items()}
    models = networks.trained(pipeline)

    def take(pick: str) -> None:
        state.set_text(every[int(pick)].text)
        tabs.turn_to("compare", "Your text")
        state.go_to("compare")

    def draw(updates: list[Update]) -> None:
        grid = _grid(every, len(own), ours | latest(updates), pipeline.palette)
        picture("probes", small(HOW), grid, on_pick=take)

    if not models:
        draw([])
        return
    key = networks.identity(pipeline), every
    job = background.start("probes", key, in_turn, neural.run_probes, models, every)
    background.watch("probes", job, draw, lambda done: (len(latest(done)) / len(models), "Probing"))


def _resting(probes: Sequence[Probe]) -> Html:
    each = (join("“", quote(one.text, 60), "” (", quote(one.label, 30), ")") for one in probes)
    why = f"{plural(len(probes), 'probe')} of yours, kept for a corpus that has the class: "
    return notice(why, join(each, between=", "), ".")


def _grid(
    probes: Sequence[Probe], own: int, answers: Mapping[str, Sequence[Answer]], palette: Palette
) -> Html:
    """The first `own` are the user's, with their own total. A pick is a place in `probes`."""

    def cell(key: str, answer: Answer) -> Html:
        mark, meaning = ("✓", "right") if answer.right else ("✗", "wrong")
        detail = "no verdict" if answer.label is None else percent(answer.probability, 0)
        if key == "vader":
            detail = "neutral" * (answer.label == NO_OPINION)
        return span(span(mark, role="img", aria_label=meaning), " ", detail, css=f"mark {meaning}")

    rows: list[list[Content]] = []
    for name, places in (("Your own", range(own)), ("Built in", range(own, len(probes)))):
        if places:
            rights = (sum(column[at].right for at in places) for column in answers.values())
            totals = (b(f"{right} of {len(places)}") for right in rights)
            rows.append([b(name), span("Right", css="quiet"), *totals])
        for at in places:
            is_new_kind = at >= own and (at == own or probes[at].kind != probes[at - 1].kind)
            sentence = [opens(at, quote(probes[at].text, 90)), " ", palette.chip(probes[at].label)]
            cells = (cell(key, column[at]) for key, column in answers.items())
            rows.append([probes[at].kind * is_new_kind, sentence, *cells])
    names = (span(SHORT_NAMES[key], css="model") for key in answers)
    return table(["Kind", "Sentence", *names], rows, "Who gets what right", css="probes")


def _probe_editor(pipeline: Pipeline, kept: list[list[str]]) -> None:
    def add() -> None:
        probe = [st.session_state["probe-text"].strip(), st.session_state["probe-label"]]
        if len(kept) >= MOST_OWN_PROBES:
            st.session_state.problem = f"You can keep {MOST_OWN_PROBES} probes: remove one first."
        elif probe[0] and probe not in kept:
            state.inputs().kept["probes"] = [probe, *kept]
            st.session_state["probe-text"] = ""

    def remove() -> None:
        kept[:] = [probe for probe in kept if probe[0] != st.session_state["probe-to-remove"]]

    with st.container(horizontal=True, vertical_alignment="bottom"):
        with (
            st.form("probe", border=False),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            st.text_input("A probe of your own", key="probe-text", max_chars=MAX_PROBE_CHARACTERS)
            st.selectbox("Its right class", pipeline.palette.order, key="probe-label", width=170)
            st.form_submit_button("Add", on_click=add)
        if kept:
            texts = [text for text, _ in kept]
            st.selectbox(
                "Remove one of yours",
                texts,
                None,
                key="probe-to-remove",
                on_change=remove,
                width=200,
            )
