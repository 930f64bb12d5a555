"""Where a file can be read in several ways: the candidates side by side, and a click to choose."""

from functools import partial

import streamlit as st

from pages.common.display import show
from pages.common.markup import b, notice, quote
from pages.data import uploads
from pages.data.account_view import candidate_card
from pages.data.uploads import Opened


def candidates(file: Opened, unlabelled: bool) -> None:
    question = file.reading.problem
    assert question
    show(notice(b(quote(file.upload.name, 60)), ": ", question.message))
    with st.container(horizontal=True, key=f"candidates-{unlabelled}"):
        for number, candidate in enumerate(question.candidates, start=1):
            with st.container(border=True, key=f"candidate-{unlabelled}-{number}"):
                show(candidate_card(candidate))
                st.button(
                    "Use this",
                    # A late second click must not answer the question that follows this one.
                    key=f"answer-{file.token}-{number}",
                    on_click=partial(uploads.correct, unlabelled, **candidate.settings),
                    width="stretch",
                )
