"""Any number of a corpus's texts, a few at a time, each of which opens its explanation."""

import math
import zlib
from functools import partial

import streamlit as st

from nbcore.corpus import Indices
from nbcore.ui import state
from nbcore.ui.display import live, picked, picture
from nbcore.ui.lab import Lab, within_limit
from nbcore.ui.views.texts import TEXT, OfRow, explained, text_list

PAGE = 8


@live
def browse(key: str, lab: Lab, rows: Indices, beside: OfRow, inside: OfRow | None = None) -> None:
    """A text opens into `inside(row)`: by default, the explanation of the lab's model."""
    place, page = st.container(), 1
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        if len(rows) > PAGE:  # other rows make another key, and so start at the first page
            pages_key = f"pages-{key}-{zlib.crc32(rows.tobytes())}"
            page = st.pagination(math.ceil(len(rows) / PAGE), max_visible_pages=5, key=pages_key)
        shown, pick = rows[(page - 1) * PAGE : page * PAGE].tolist(), picked(key)
        for row in shown:
            if pick == f"{TEXT}{row}" and st.button("Open on the Predict page", key=f"take-{key}"):
                state.set_text(within_limit(lab.corpus.texts[row]))
                state.go_to("predict")
    with place:
        picture(key, text_list(lab.corpus, shown, beside, inside or partial(explained, lab), pick))
