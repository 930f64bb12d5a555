"""The user's text through every model. Naive Bayes and VADER answer at once; the rest follow."""

from collections.abc import Sequence

import streamlit as st

from nbcore import jobs, neural
from nbcore.evaluate.compared_models import recipe_of
from nbcore.model import fit
from nbcore.neural import Reading, together
from nbcore.neural.ablation import Ablation, Scorer, verdicts
from nbcore.neural.together import NAIVE_BAYES, Update
from pages.common import background, controls, networks
from pages.common.comparison import features_of
from pages.common.display import live, picked, picture
from pages.common.experiments import Experiment, Moment
from pages.common.markup import Content, b, div, join, p, small, span
from pages.common.pipeline import Pipeline
from pages.common.views.rivals import panel
from pages.common.views.scoreboard import about, name_of
from pages.neural.readings_view import insides, reading_panel, said
from pages.neural.training import obstacle

Readings = dict[str, Reading]
Peers = dict[str, tuple[Scorer, Sequence[str]]]

LONGEST_TEXT = 5_000  # characters: twice what any of the neural models reads
REMEMBERED_TEXTS = 16
HOW = (
    "Each bar is the change in score when that word is removed: log-odds with the word, minus "
    "log-odds without it. For VADER the score is its compound."
)
NO_BARS = (
    f" Naive Bayes and VADER judge your whole text, but have no bars past {LONGEST_TEXT:,} "
    "characters."
)


def peers(pipeline: Pipeline) -> Peers:
    """Naive Bayes, trained on the same texts as the neural models, and VADER where it applies."""
    bayes = Pipeline(pipeline.source, recipe_of(NAIVE_BAYES, pipeline.recipe))
    model = bayes.cached(
        "peer",
        bayes.recipe.changes(),
        lambda: fit(features_of(bayes, networks.timed_split(pipeline)), bayes.recipe),
    )
    found: Peers = {NAIVE_BAYES: neural.model_scorer(model)}
    if pipeline.polarity.applies:
        found["vader"] = neural.vader_scorer(pipeline.polarity)
    return found


@live
def sentence(pipeline: Pipeline, quick: Peers) -> None:
    whole = controls.live_box()
    text, seen = whole[:LONGEST_TEXT], _seen(pipeline)
    ours = _peer_readings(pipeline, quick, whole)
    asked, job = _ask(pipeline, text, seen)
    cut = NO_BARS * (text != whole)
    trained = networks.scored(pipeline)
    untrained = _untrained(pipeline, [key for key in neural.all_models() if key not in trained])

    def draw(updates: list[Update]) -> None:
        if job and job.state == "done" and asked != text and text not in seen:
            st.rerun()  # it ended just now, on an older text
        fresh = ours | seen.get(text, together.results(updates) if asked == text else {})
        shown = ours | next(reversed(seen.values()), {}) | fresh
        pick, palette = picked("readings"), pipeline.palette
        panels = (
            reading_panel(key, shown[key], palette, pick, stale=key not in fresh)
            if key in shown
            else panel(key, span("No reading yet.", css="quiet"), css="empty")
            for key in [*ours, *trained]
        )
        grid = div(panels, css="rivals")
        picture("readings", small(HOW, cut), grid, insides(fresh, palette), untrained)

    def progress(updates: list[Update]) -> tuple[float, str]:
        return len(together.results(updates)) / len(trained), "Removing each word in turn"

    with st.container(key="status-below"):
        background.watch("reading", job, draw, progress) if job else draw([])


def _towards(pipeline: Pipeline) -> str | None:
    """The class that every model's bars measure. Among many topics, each takes its own verdict."""
    if pipeline.polarity.applies:
        return pipeline.polarity.positive
    return pipeline.palette.order[0] if len(pipeline.corpus.classes) == 2 else None


def _peer_readings(pipeline: Pipeline, quick: Peers, text: str) -> Readings:
    read = neural.ablate if len(text) <= LONGEST_TEXT else _verdict_alone
    ablations = {key: read(*peer, text, _towards(pipeline)) for key, peer in quick.items()}
    return {key: Reading(ablation, None, (), (), ()) for key, ablation in ablations.items()}


def _verdict_alone(
    score: Scorer, classes: Sequence[str], text: str, towards: str | None = None
) -> Ablation:
    whole = score([text])
    shares = dict(zip(classes, whole[0].tolist(), strict=True))
    towards = towards if towards in shares else classes[int(whole.argmax())]
    return Ablation(verdicts(whole, classes)[0], shares, str(towards), (), 1, None)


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
    state = job and job.state
    if job and state == "done":
        seen[asked] = together.results(job.updates)
        for old in list(seen)[:-REMEMBERED_TEXTS]:
            del seen[old]
    models = [one.trained for one in networks.scored(pipeline).values()]
    if not models or text in seen or state in ("queued", "running") or (job and asked == text):
        return asked, job
    st.session_state["reading-text"] = text
    work = together.read_all, models, text, _towards(pipeline)
    return text, background.start("reading", (identity, text), *work, patience=0)


def _untrained(pipeline: Pipeline, keys: Sequence[str]) -> Content:
    lines = [
        small(b(name_of(key)), " ", obstacle(pipeline, key) or "", " ", about(key)) for key in keys
    ]
    return div(p("Not run yet", css="label"), lines, css="untrained") if keys else None


def experiments(pipeline: Pipeline) -> list[Experiment]:
    def readings(moment: Moment) -> Readings:
        theirs = _seen(pipeline).get(moment.text[:LONGEST_TEXT], {})
        return _peer_readings(pipeline, peers(pipeline), moment.text) | theirs

    def changes(before: Moment, after: Moment) -> Content:
        was, now = readings(before), readings(after)
        lines = []
        for key in (key for key in now if key in was):
            old, new = (said(key, one[key].ablation, pipeline.palette) for one in (was, now))
            moved = ["stays at ", new] if old == new else ["goes from ", old, " to ", new]
            lines.append(join(name_of(key), " ", moved, "."))
        return join(lines, between=" ")

    def each_says(_: Moment, after: Moment) -> Content:
        now = readings(after).items()
        lines = (
            join(name_of(k), ": ", said(k, one.ablation, pipeline.palette), ".") for k, one in now
        )
        return join(lines, between=" ")

    def saying(label: str, text: str) -> Experiment:
        return Experiment(label, each_says, rewrite=lambda _: text)

    def reverse(now: Moment) -> str:
        return " ".join(reversed(now.text.split()))

    backwards = Experiment(
        "Reverse the words",
        changes,
        rewrite=reverse,
        needs=lambda now: reverse(now).split() != now.text.split(),
    )
    if not pipeline.polarity.applies:
        return [backwards, saying("Use rare words", "Epidemiologists quarantine the goalkeeper")]
    return [
        backwards,
        saying("Deny the worst", "It was not at all boring or bad"),
        saying("Use rare words", "A spellbinding, luminous performance"),
    ]
