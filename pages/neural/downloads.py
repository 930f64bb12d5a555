"""Fetching a pretrained model: only on a click, and only once its size is on the button."""

import streamlit as st

from nbcore import jobs, neural
from nbcore.neural import ModelInfo, Progress
from pages.common import background
from pages.common.numbers import byte_size


def button(info: ModelInfo, short_name: str) -> None:
    count = info.download_bytes  # unknown for a model that the server's owner named
    asked = background.find(f"size-{info.key}", info.source)
    if asked and asked.state == "done":
        count = asked.updates[-1].result

    def offer(label: str, name: str, work: jobs.Work) -> None:
        def start() -> None:
            background.start(name, info.source, work, info.key)

        begun = background.find(name, info.source) is not None
        st.button(label, on_click=start, icon=":material/download:", disabled=begun)

    if count is None:
        offer(f"Ask the {short_name}'s download size", f"size-{info.key}", neural.download_size)
    else:
        label = f"Download {short_name} ({byte_size(count)})"
        offer(label, f"download-{info.key}", neural.download)


def follow(info: ModelInfo) -> None:
    def progress(steps: list[Progress]) -> tuple[float, str]:
        last = steps[-1] if steps else Progress("Starting")
        so_far = f" {byte_size(last.done)} of {byte_size(last.total)}" * (
            last.stage == "Downloading"
        )
        return last.fraction, f"{info.name}: {last.stage.lower()}{so_far}"

    for name in (f"size-{info.key}", f"download-{info.key}"):
        job = background.find(name, info.source)
        if job and job.state != "done":
            background.watch(name, job, None, progress)
