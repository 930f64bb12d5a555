"""A button for each neural model, and what stands in the way of those that have not run."""

from functools import partial

import streamlit as st

from nbcore import neural
from pages.common import network_training, networks
from pages.common.markup import Html, b, div, p, small
from pages.common.model_names import SHORT_NAMES, about, name_of
from pages.common.network_training import obstacle
from pages.common.pipeline import Pipeline
from pages.neural import downloads
from pages.neural.inside import epoch_curves


def shelf(pipeline: Pipeline) -> None:
    """A button for each model, then the one that is being fetched or trained."""
    waiting = network_training.waiting(pipeline)
    done = networks.scored(pipeline)
    models = [info for key, info in neural.all_models().items() if not obstacle(pipeline, key)]
    ready = [info.key for info in models if neural.is_ready(info.key)]
    idle = [key for key in ready if key not in done and key not in waiting]

    ask = partial(network_training.ask_for, pipeline)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("Train all", on_click=ask, args=(idle,), type="primary", disabled=not idle)
        for info in models:
            if info.key not in ready:
                downloads.button(info, SHORT_NAMES[info.key])
                continue
            label = f"{'Run' if info.key == 'sentiment' else 'Train'} {SHORT_NAMES[info.key]}"
            icon = ":material/check:" if info.key in done else None
            st.button(
                label, on_click=ask, args=([info.key],), icon=icon, disabled=info.key not in idle
            )
        if done:
            label, icon = "See them on Compare", ":material/arrow_forward:"
            st.page_link(st.session_state.pages["compare"], label=label, icon=icon)
    for info in models:
        if info.key not in ready:
            downloads.follow(info)
    network_training.follow(pipeline, epoch_curves)


def not_run(pipeline: Pipeline) -> Html | None:
    done = networks.scored(pipeline)
    lines = [
        small(b(name_of(key)), " ", obstacle(pipeline, key), " ", about(key))
        for key in neural.all_models()
        if key not in done
    ]
    return div(p("Not run yet", css="label"), lines, css="untrained") if lines else None
