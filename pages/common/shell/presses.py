"""A press never overtakes typing, and a double tap is one press. scripts/presses.js does the work.

The browser cannot tell which of its messages the server has dealt with. So it sends a numbered
one after them, and waits for the number to come back.
"""

import streamlit as st

from pages.common.display import component, live


def keep_in_order() -> None:
    with st.container(key="presses"):
        _echo()


@live  # Streamlit lets any run in progress finish before it runs a live part
def _echo() -> None:
    answered = st.session_state.get("echo", {}).get("asked")
    component("presses")(key="echo", data={"answered": answered}, on_asked_change=lambda: None)
