"""The user's text through every model. The networks follow; all the rest answer at once."""

import streamlit as st

from nbcore import jobs, neural
from nbcore.model import Model
from nbcore.neural.ablation import Ablation, verdict_on
from nbcore.neural.results import Reading
from nbcore.neural.work import Update, in_turn, latest
from nbcore.questions.inspection import rescored
from pages.common import background, controls, networks
from pages.common.display import live, picked, picture
from pages.common.markup import div, small, span
from pages.common.model_names import NAIVE_BAYES
from pages.common.pipeline import Pipeline
from pages.compare.comparison import Comparison
from pages.compare.readings_view import BY_REMOVAL, insides, panel, removal_panel, weight_panels

Readings = dict[str, Reading]

LONGEST_TEXT = 5_000  # characters: twice what any of the neural models reads
REMEMBERED_TEXTS = 16
HOW = (
    "A linear model adds up a bias and a weight for each word, on a scale of its own. VADER and "
    "the networks have no such weights: their bar is what the log-odds, or VADER's compound, "
    "loses when the word is removed."
)
NOT_YET = " Linear models of up to a million weights appear once the table is done."
NO_BARS = f" Past {LONGEST_TEXT:,} characters VADER has no bars, but still judges the whole text."


@live
def in_each_model(comparison: Comparison) -> None:
    pipeline, palette, whole = comparison.pipeline, comparison.pipeline.palette, controls.live_box()
    models, trained = _linear_models(comparison), networks.scored(pipeline)
    read = next(iter(models.values())).explain(whole) if models else None  # once, for them all
    whys = {key: rescored(read, model) for key, model in models.items() if read}
    text, seen = whole[:LONGEST_TEXT], _seen(pipeline)
    asked, job = _ask(pipeline, text, seen)
    note = small(HOW, NOT_YET * (len(models) < 2), NO_BARS * (text != whole))

    def taken_apart(scorer: networks.Scorer) -> Reading:
        method = neural.ablate if text == whole else verdict_on
        return Reading(method(*scorer, whole, _towards(pipeline)))

    ours = {key: taken_apart(scorer) for key, scorer in networks.vader(pipeline).items()}

    def draw(updates: list[Update]) -> None:
        if job and job.state == "done" and asked != text and text not in seen:
            st.rerun()  # it ended just now, on an older text
        pick = picked("rivals")
        fresh = ours | seen.get(text, latest(updates) if asked == text else {})
        shown = next(reversed(seen.values()), {}) | fresh
        panels = weight_panels(whys, palette, pick)
        first = [panels.pop(NAIVE_BAYES, None)]
        if NAIVE_BAYES in models and (pick or "").startswith(BY_REMOVAL):
            reading = taken_apart(neural.model_scorer(models[NAIVE_BAYES]))
            first.append(div(removal_panel(NAIVE_BAYES, reading, palette, pick), css="opened"))
        removals = (
            removal_panel(key, shown[key], palette, pick, stale=key not in fresh)
            if key in shown
            else panel(key, span("No reading yet.", css="quiet"), css="empty")
            for key in [*trained, *ours]
        )
        grid = div(first, removals, panels.values(), css="rivals")
        picture("rivals", note, grid, insides(fresh, palette))

    def progress(updates: list[Update]) -> tuple[float, str]:
        return len(latest(updates)) / len(trained), "Removing each word in turn"

    with st.container(key="status-below-text"):
        background.watch("reading", job, draw, progress) if job else draw([])


def verdicts(comparison: Comparison, text: str) -> dict[str, Ablation]:
    """Those of Naive Bayes, VADER, and the networks that have read this text."""
    pipeline = comparison.pipeline
    scorers = networks.baselines(pipeline, comparison.split)
    ours = {key: verdict_on(*one, text, _towards(pipeline)) for key, one in scorers.items()}
    theirs = _seen(pipeline).get(text[:LONGEST_TEXT], {})
    return ours | {key: reading.ablation for key, reading in theirs.items()}


def _linear_models(comparison: Comparison) -> dict[str, Model]:
    """Naive Bayes is there even if the table was stopped, or still waits for a click."""
    models = comparison.models()
    if NAIVE_BAYES in models or comparison.is_running:
        return models
    return models | {NAIVE_BAYES: networks.naive_bayes(comparison.pipeline, comparison.split)}


def _towards(pipeline: Pipeline) -> str | None:
    """The class that every model's bars measure. Among many topics, each takes its own verdict."""
    if pipeline.polarity.applies:
        return pipeline.polarity.positive
    return pipeline.palette.order[0] if len(pipeline.corpus.classes) == 2 else None


def _seen(pipeline: Pipeline) -> dict[str, Readings]:
    """The neural models' readings of this user's last few texts, oldest first."""
    if st.session_state.get("readings", (None,))[0] != networks.identity(pipeline):
        st.session_state.readings = networks.identity(pipeline), {}
    return st.session_state.readings[1]


def _ask(pipeline: Pipeline, text: str, seen: dict[str, Readings]) -> tuple[str, jobs.Job | None]:
    """The job that reads, and its text. A job is left to finish and the next takes the latest text:
    stopping one at each keystroke would kill its worker, and the loaded models with it."""
    identity, asked = networks.identity(pipeline), st.session_state.get("reading-text", "")
    job = background.find("reading", (identity, asked))
    if job and job.state == "done":
        seen[asked] = latest(job.updates)
        for old in list(seen)[:-REMEMBERED_TEXTS]:
            del seen[old]
    models = networks.trained(pipeline)
    if not models or text in seen or (job and (job.busy or asked == text)):
        return asked, job
    st.session_state["reading-text"] = text
    work = in_turn, neural.read_text, models, text, _towards(pipeline)
    return text, background.start("reading", (identity, text), *work, patience=0)
