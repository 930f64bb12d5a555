"""Any number of a corpus's texts, a few at a time, each of which opens its explanation."""

import math
import zlib
from functools import partial

import streamlit as st

from nbcore.corpus import Indices
from pages.common.display import live, picked, picture
from pages.common.inputs import state
from pages.common.markup import Html
from pages.common.pipeline import Pipeline, within_limit
from pages.common.views.texts import TEXT, OfRow, explained, text_list

PAGE = 8


def explain_row(pipeline: Pipeline, row: int) -> Html:
    why = pipeline.model.explain(pipeline.corpus.texts[row])
    return explained(why, pipeline.corpus.labels[row], pipeline.palette)


@live
def browse(
    key: str, pipeline: Pipeline, rows: Indices, beside: OfRow, inside: OfRow | None = None
) -> None:
    """A text opens into `inside(row)`: by default, the explanation of the pipeline's model."""
    place, page = st.container(), 1
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        if len(rows) > PAGE:  # other rows make another key, and so start at the first page
            pages_key = f"pages-{key}-{zlib.crc32(rows.tobytes())}"
            page = st.pagination(math.ceil(len(rows) / PAGE), max_visible_pages=5, key=pages_key)
        shown, pick = rows[(page - 1) * PAGE : page * PAGE].tolist(), picked(key)
        for row in shown:
            if pick == f"{TEXT}{row}" and st.button("Open on the Predict page", key=f"take-{key}"):
                state.set_text(within_limit(pipeline.corpus.texts[row]))
                state.go_to("predict")
    inside = inside or partial(explain_row, pipeline)
    with place:
        picture(key, text_list(pipeline.corpus, shown, beside, inside, pick))
