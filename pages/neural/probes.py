"""Two trials of the neural models beside Naive Bayes: tricky sentences, and little data."""

from collections.abc import Mapping, Sequence

import streamlit as st

from nbcore import neural
from nbcore.evaluate.compared_models import recipe_of
from nbcore.neural import CurvePoint, Probe, together
from nbcore.neural.probes import MAX_PROBE_CHARACTERS
from nbcore.neural.together import NAIVE_BAYES, Update
from pages.common import background, charts, networks
from pages.common.display import picture, show
from pages.common.inputs import state
from pages.common.markup import Html, b, join, notice, p, small
from pages.common.palette import COLOURS
from pages.common.pipeline import Pipeline
from pages.common.views.scoreboard import name_of
from pages.neural.reading import Peers
from pages.neural.readings_view import probe_grid

MOST_OWN_PROBES = 50
SYMBOLS = ("diamond", "circle", "square", "triangle-up", "x")
TAB, FIRST_TAB = "neural-tab", "Your text in each model"


def probes(pipeline: Pipeline, quick: Peers) -> None:
    kept = state.inputs().kept.get("probes", [])  # [text, label], for any corpus
    own = [Probe(text, label) for text, label in kept if label in pipeline.corpus.classes]
    every = [
        *own,
        *(neural.sentiment_probes(pipeline.polarity) if pipeline.polarity.applies else ()),
    ]
    _probe_editor(pipeline, kept)
    if not every:
        show(notice("Our probes are about sentiment, so they do not suit this corpus. Add yours."))
        return
    ours = {key: neural.answer_probes(*peer, every) for key, peer in quick.items()}
    models = [one.trained for one in networks.scored(pipeline).values()]

    def take(pick: str) -> None:
        state.set_text(every[int(pick)].text)
        st.session_state[TAB] = FIRST_TAB
        st.rerun()

    def draw(updates: list[Update]) -> None:
        note = small(
            "A percentage is the probability given to the right class. Select a sentence to see "
            "its bars. Ours are model-written and model-labelled, and too few to rank models."
        )
        grid = probe_grid(every, ours | together.results(updates), pipeline.palette)
        picture("probes", note, grid, on_pick=take)

    if not models:
        draw([])
        return
    key = networks.identity(pipeline), every
    job = background.start("probes", key, together.probe_all, models, every)
    background.watch(
        "probes", job, draw, lambda done: (len(together.results(done)) / len(models), "Probing")
    )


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


def learning_curves(pipeline: Pipeline) -> None:
    if not pipeline.split.holds_out:
        show(notice("A learning curve needs held-out texts, and this corpus is too small for any."))
        return
    recipe, keys = recipe_of(NAIVE_BAYES, pipeline.recipe), list(networks.scored(pipeline))
    name, key = "curves", (recipe.changes(), networks.identity(pipeline))
    label = "Add the neural models: trains each again at every size"
    if not (keys and (background.find(name, key, pipeline) or st.button(label, type="primary"))):
        name, key, keys = "first curve", (recipe.changes(), ()), []
    work = together.curves, keys, recipe, *networks.parts(pipeline), pipeline.polarity
    job = background.start(name, key, *work, shared=pipeline)

    def draw(updates: list[Update]) -> None:
        curves = {key: points for key, points in together.results(updates).items() if points}
        if curves:
            _chart(curves)
            show(who_wins(curves))

    def progress(updates: list[Update]) -> tuple[float, str]:
        if not updates:
            return 0, "Starting"
        model, step = updates[-1]
        ours, *theirs = map(len, together.results(updates).values())
        share = sum(theirs) / (ours * len(keys)) if theirs else 0
        return share, f"{name_of(model)}: {step.stage.lower()}"

    background.watch(name, job, draw, progress)


def _chart(curves: Mapping[str, Sequence[CurvePoint]]) -> None:
    places = [NAIVE_BAYES, *neural.all_models()]
    traces = [
        {
            "name": name_of(key),
            "x": [point.training_texts for point in points],
            "y": [point.accuracy for point in points],
            "mode": "lines+markers",
            "line": {"color": COLOURS[places.index(key)], "width": 4 if key == NAIVE_BAYES else 2},
            "marker": {"symbol": SYMBOLS[places.index(key)], "size": 9},
        }
        for key, points in curves.items()
    ]
    charts.chart(
        traces,
        "Training texts (log scale)",
        "Held-out accuracy",
        "Each model's held-out accuracy against its number of training texts",
        showlegend=True,
        xaxis_type="log",
        xaxis_tickvals=traces[0]["x"],
        yaxis_tickformat=".0%",
    )


def who_wins(curves: Mapping[str, Sequence[CurvePoint]]) -> Html:
    def against(key: str) -> Html:
        pairs = list(zip(curves[NAIVE_BAYES], curves[key], strict=True))
        wins = [
            f"{ours.training_texts:,}" for ours, other in pairs if ours.accuracy > other.accuracy
        ]
        where = f"with {' and '.join(', '.join(wins).rsplit(', ', 1))} texts"
        where = "at no size" if not wins else "at every size" if len(wins) == len(pairs) else where
        return p(f"Against {name_of(key)}, Naive Bayes is ahead ", b(where), ".")

    sizes = len(curves[NAIVE_BAYES])  # a curve that is still growing, or was stopped, says nothing
    rivals = [against(key) for key in curves if key != NAIVE_BAYES and len(curves[key]) == sizes]
    note = (
        "All get the same samples and the same test. Each point is one run: small gaps are noise."
    )
    return join(
        rivals, small(note if len(curves) > 1 else "Train a neural model to add its curve.")
    )
