"""Opening the link that a page was reached by."""

import streamlit as st

from nbcore.errors import InputError
from nbcore.link import read_link
from nbcore.ui import state


def open_link() -> None:
    """Take the link's inputs, then clear it, so that a reload keeps what the user did since."""
    try:
        link = read_link(st.query_params.to_dict())
    except InputError as error:
        st.session_state.problem = f"This link could not be opened, so it was not used. {error}"
        st.query_params.clear()
        return
    if link is not None:
        state.set_scene(state.sample(link.sample) if link.sample else None, link.recipe, link.text)
        state.inputs().from_link = True
        st.query_params.clear()
