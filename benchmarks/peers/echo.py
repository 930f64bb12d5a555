"""Streamlit's own floor: a fragment that only echoes. It runs with the app's tuned settings."""

import gc

import streamlit as st


@st.cache_resource
def freeze_once() -> None:
    gc.freeze()


@st.fragment
def echo() -> None:
    st.text(st.text_input("Your text", live="0ms"))


freeze_once()
echo()
