"""VADER beside the trained model: on the user's text, and on the test set."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
import streamlit as st

from nbcore import vader
from nbcore.evaluate.metrics import Metrics
from nbcore.vader.polarity import not_english
from nbcore.vader.verdicts import BATCH, as_classes, compounds
from pages.common import background, controls, tabs
from pages.common.display import live, picked, picture, show
from pages.common.inputs import state
from pages.common.inputs.binding import bind
from pages.common.markup import Content, Html, notice, small
from pages.common.pipeline import Pipeline
from pages.common.text_browser import browse
from pages.common.views import accuracy
from pages.vader import agreement_view
from pages.vader.agreement_view import Agreement
from pages.vader.valences_view import LONG, LongText, both_ways, by_sentence

JOB, BY_CLASS = "vader", "VADER, class by class"


def cut() -> float:
    chosen = state.inputs().kept.get("vader_cut")
    return float(chosen) if isinstance(chosen, int | float) and 0 <= chosen <= 1 else vader.CUT


def set_cut(value: float) -> None:
    state.inputs().kept["vader_cut"] = value


def cut_slider() -> None:
    scale = {"min_value": 0.0, "max_value": 1.0, "step": 0.01, "format": "±%.2f"}
    controls.control(st.slider, "cut", cut(), set_cut, label="Neutral within", **scale)


def ask_sides(pipeline: Pipeline) -> None:
    """The user's word on which class is which. It is kept with the corpus, for every page."""
    source, classes = pipeline.source, pipeline.corpus.classes

    def tell(positive: str | None, negative: str | None) -> None:
        negative = None if negative == positive else negative
        state.use(replace(source, positive=positive, negative=negative))

    def ask(side: str, options: list[str], write: Callable[[str], None]) -> None:
        now = getattr(pipeline.polarity, side)
        bind(st.selectbox, side, now, write, label=f"Which class is {side}?", options=options)

    ask("positive", list(classes), lambda name: tell(name, None))
    if len(classes) > 2 and (positive := pipeline.polarity.positive):
        ask("negative", [name for name in classes if name != positive], partial(tell, positive))


@live
def on_your_text(pipeline: Pipeline, long: bool) -> None:
    text = controls.live_box(long)
    if not_english(text):
        show(notice("This text is not in English, and VADER knows only English: no score."))
        return
    sentences, words = _read(pipeline, text, pickable=True)
    if sentences:
        picture("sentences", sentences)
    picture("vader", words)


def _read(pipeline: Pipeline, text: str, pickable: bool) -> tuple[Html | None, Html]:
    """A long text by sentences, and one of them word by word: the picked one, or the strongest.
    Any other text is shown word by word itself."""
    sentence, word = (picked(key) if pickable else None for key in ("sentences", "vader"))
    overview, explain = None, pipeline.model.explain
    if len(text) > LONG and len(sentences := vader.sentences(text)) > 1:
        scores = np.array(list(map(vader.score, sentences)))
        whole = LongText(sentences, scores, vader.score(text), explain(text))
        chosen = next((at for at in whole.strongest if str(at) == sentence), whole.strongest[0])
        overview, text = by_sentence(pipeline, whole, cut(), chosen, pickable), sentences[chosen]
    return overview, both_ways(pipeline, vader.explain(text), explain(text), cut(), word, pickable)


def on_the_test_set(pipeline: Pipeline) -> None:
    def progress(batches: list[list[float]]) -> tuple[float, str]:
        return sum(map(len, batches)) / len(pipeline.split.judged), "VADER is reading"

    both = judged(pipeline)
    job = background.find(JOB, _key(pipeline))
    if both is None and job and background.watch(JOB, job, None, progress):
        both = judged(pipeline)
    if both is not None:
        _judgement(pipeline, both)


def _key(pipeline: Pipeline) -> tuple[str, int]:
    return pipeline.corpus.digest, pipeline.recipe.seed


def held_out_scores(pipeline: Pipeline) -> list[float] | None:
    """None until the pool has scored a large test set. Moving the cut scores nothing again."""
    texts = [pipeline.corpus.texts[row] for row in pipeline.split.judged.tolist()]
    if sum(map(len, texts)) < BATCH:
        batches = pipeline.cached("compounds", pipeline.recipe.seed, lambda: list(compounds(texts)))
    elif (job := background.start(JOB, _key(pipeline), compounds, texts)).state == "done":
        batches = job.updates
    else:
        return None
    return list(chain(*batches))


def judged(pipeline: Pipeline) -> Agreement | None:
    if (scores := held_out_scores(pipeline)) is None:
        return None
    corpus = pipeline.corpus
    by_vader = as_classes(scores, corpus.classes, pipeline.polarity, cut())
    truth = corpus.true_ids[pipeline.split.judged]
    return Agreement(
        *(Metrics(truth, ids, corpus.classes) for ids in (by_vader, pipeline.verdicts))
    )


@live
def _judgement(pipeline: Pipeline, both: Agreement) -> None:
    def inside(row: int) -> Content:
        return _read(pipeline, pipeline.corpus.texts[row], pickable=False)

    places = agreement_view.selections(pipeline, both)
    fullest = next((name for name, found in places.items() if len(found)), "")
    pick = picked("agreement") or fullest
    pick = pick if pick in places else fullest
    picture(
        "agreement",
        agreement_view.scores(pipeline, both),
        agreement_view.neutral_rule(pipeline, both, cut()),
        agreement_view.agreement_table(pipeline, both, places, pick),
    )
    if len(places[pick]):
        beside = partial(agreement_view.three_labels, pipeline, both)
        browse("disputed", pipeline, pipeline.split.judged[places[pick]], beside, inside)
    else:
        show(small("No text is in this group."))
    if fold := tabs.fold(BY_CLASS):
        with fold:
            figures = accuracy.figures(both.vader, pipeline.palette, picked("vader-figures"))
            picture("vader-figures", figures)
