"""A button for each neural model, and what stands in the way of those that have not run."""

from functools import partial

import streamlit as st

from nbcore import jobs, neural
from pages.common import background, network_training, networks
from pages.common.markup import Html, b, div, p, small
from pages.common.model_names import SHORT_NAMES, about, name_of
from pages.common.network_training import how_far, obstacle
from pages.common.numbers import byte_size
from pages.common.pipeline import Pipeline
from pages.common.server import classroom
from pages.neural.inside import epoch_curves


def shelf(pipeline: Pipeline) -> None:
    """A button for each model, then the one that is being fetched or trained."""
    waiting = network_training.waiting(pipeline)
    done = networks.scored(pipeline)
    able = [key for key in neural.all_models() if not obstacle(pipeline, key)]
    ready = list(filter(neural.is_ready, able))
    idle = [key for key in ready if key not in done and key not in waiting]

    ask = partial(network_training.ask_for, pipeline)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("Train all", on_click=ask, args=(idle,), type="primary", disabled=not idle)
        for key in able:
            if key not in ready:
                _download_button(key)
                continue
            label = f"{'Run' if key == 'sentiment' else 'Train'} {SHORT_NAMES[key]}"
            icon = ":material/check:" if key in done else None
            st.button(label, on_click=ask, args=([key],), icon=icon, disabled=key not in idle)
        if done:
            label, icon = "See them on Compare", ":material/arrow_forward:"
            st.page_link(st.session_state.pages["compare"], label=label, icon=icon)
    for key in able:
        if key not in ready:
            _follow_download(key)
    network_training.follow(pipeline, epoch_curves)


def not_run(pipeline: Pipeline) -> Html | None:
    done = networks.scored(pipeline)
    lines = [
        small(b(name_of(key)), " ", obstacle(pipeline, key), " ", about(key))
        for key in neural.all_models()
        if key not in done
    ]
    return div(p("Not run yet", css="label"), lines, css="untrained") if lines else None


def _download_button(key: str) -> None:
    """Nothing is fetched but on a click, and only once its size is on the button."""
    count = neural.all_models()[key].download_bytes  # unknown for one that the server's owner named
    if (asked := background.find(f"size-{key}", key)) and asked.state == "done":
        count = asked.updates[-1].result
    work: jobs.Work = neural.download_size
    name, label = f"size-{key}", f"Ask the {SHORT_NAMES[key]}'s download size"
    if count is not None:
        work = neural.download
        name, label = f"download-{key}", f"Download {SHORT_NAMES[key]} ({byte_size(count)})"

    begun = background.find(name, key) is not None
    if st.button(label, icon=":material/download:", disabled=begun):
        if classroom.proves_to_be_at_the_server():
            background.start(name, key, work, key)
        st.rerun()


def _follow_download(key: str) -> None:
    for name in (f"size-{key}", f"download-{key}"):
        if (job := background.find(name, key)) and job.state != "done":
            background.watch(name, job, None, partial(how_far, name_of(key)))
