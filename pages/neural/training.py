"""A button for each neural model, and what stands in the way of those that have not run."""

from functools import partial

import streamlit as st

from nbcore import jobs, neural
from nbcore.neural.catalogue import ModelInfo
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
    models = [info for key, info in neural.all_models().items() if not obstacle(pipeline, key)]
    ready = [info.key for info in models if neural.is_ready(info.key)]
    idle = [key for key in ready if key not in done and key not in waiting]

    ask = partial(network_training.ask_for, pipeline)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("Train all", on_click=ask, args=(idle,), type="primary", disabled=not idle)
        for info in models:
            if info.key not in ready:
                _download_button(info)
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
            _follow_download(info)
    network_training.follow(pipeline, epoch_curves)


def not_run(pipeline: Pipeline) -> Html | None:
    done = networks.scored(pipeline)
    lines = [
        small(b(name_of(key)), " ", obstacle(pipeline, key), " ", about(key))
        for key in neural.all_models()
        if key not in done
    ]
    return div(p("Not run yet", css="label"), lines, css="untrained") if lines else None


def _download_button(info: ModelInfo) -> None:
    """Nothing is fetched but on a click, and only once its size is on the button."""
    short_name = SHORT_NAMES[info.key]
    count = info.download_bytes  # unknown for a model that the server's owner named
    asked = background.find(f"size-{info.key}", info.source)
    if asked and asked.state == "done":
        count = asked.updates[-1].result

    def offer(label: str, name: str, work: jobs.Work) -> None:
        begun = background.find(name, info.source) is not None
        if st.button(label, icon=":material/download:", disabled=begun):
            if classroom.proves_to_be_at_the_server():
                background.start(name, info.source, work, info.key)
            st.rerun()

    if count is None:
        offer(f"Ask the {short_name}'s download size", f"size-{info.key}", neural.download_size)
    else:
        label = f"Download {short_name} ({byte_size(count)})"
        offer(label, f"download-{info.key}", neural.download)


def _follow_download(info: ModelInfo) -> None:
    for name in (f"size-{info.key}", f"download-{info.key}"):
        job = background.find(name, info.source)
        if job and job.state != "done":
            background.watch(name, job, None, partial(how_far, info.name))
