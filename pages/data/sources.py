"""The ways to another corpus: a sample, a file, one's own earlier work, a public corpus."""

from functools import partial

import streamlit as st

from nbcore.samples import SAMPLES
from nbcore.sources.loading import LoadProgress, load_public
from nbcore.sources.public_corpora import PUBLIC_CORPORA, PublicCorpus
from pages.common import tabs
from pages.common.display import show
from pages.common.files.box import upload_box
from pages.common.inputs import browser_storage, edits, loading, state
from pages.common.inputs.binding import bind
from pages.common.inputs.state import Source
from pages.common.markup import b, notice, quote, small
from pages.common.numbers import plural
from pages.common.server import classroom
from pages.data import uploads
from pages.data.corpus_view import public_corpus


def pickers() -> None:
    mine = state.inputs()
    now = mine.source.name if mine.source.kind == "sample" and not mine.lost else None

    def choose(name: str | None) -> None:
        if name:
            _switch(state.sample(name))

    bind(
        st.pills,
        "sample",
        now,
        choose,
        label="Choose a sample",
        options=list(SAMPLES),
        format_func=lambda name: SAMPLES[name].title,
        size="small",
        wrap=True,
    )
    with st.container(key="upload"):
        folder = st.session_state.get("folder", False)
        what = "a folder" if folder else "your own file: Excel, CSV, JSON, text, zip"
        upload_box(f"Or drop {what}", uploads.read, folder)
        st.toggle("Folder", key="folder", help="One sub-folder or one text file for each class.")


def way_back() -> None:
    """The user's other corpora, if there are any."""
    if others := _others():
        bind(
            st.selectbox,
            "way-back",
            None,
            lambda name: _switch(others[name]),
            label="Go back to a corpus of yours",
            options=list(others),
            placeholder="Go back to " + next(iter(others)) + ", or another" * (len(others) > 1),
            label_visibility="collapsed",
        )
    for source in browser_storage.typed_but_not_kept():
        full = "This browser has no room left to keep ", b(quote(source.name, 60))
        show(notice(full, " through a reload. Go back to it and download it.", kind="warning"))


def _others() -> dict[str, Source]:
    mine = state.inputs()
    return {
        f"{source.name} ({plural(len(source.corpus), 'text')})": source
        for source in (*filter(None, [mine.project_source]), *mine.owned)
        if source != mine.source and (source.corpus or edits.unfinished(source))
    }


def _switch(source: Source) -> None:
    loading.expect(None)
    uploads.put("trouble", None)
    state.use(source)
    if tabs.place("data") == "File" and source.kind != "upload":
        tabs.turn_to("data", "Texts")


def public_corpora() -> None:
    allowed = classroom.is_at_the_server()
    for public in PUBLIC_CORPORA.values():
        here = public.is_on_disk
        with st.container(horizontal=True, vertical_alignment="center"):
            show(public_corpus(public))
            pressed = st.button(
                "Open" if here else "Download",
                key=f"public-{public.key}",
                disabled=not (here or allowed),
                icon=":material/folder_open:" if here else ":material/download:",
            )
        if pressed:
            if here or classroom.proves_to_be_at_the_server():
                _fetch(public, download=not here)
            st.rerun()
    online = "Download fetches the corpus from its publisher. Nothing else goes online."
    show(small(online if allowed else "Only the lecturer can download a corpus to this server."))


def _fetch(public: PublicCorpus, download: bool) -> None:
    arguments = (public.key, download, state.inputs().recipe)
    failure = f"{public.title} did not open, so nothing has changed."
    loading.expect(loading.Arrival(load_public, arguments, partial(_receive, public), failure))


def _receive(public: PublicCorpus, step: LoadProgress) -> None:
    assert step.corpus
    loading.adopt(Source(step.corpus, public.title, "public", origin=public.key), step)
    tabs.turn_to("data", "Texts")
