"""VADER beside the trained model: on the user's text, and on the test set."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain

import streamlit as st

from nbcore import vader
from nbcore.evaluate.metrics import Metrics
from nbcore.ui import background, controls, state
from nbcore.ui.binding import bind
from nbcore.ui.display import live, picked, picture, show
from nbcore.ui.lab import Lab
from nbcore.ui.markup import notice, p, small
from nbcore.ui.sections.texts import browse
from nbcore.ui.views import agreement, confusion, valences
from nbcore.vader.agreement import BATCH, Agreement, as_classes, compounds
from nbcore.vader.polarity import not_english

JOB = "vader"


def cut() -> float:
    chosen = state.inputs().kept.get("vader_cut")
    return float(chosen) if isinstance(chosen, int | float) and 0 <= chosen <= 1 else vader.CUT


def set_cut(value: float) -> None:
    state.inputs().kept["vader_cut"] = value


def cut_slider() -> None:
    scale = {"min_value": 0.0, "max_value": 1.0, "step": 0.01, "format": "±%.2f"}
    controls.control(st.slider, "cut", cut(), set_cut, label="Neutral within", **scale)


def ask_sides(lab: Lab) -> None:
    """The user's word on which class is which. It is kept with the corpus, for every page."""
    source, classes = lab.source, lab.corpus.classes

    def tell(positive: str | None, negative: str | None) -> None:
        negative = None if negative == positive else negative
        state.use(replace(source, positive=positive, negative=negative))

    def ask(side: str, options: list[str], write: Callable[[str], None]) -> None:
        now = getattr(lab.polarity, side)
        bind(st.selectbox, side, now, write, label=f"Which class is {side}?", options=options)

    ask("positive", list(classes), lambda name: tell(name, None))
    if len(classes) > 2 and (positive := lab.polarity.positive):
        ask("negative", [name for name in classes if name != positive], partial(tell, positive))


@live
def on_your_text(lab: Lab, long: bool) -> None:
    text = controls.live_box(long)
    if not_english(text):
        show(notice("This text is not in English, and VADER knows only English: no score."))
        return
    sentences, text = valences.by_sentence(lab, text, cut(), picked("sentences"))
    if sentences:
        picture("sentences", sentences)
    picture("vader", valences.both_ways(lab, text, cut(), picked("vader")))


def on_the_test_set(lab: Lab) -> None:
    def when_done(batches: list[list[float]]) -> None:
        if job and job.state == "done":
            st.rerun()

    def progress(batches: list[list[float]]) -> tuple[float, str]:
        return sum(map(len, batches)) / len(lab.judged_rows), "VADER is reading"

    if (both := judged(lab)) is not None:
        _judgement(lab, both)
    elif job := background.find(JOB, _key(lab)):
        background.watch(JOB, job, when_done, progress)


def _key(lab: Lab) -> tuple[str, int]:
    return lab.corpus.digest, lab.recipe.seed


def held_out_scores(lab: Lab) -> list[float] | None:
    """None until the pool has scored a large test set. Moving the cut scores nothing again."""
    texts = [lab.corpus.texts[row] for row in lab.judged_rows.tolist()]
    if sum(map(len, texts)) < BATCH:
        batches = lab.cached("compounds", lab.recipe.seed, lambda: list(compounds(texts)))
    elif (job := background.start(JOB, _key(lab), compounds, texts)).state == "done":
        batches = job.updates
    else:
        return None
    return list(chain(*batches))


def judged(lab: Lab) -> Agreement | None:
    if (scores := held_out_scores(lab)) is None:
        return None
    corpus = lab.corpus
    by_vader = as_classes(scores, corpus.classes, lab.polarity, cut())
    truth = corpus.class_ids[lab.judged_rows]
    return Agreement(*(Metrics(truth, ids, corpus.classes) for ids in (by_vader, lab.verdicts)))


@live
def _judgement(lab: Lab, both: Agreement) -> None:
    places = agreement.selections(lab, both)
    fullest = next((name for name, found in places.items() if len(found)), "")
    pick = picked("agreement") or fullest
    pick = pick if pick in places else fullest
    picture(
        "agreement",
        agreement.scores(lab, both),
        agreement.neutral_rule(lab, both, cut()),
        agreement.agreement_table(lab, both, places, pick),
    )
    if len(places[pick]):
        beside = partial(agreement.three_labels, lab, both)
        inside = partial(valences.explained_twice, lab, cut())
        browse("disputed", lab, lab.judged_rows[places[pick]], beside, inside)
    else:
        show(small("No text is in this group."))
    figures = confusion.figures(both.vader, lab.palette, picked("vader-figures"))
    picture("vader-figures", p("VADER, class by class", css="label"), figures)
