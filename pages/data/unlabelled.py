"""Texts without labels, pasted or from a file: the model classifies them."""

import math
from functools import partial
from itertools import chain

import streamlit as st

from nbcore.questions import batch
from nbcore.questions.batch import Verdict
from nbcore.reading import (
    NO_HEADER,
    NO_LABEL,
    Choices,
    Reading,
    interpret,
    read_pasted,
    table_from_rows,
)
from pages.common import background
from pages.common.display import live, picture, show
from pages.common.downloads import table_downloads
from pages.common.inputs import state
from pages.common.inputs.browser_storage import draft_box
from pages.common.markup import b, notice, quote, small
from pages.common.pipeline import Pipeline
from pages.data import uploads
from pages.data.account_view import account
from pages.data.file import guesses
from pages.data.verdicts_view import tally, verdict_table

QUICK_TEXTS, QUICK_CHARACTERS = 200, 30_000
PAGE = 8


def unlabelled_texts() -> Reading | None:
    """The box to paste in and the box to drop on. A file goes before a pasted list."""
    kept, file = state.inputs().kept, uploads.opened("unlabelled")
    if file:
        show(b(quote(file.upload.name, 60)), account(file.reading))
        guesses(file, unlabelled=True)
        st.button("Put it away", on_click=uploads.put, args=("unlabelled", None), size="small")
        return file.reading
    if name := kept.get("unlabelled_file"):
        show(notice("Choose ", b(quote(name, 60)), " again to carry on with it.", kind="warning"))
    pasted = draft_box("Paste texts, one to a line", "pasted", height=120)
    # Leaving the box is what sends its text; the button gives somewhere to go.
    st.button("Use these texts", on_click=uploads.put, args=("unlabelled", None), size="small")
    uploads.upload_box("Or drop a file of texts", unlabelled=True)
    if not pasted.strip():
        return None
    if "\t" in pasted:  # cells from a spreadsheet
        return interpret(read_pasted(pasted, separator="\t"), Choices(label_column=NO_LABEL))
    lines = table_from_rows(["text"], zip(pasted.split("\n")))
    return interpret(lines, Choices(NO_HEADER, "text", NO_LABEL))


def classified(pipeline: Pipeline, reading: Reading | None) -> None:
    if reading is None or not reading.texts:
        background.forget("classify")
        show(small("Each text will get a class, its probability and the words that decided it."))
        return
    texts = reading.texts
    with_vader = pipeline.polarity.applies or pipeline.polarity.ask
    work = partial(batch.classify, pipeline.model, texts, with_vader)
    quick = len(texts) <= QUICK_TEXTS and sum(map(len, texts)) <= QUICK_CHARACTERS

    def progress(chunks: list[list[Verdict]]) -> tuple[float, str]:
        done = sum(map(len, chunks))
        return done / len(texts), f"Classified {done:,} of {len(texts):,} texts"

    key = pipeline.source, pipeline.recipe, texts
    if chunks := background.run("classify", key, work, None, progress, quick):
        _results(pipeline, reading, list(chain(*chunks)))


def _results(pipeline: Pipeline, reading: Reading, verdicts: list[Verdict]) -> None:
    model = pipeline.model
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show(tally(verdicts, pipeline.palette))
        table_downloads(
            "classified",
            lambda: batch.results_table(model, reading.columns, reading.rows, verdicts),
            chain.from_iterable(reading.rows),
        )
    _pages(pipeline, reading, verdicts)
    no_vader = pipeline.polarity.reason if verdicts[0].vader is None else None
    show(small("Select a text to open it on the Predict page. ", no_vader))


@live
def _pages(pipeline: Pipeline, reading: Reading, verdicts: list[Verdict]) -> None:
    def predict(row: str) -> None:
        text = reading.texts[int(row)]
        state.set_text(text)
        st.session_state.long = "\n" in text or len(text) > 200
        state.go_to("predict")

    place, pages = st.container(), math.ceil(len(verdicts) / PAGE)
    page = st.pagination(pages, max_visible_pages=5, key=f"results-{pages}") if pages > 1 else 1
    rows = range(len(verdicts))[(page - 1) * PAGE : page * PAGE]
    with place:
        table = verdict_table(reading.texts, verdicts, rows, pipeline.palette)
        picture("results", table, on_pick=predict)
